"""The place in the program that is being written, and the tables of what may be written there."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Generic, TypeVar

from .markup import File, in_file, one_line, reducible, without_parentheses
from .model import ID, UNMANAGED, VOID, Function, Ownership, Storage, Type, Variable, Want

T = TypeVar("T")
#: What is left of a rule's weight in calm code, unless the rule is calm.
RARE = 0.05


@dataclass
class Program:
    random: Random
    features: frozenset[str]
    macros: list[str] = field(default_factory=list)
    #: Of the managed classes, in the order of their definitions.
    methods: list[Function] = field(default_factory=list)
    #: Writers of statements that use a class or a function which the program defines.
    uses: list[Callable[[Context], str | None]] = field(default_factory=list)
    #: The same for overload sets, specialisations and what other files define, which are used more often.
    frequent_uses: list[StatementWriter] = field(default_factory=list)
    #: Writers of expressions that use them.
    values: list[ExpressionWriter] = field(default_factory=list)
    concepts: list[str] = field(default_factory=list)
    numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))


@dataclass(frozen=True)
class Rule(Generic[T]):
    write: T
    weight: float
    features: frozenset[str]
    #: It holds further expressions or statements, and so needs depth.
    nests: bool
    #: It is one statement that declares nothing, and so can stand without braces.
    is_simple: bool
    #: By itself it seldom makes or releases an object.
    is_calm: bool


ExpressionWriter = Callable[["Context", Want], "str | None"]
StatementWriter = Callable[["Context"], "str | None"]
EXPRESSIONS: list[Rule[ExpressionWriter]] = []
STATEMENTS: list[Rule[StatementWriter]] = []


def expression(
    weight: float, *features: str, nests: bool = True, calm: bool = False
) -> Callable[[ExpressionWriter], ExpressionWriter]:
    """Registers a way to write an expression. It returns None where it does not fit."""

    def register(write: ExpressionWriter) -> ExpressionWriter:
        EXPRESSIONS.append(Rule(write, weight, frozenset(features), nests, False, calm))
        return write

    return register


def statement(
    weight: float, *features: str, nests: bool = False, simple: bool = False, calm: bool = False
) -> Callable[[StatementWriter], StatementWriter]:
    """Registers a way to write a statement. It returns None where it does not fit."""

    def register(write: StatementWriter) -> StatementWriter:
        STATEMENTS.append(Rule(write, weight, frozenset(features), nests, simple, calm))
        return write

    return register


@dataclass
class Context:
    program: Program
    types: list[Type] = field(default_factory=lambda: [ID])
    variables: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    #: Writers of statements that change a container in scope. Closures and loops over it do not inherit them.
    container_changes: list[Callable[[Context], str]] = field(default_factory=list)
    #: What `return` gives, or None where it may not stand.
    result: Type | None = VOID
    jumps: tuple[str, ...] = ()
    may_throw: bool = False
    in_handler: bool = False
    #: The text may be expanded twice, so it cannot hold a label.
    in_macro: bool = False
    #: Code here mostly reads, so that -O finds much to drop, and now and then one step that forbids it.
    is_calm: bool = False
    #: This file gives the program's templates only unmanaged arguments, so it may see no need to rewrite them.
    keeps_templates_unmanaged: bool = False
    #: What is defined here is seen by both sources.
    in_header: bool = False
    statement_depth: int = 3
    expression_depth: int = 2

    def has(self, feature: str) -> bool:
        return feature in self.program.features

    def chance(self, probability: float) -> bool:
        return self.program.random.random() < probability

    def pick(self, choices: Sequence[T]) -> T:
        return self.program.random.choice(choices)

    def between(self, least: int, most: int) -> int:
        return self.program.random.randint(least, most)

    def site(self) -> int:
        return next(self.program.numbers)

    def name(self, prefix: str) -> str:
        return f"{prefix}{self.site()}"

    def stays_calm(self) -> bool:
        """Whether to pass over the choices that count as a release: blocks, weak reads and stores outside the frame."""
        return self.is_calm and self.chance(0.9)

    def any_type(self) -> Type:
        return self.object_type() if self.stays_calm() else self.pick(self.types)

    def object_type(self) -> Type:
        return self.pick([type for type in self.types if type.is_object])

    def can_instantiate(self, type: Type) -> bool:
        return type is not VOID and not (type.is_managed and self.keeps_templates_unmanaged)

    def template_argument(self) -> Type:
        return self.pick([*UNMANAGED, *filter(self.can_instantiate, self.types)])

    @property
    def linkage(self) -> str:
        """For a definition that can stand in the header."""
        return "inline " if self.in_header else "static "

    def shared(self, text: str) -> str:
        return in_file(File.HEADER, text) if self.in_header else text

    def in_any_source(self, text: str) -> str:
        """For the definition of what the header declares."""
        return in_file(File.OTHER, text) if self.in_header and self.chance(0.5) else text

    def find(self, fits: Callable[[Variable], bool]) -> Variable | None:
        """A random variable, more often a recent one."""
        found = [variable for variable in self.variables if fits(variable)]
        if self.stays_calm():
            found = [each for each in found if each.ownership is not Ownership.WEAK and not each.type.is_block]
        return self.pick(found[-4:] if self.chance(0.6) else found) if found else None

    def find_target(self, fits: Callable[[Variable], bool] = lambda _: True) -> Variable | None:
        storages = [Storage.LOCAL] if self.stays_calm() else list(Storage)
        return self.find(lambda variable: variable.is_writable and variable.storage in storages and fits(variable))

    def may_call_unknown(self) -> bool:
        """Whether a stored closure, which might throw, can be called here."""
        return self.may_throw or not (self.has("unwinding") or self.has("thrown-objects"))

    def inner(self) -> Context:
        return replace(
            self,
            types=list(self.types),
            variables=list(self.variables),
            functions=list(self.functions),
            container_changes=list(self.container_changes),
            statement_depth=self.statement_depth - 1,
        )

    def in_pool(self) -> Context:
        """What is stored in an outer autoreleasing variable would die with this pool."""
        inner = self.inner()
        inner.variables = [
            replace(variable, is_writable=False) if variable.ownership is Ownership.AUTORELEASING else variable
            for variable in self.variables
        ]
        return inner

    def _rules(self, rules: list[Rule[T]], depth: int) -> Iterator[Rule[T]]:
        usable = [rule for rule in rules if rule.features <= self.program.features and (depth > 0 or not rule.nests)]
        weights = [rule.weight * (RARE if self.is_calm and not rule.is_calm else 1) for rule in usable]
        while True:
            yield self.program.random.choices(usable, weights)[0]

    def satisfy(self, want: Want) -> str:
        inner = replace(self, expression_depth=self.expression_depth - 1)
        attempts = (rule.write(inner, want) for rule in self._rules(EXPRESSIONS, self.expression_depth))
        return reducible(next(filter(None, attempts)), want.type.fresh.format(0))

    def value(self, type: Type, exact: bool = False, bindable: bool = False, fresh: bool = False) -> str:
        return self.satisfy(Want(type, exact, bindable, fresh))

    def value_for(self, target: Variable) -> str:
        return self.value(target.type, fresh=target.is_on_heap and target.ownership is Ownership.STRONG)

    def bare(self, expression: str, may_be_comma: bool = False) -> str:
        return without_parentheses(expression, may_be_comma) if self.chance(0.8) else expression

    def returning(self, type: Type, exact: bool = False) -> str:
        return f"return {self.bare(self.value(type, exact), may_be_comma=True)};"

    def condition(self) -> str:
        if self.expression_depth <= 0 or self.chance(0.5):
            return "flip()"
        inner = replace(self, expression_depth=self.expression_depth - 1)
        type = self.any_type()
        tested = inner.value(type, exact=True)
        forms = ["{}", "!{}", "flip() && {}", "flip() || !{}"] + ["{} != nullptr"] * type.is_managed
        pinned = self.find(lambda variable: variable.is_pinned and variable.type == type and type.is_object)
        if pinned:
            forms.append("{} == " + pinned.text)
        form = self.pick(forms)
        return tested if form == "{}" else reducible(form.replace("{}", tested), "flip()")

    def show(self, text: str) -> str:
        return f"show({self.site()}, {self.bare(text)});"

    def _statement(self, simple: bool = False) -> str:
        rules = [rule for rule in STATEMENTS if rule.is_simple or not simple]
        return next(filter(None, (rule.write(self) for rule in self._rules(rules, self.statement_depth))))

    def simple_statement(self) -> str:
        return reducible(self._statement(simple=True), "mark(0);")

    def statements(self, least: int = 1, most: int = 3) -> str:
        """They declare into this context."""
        return "".join(reducible(self._statement() + "\n") for _ in range(self.between(least, most)))

    def braces(self, contents: str) -> str:
        return f"{{ {one_line(contents)} }}" if self.chance(0.1) else f"{{\n{contents}}}"

    def compound(self) -> str:
        return self.braces(self.inner().statements())

    def body(self) -> str:
        """Of a branch or a loop."""
        return self.simple_statement() if self.chance(0.25) else self.compound()

    def function_body(self, least: int = 1, most: int = 3, exact: bool = False, result: Type | None = None) -> str:
        """The statements of a function, and its last `return`."""
        result = result or self.result or VOID
        text = self.statements(least, most)
        return text if result is VOID else f"{text}{self.returning(result, exact)}\n"
