"""A random tree of managed classes, with virtual bases, mixins, overriders and casts. See classes.py for the twins."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .calls import call
from .classes import arrow, body_name, class_name, dynamic_cast, gives, new, vendor
from .context import Context
from .declarations import any_ownership, declare
from .functions import SELF, add_parameter, any_passing, choose_may_throw, function_context, method_name
from .markup import reducible, twin
from .model import ID, VOID, Function, Ownership, Parameter, Storage, Type, Variable, Want

#: The names that support/objects.h declares. Without its last letter, each is the name of its base.
DERIVED_NAMES = ("KindA", "KindAA", "KindAAA", "KindAB", "KindB", "KindBA")
FACET = Type("Facet *", "vendFacet({})", ID, is_object=True)


@dataclass
class Class:
    type: Type
    base: Class | None
    has_virtual_base: bool
    has_layer: bool
    #: Its own first, then those that it inherits.
    members: list[Variable]
    has_facet: bool = False
    prototypes: str = ""

    def is_a(self, type: Type) -> bool:
        return type == self.type or (type is FACET and self.has_facet) or bool(self.base and self.base.is_a(type))


def choose_tree(c: Context) -> list[Class]:
    """Bases come first."""
    classes: dict[str, Class] = {}
    for name in ("Kind", *DERIVED_NAMES):
        base = classes.get(name[:-1])
        if classes and not (base and c.chance(0.6 if len(classes) > 1 else 1)):
            continue
        type = Type(f"{name} *", f"vend{name}({{}})", base.type if base else ID, is_object=True)
        held = c.pick([ID, type, type.base or ID])
        members = [Variable(c.name("member"), held, "this", Storage.MEMBER, any_ownership(c, held), is_on_heap=True)]
        has_layer = base is not None and c.chance(0.25)
        members += [Variable("layered", ID, "this", Storage.MEMBER, is_on_heap=True)] * has_layer
        members += [member for member in base.members if member not in members] if base else []
        classes[name] = Class(type, base, c.chance(0.3 if base else 0.5), has_layer, members)
    tree = list(classes.values())
    if tree[0].has_virtual_base:
        c.pick(tree).has_facet = True
    return tree


def definition(c: Context, kind: Class) -> str:
    name, member, virtual = body_name(kind.type), kind.members[0], "virtual " * kind.has_virtual_base
    if kind.base:
        base = body_name(kind.base.type)
        bases, body = [virtual + (f"Layer<{base}>" if kind.has_layer else base)], ""
    else:
        bases = [twin(f"{virtual}arc::Object, Named", "Body")]
        body = f"{name}() noexcept : {twin('Named', 'Body')}(0) {{}}\n"
    if c.chance(0.4):
        bases.insert(0, f"Pad<{c.site()}>")
    if kind.has_facet:
        bases.insert(c.between(0, len(bases)), body_name(FACET))
        body += f"id facet() noexcept override {{ return {member.text}; }}\n"
    body += f"{member.type.spelling}{' __weak' * (member.ownership is Ownership.WEAK)} {member.text};\n"
    if not c.has("many-captures") and c.chance(0.4):
        body += reducible(f"~{name}() {{ {c.show(member.text)} }}\n")
    return f"struct {name} : {', '.join(bases)} {{\n{body}{kind.prototypes}}};\n"


def virtual_method(c: Context, tree: list[Class], earlier: list[Function]) -> tuple[Function, str]:
    """The root's method, and its definitions. An overrider may call the method of its base."""
    result, may_throw = c.pick([VOID, c.any_type(), c.pick(tree).type]), choose_may_throw(c)
    name, prefix = method_name(c, result)
    type = c.pick([c.any_type(), c.pick(tree).type])
    function = Function(name, result, (Parameter(type, any_passing(c, type, False)),) * c.between(0, 1), may_throw)
    text = ""
    for kind in tree:
        if kind.base and c.chance(0.6):
            continue
        inner = replace(function_context(c, result, may_throw), statement_depth=1)
        inner.variables += kind.members
        inner.functions += [replace(each, is_local=True) for each in earlier]
        if kind.base:
            inner.functions.append(replace(function, callee=f"{body_name(kind.base.type)}::{name}", is_local=True))
        declared, start = add_parameter(inner, function.parameters[0]) if function.parameters else ("", "")
        head = f"{name}({declared}){' noexcept' * (not may_throw)}"
        kind.prototypes += f"{prefix}{head} override;\n" if kind.base else f"virtual {prefix}{head};\n"
        body = f"{SELF}mark({c.site()});\n{start}{inner.function_body(0, 2)}"
        text += c.in_any_source(f"{prefix}{body_name(kind.type)}::{head} {{\n{body}}}\n")
    return function, text


