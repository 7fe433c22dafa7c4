"""Overload sets. Each takes every type and is never ambiguous, and each member prints that it was chosen."""

from dataclasses import dataclass, replace

from .context import Context
from .functions import function_context
from .hierarchy import FACET
from .markup import reducible
from .model import ACTION, FILTER, ID, UNMANAGED, VOID, Ownership, Storage, Type, Variable, Want, template_parameter


@dataclass(frozen=True)
class Pattern:
    """A template's parameter, with `$` for the deduced type."""

    declarator: str
    #: The type of the value that it is given.
    value: str = "$"
    access: str = ""
    ownership: Ownership = Ownership.STRONG


BY_VALUE = Pattern("$ ")
FORWARDING = Pattern("$ &&", "Plainly<$>")
FALLBACKS = (BY_VALUE, BY_VALUE, Pattern("const $ &"), FORWARDING)
POINTERS = (Pattern("$ *", "Same<$ *>"), Pattern("$ *const &", "Same<$ *>", ownership=Ownership.UNRETAINED))
IN_CELL = Pattern("const Cell<$> &", access=".value")


def body(c: Context, result: Type, parameter: Variable, start: str = "") -> str:
    inner = replace(function_context(c, result, False), statement_depth=0, expression_depth=1)
    inner.variables.append(parameter)
    inner.types += [parameter.type] * 3 * parameter.type.is_dependent
    return f"noexcept {{\n{start}{c.show(parameter.text)}\n{inner.function_body(0, 1)}}}\n"


def exact_overload(c: Context, result: Type, name: str, type: Type, prefix: str = "") -> str:
    parameter = c.name("v")
    definition = body(c, result, Variable(parameter, type, parameter, is_movable=type.is_object))
    return f"{prefix}inline {result.spelling} {name}({type.spelling} {parameter}) {definition}"


def generic_overload(c: Context, result: Type, name: str, pattern: Pattern, constraint: str = "class") -> str:
    deduced, parameter = c.name("T"), c.name("v")
    type, alias = template_parameter(deduced), ""
    if pattern.value != "$":
        type = template_parameter(c.name("T"))
        alias = f"using {type.spelling} = {pattern.value.replace('$', deduced)};\n"
    variable = Variable(parameter + pattern.access, type, parameter, ownership=pattern.ownership, is_movable=False)
    if "&" in pattern.declarator:
        variable = replace(variable, storage=Storage.FRAME, is_writable=False)
    head = f"{result.spelling} {name}({pattern.declarator.replace('$', deduced)}{parameter})"
    return f"template <{constraint} {deduced}> {head} {body(c, result, variable, alias)}"


def overload_set(c: Context) -> str:
    name, result = c.name("overloaded"), c.pick([VOID, ID])
    fallback = c.pick(FALLBACKS) if c.chance(0.8) else None
    # A class with the interface would convert to it as well as to its base.
    types = [type for type in (c.any_type(), c.any_type(), c.template_argument()) if type is not FACET]
    if not fallback:
        # Objective-C also converts a pointer downwards, and would find an overload that C++ does not.
        types = [type for type in types if type.base in (None, ID)] + [ID, ACTION, FILTER, *UNMANAGED]
    members = [generic_overload(c, result, name, fallback)] if fallback else []
    for type in dict.fromkeys(types):
        specializes = fallback is BY_VALUE and c.chance(0.4)
        spelled = name + f"<{type.spelling}>" * (specializes and c.chance(0.5))
        members.append(exact_overload(c, result, spelled, type, "template <> " * specializes))
    if c.chance(0.5):
        # For a strong variable Clang's ARC prefers `T *const &` to `T &&`, and C++ does the opposite.
        members.append(generic_overload(c, result, name, POINTERS[0] if fallback is FORWARDING else c.pick(POINTERS)))
    if fallback is BY_VALUE and c.program.concepts:
        members.append(generic_overload(c, result, name, BY_VALUE, c.pick(c.program.concepts)))
    takes_cells = fallback is not FORWARDING and c.has("aggregates") and c.chance(0.4)
    if takes_cells:
        members.append(generic_overload(c, result, name, IN_CELL))

    def call(c: Context) -> str:
        type = c.template_argument()
        value = c.value(type, exact=True, bindable=True)
        return f"{name}(Cell<{type.spelling}>{{{value}}})" if takes_cells and c.chance(0.3) else f"{name}({value})"

    def as_value(c: Context, want: Want) -> str | None:
        return call(c) if want.type is result else None

    c.program.frequent_uses.append(lambda c: call(c) + ";")
    c.program.values.append(as_value)
    return reducible(c.shared("".join(map(reducible, members))))
