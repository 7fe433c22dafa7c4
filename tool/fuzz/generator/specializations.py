"""Class templates with partial and explicit specialisations. Each holds a value, and has a number of its own."""

from dataclasses import replace

from .context import Context
from .declarations import declare_parameter
from .functions import function_context
from .markup import reducible
from .model import Function, Parameter, Storage, Type, Variable, template_parameter

#: Arguments that are built around the type of the value, which is `$`.
WRAPPERS = ("Cell<$>", "std::pair<int, $>", "$ const", "void($)")


def members(c: Context, held: Type, spelling: str = "") -> str:
    """`spelling` is how the members are declared, where `held` is only an alias for that."""
    inner = replace(function_context(c, held, False), statement_depth=1)
    inner.types += [held] * 3
    inner.variables.append(Variable("held", held, "this", Storage.FRAME))
    alias, spelling = f"using {held.spelling} = Same<{spelling}>;\n" * bool(spelling), spelling or held.spelling
    head = f"{spelling} pass({spelling} {declare_parameter(inner, held)}) noexcept"
    method = f"{head} {{\n{c.show('held')}\n{inner.function_body(0, 1)}}}\n"
    return f"{{\n{alias}static constexpr int number = {c.site()};\n{spelling} held;\n{method}}};\n"


def specialized_class(c: Context) -> str:
    name, generic = c.name("Trait"), template_parameter(c.name("T"))
    start, parameter = f"template <class {generic.spelling}>", generic.spelling
    texts = [f"{start} struct {name} {members(c, generic)}"]
    if c.chance(0.7):
        pointer = f"{parameter} *"
        texts.append(f"{start} struct {name}<{pointer}> {members(c, template_parameter(c.name('T')), pointer)}")
    elif c.program.concepts:
        # A wrapped argument must not satisfy it, or two specialisations would match.
        constraint = f"requires {c.program.concepts[0]}<{parameter}> && (!isWrapped<{parameter}>)"
        texts.append(f"{start} {constraint} struct {name}<{parameter}> {members(c, generic)}")
    wrappers = [wrapper for wrapper in WRAPPERS if c.chance(0.25)]
    texts += [f"{start} struct {name}<{each.replace('$', parameter)}> {members(c, generic)}" for each in wrappers]
    for type in dict.fromkeys(c.any_type() for _ in range(c.between(0, 2))):
        texts.append(f"template <> struct {name}<{type.spelling}> {members(c, type)}")

    def use(c: Context) -> str:
        type, variable = c.template_argument(), c.name("v")
        specialization = f"{name}<{c.pick(['$', '$', *wrappers]).replace('$', type.spelling)}>"
        text = f"{specialization} {variable}{{{c.value(type)}}};\n{c.show(specialization + '::number')}"
        c.variables.append(Variable(f"{variable}.held", type, variable, Storage.FRAME))
        c.functions.append(Function(f"{variable}.pass", type, (Parameter(type),), is_local=True))
        return text

    c.program.frequent_uses.append(use)
    return reducible(c.shared("".join(map(reducible, texts))))