def add_rules(c: Context, tree: list[Class], methods: list[Function], types: list[Type]) -> None:
    def construct(c: Context, want: Want) -> str | None:
        made = [kind.type for kind in tree if gives(kind.type, want)]
        return new(c.pick(made), "") if made else None

    def checked_cast(c: Context, want: Want) -> str | None:
        """Down, or across to the interface and back."""
        sources = [type for type in [ID, *types] if not type.converts_to(want.type)]
        return dynamic_cast(want.type, c.value(c.pick(sources), exact=True)) if want.type in types else None

    def static_downcast(c: Context, want: Want) -> str | None:
        kind = next((kind for kind in tree if kind.type == want.type), None)
        if not kind or kind.has_virtual_base:
            return None
        cast = twin(f"static_cast<{kind.type.spelling}>", f"({kind.type.spelling})")
        return f"({cast}(({kind.base.type.spelling if kind.base else 'id'}){c.value(kind.type, exact=True)}))"

    def common_base(c: Context, want: Want) -> str | None:
        derived = [type for type in types if type != want.type and type.converts_to(want.type)]
        if want.type not in types or want.bindable or not derived:
            return None
        arms = [c.value(want.type, exact=True), c.value(c.pick(derived), exact=True)]
        c.program.random.shuffle(arms)
        return f"(flip() ? {arms[0]} : {arms[1]})"

    def virtual_call(c: Context, want: Want) -> str | None:
        type, function = c.pick(types), c.pick(methods)
        function = Function("facet", ID) if type is FACET else function
        callee = arrow(type.fresh.format(c.site()), type) + function.callee
        return call(c, replace(function, callee=callee)) if gives(function.result, want) else None

    def with_object(c: Context) -> str | None:
        """A method does not retain `this`, so its receiver is a variable that never changes."""
        if c.statement_depth <= 0:
            return None
        kind, inner = c.pick(tree), c.inner()
        value = c.value(kind.type)
        name = declare(inner, kind.type, pinned=True)
        access = arrow(name, kind.type)
        inner.variables += [replace(m, text=access + m.text, root=name, storage=Storage.POINTEE) for m in kind.members]
        inner.functions += [replace(each, callee=access + each.callee, is_local=True) for each in methods]
        return f"if ({kind.type.spelling}{name} = {value}) {c.braces(inner.statements(2, 3))}"

    c.program.values += [construct, checked_cast, static_downcast, common_base, virtual_call]
    c.program.frequent_uses.append(with_object)


def hierarchy(c: Context) -> str:
    tree = choose_tree(c)
    types = [kind.type for kind in tree] + [FACET] * tree[0].has_virtual_base
    c.types += types
    methods: list[Function] = []
    definitions = ""
    for _ in range(2):
        function, text = virtual_method(c, tree, methods)
        methods.append(function)
        definitions += text
    text = twin("".join(f"struct {class_name(kind.type)};\n" for kind in tree), "")
    text += "".join(definition(c, kind) for kind in tree)
    for type in types:
        fitting = [kind for kind in tree if kind.is_a(type)]
        text += vendor(c, type, "mark(site), " + "(Facet *)" * (type is FACET) + new(c.pick(fitting).type, ""))
    add_rules(c, tree, methods, types)
    return reducible(c.shared(text) + definitions)
