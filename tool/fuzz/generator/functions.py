"""Definitions of functions, function templates and plain classes."""

from dataclasses import replace

from .context import Context
from .declarations import declare_parameter
from .markup import reducible, twin
from .model import ID, VOID, Function, Ownership, Parameter, Passing, Storage, Type, Variable, template_parameter

RETAINED = "ARC_RETURNS_RETAINED "
#: A block in a method holds the object. Its twin captures this variable to the same end.
SELF = twin("", "const id me = self;")


def function_context(c: Context, result: Type | None, may_throw: bool) -> Context:
    return replace(c.inner(), result=result, may_throw=may_throw, statement_depth=2)


def choose_may_throw(c: Context) -> bool:
    return (c.has("unwinding") or c.has("thrown-objects")) and c.chance(0.6)


def any_passing(c: Context, type: Type, has_out: bool) -> Passing:
    choices = [Passing.VALUE] * 5
    if type.is_object:
        choices += [Passing.CONSUMED] * c.has("conventions") + [Passing.OUT] * 2 * (c.has("out") and not has_out)
    if c.has("references"):
        generic = [Passing.GENERIC_REFERENCE, Passing.GENERIC_CONST_REFERENCE]
        choices += [Passing.CONST_REFERENCE, Passing.REFERENCE, Passing.POINTER] if type.is_managed else generic
    return c.pick(choices)


def add_parameter(c: Context, parameter: Parameter) -> tuple[str, str]:
    """Its declaration, and what the body begins with."""
    type, passing, name, start = parameter.type, parameter.passing, c.name("v"), ""
    if passing in (Passing.VALUE, Passing.CONSUMED):
        name = "" if c.chance(0.05) else declare_parameter(c, type, pinned=c.chance(0.5))
    elif passing is Passing.OUT:
        start = f"if (!{name}) return{'' if c.result is VOID else ' {}'};\n"
        c.variables.append(Variable(f"(*{name})", type, name, Storage.UNCAPTURABLE, Ownership.AUTORELEASING))
        start += reducible(f"if (flip()) *{name} = {c.value(type)};\n")
    else:
        text = f"(*{name})" if passing is Passing.POINTER else name
        c.variables.append(Variable(text, type, name, Storage.FRAME, is_writable="const" not in passing.value))
    return passing.value.format(type.spelling, name), start


def signature(
    c: Context, count: int, first: Type | None = None, defaults: bool = True
) -> tuple[tuple[Parameter, ...], str, str]:
    """Brings random parameters into scope. Gives them, their declarations and what the body begins with."""
    parameters: list[Parameter] = []
    declarations, start = [], ""
    for index in range(count):
        type = first if first and index == 0 else c.any_type()
        passing = any_passing(c, type, any(parameter.passing is Passing.OUT for parameter in parameters))
        has_default = defaults and index == count - 1 and passing is Passing.VALUE and type != first and c.chance(0.25)
        parameters.append(Parameter(type, passing, has_default))
        declaration, check = add_parameter(c, parameters[-1])
        default = "^{ mark(0); }" if type.spelling == "Action" and c.chance(0.5) else type.fresh.format(c.site())
        declarations.append(declaration + f" = {default}" * has_default)
        start += check
    return tuple(parameters), ", ".join(declarations), start


def counter(c: Context) -> str:
    """Its count shows whether two files share one instantiation."""
    name = c.name("n")
    return reducible(f"static int {name} = 0;\n{c.show(f'++{name}')}\n")


def is_generic(c: Context, probability: float) -> bool:
    return c.in_header or (c.has("templates") and c.chance(probability))


def free_function(c: Context) -> str:
    name, may_throw = c.name("function"), choose_may_throw(c)
    generic = template_parameter(c.name("T")) if is_generic(c, 0.35) else None
    result = c.pick([VOID, generic or c.any_type(), generic or c.any_type()])
    inner = function_context(c, result, may_throw)
    inner.types += [generic] * 4 if generic else []
    parameters, declarations, start = signature(inner, c.between(1 if generic else 0, 3), generic)
    prefix = f"template <class {generic.spelling}> " if generic else ""
    is_retained = result.is_managed and c.has("conventions") and c.chance(0.3)
    prefix += RETAINED * is_retained + c.pick([c.linkage, "inline ", ""])
    head = f"{result.spelling} {name}({declarations}){' noexcept' * (not may_throw and c.chance(0.7))}"
    if c.has("unwinding") and not start and c.chance(0.15):
        body = replace(inner.inner(), may_throw=True).function_body(2, 4)
        # A handler of a function-try-block that ends without returning is undefined, so the last one returns.
        ending = f" catch (...) {{\n{inner.inner().function_body(1, 2)}}}"
        text = f"{prefix}{head} try {{\n{body}}}{ending}\n"
    else:
        start += counter(c) if c.in_header and c.chance(0.6) else ""
        text = f"{prefix}{head} {{\n{start}{inner.function_body(2, 5)}}}\n"
    callee = name + "<{}>" * (generic is not None and c.chance(0.3))
    is_plain = not is_retained and not generic and all(p == Parameter(p.type) for p in parameters)
    if is_plain and c.chance(0.3):
        callee = c.name("pointer")
        text += f"static auto *{callee} = &{name};\n"
    c.functions.append(Function(callee, result, parameters, may_throw, generic))
    return reducible(c.shared(text))


def method_name(c: Context, result: Type) -> tuple[str, str]:
    """The name, which may put the method in a family that returns +1, and what stands before it."""
    in_family = result.is_managed and c.has("conventions") and c.chance(0.4)
    name = c.name(c.pick(["newPart", "copy_", "_allocPart", "mutableCopyOf"] if in_family else ["method", "newsFeed"]))
    return name, f"{twin('', RETAINED) * in_family}{result.spelling} "


def method(c: Context, is_virtual: bool = False, managed_class: str = "") -> tuple[str, str, Function]:
    """The prototype and the definition of a member function."""
    result, may_throw = c.pick([VOID, c.any_type(), c.any_type()]), choose_may_throw(c)
    name, prefix = method_name(c, result)
    inner = function_context(c, result, may_throw)
    parameters, declarations, start = signature(inner, c.between(0, 2), defaults=not managed_class)
    head = f"{name}({declarations}){' noexcept' * (not may_throw)}"
    body = SELF * bool(managed_class) + start + inner.function_body(1, 3)
    prototype = f"{'virtual ' * is_virtual}{prefix}{head};\n"
    return prototype, f"{prefix}{managed_class}{head} {{\n{body}}}\n", Function(name, result, parameters, may_throw)


def destructor_body(c: Context, members: list[Variable]) -> str:
    """It looks at the world without changing it. With deaths in no fixed order, it must not even look."""
    if c.has("many-captures"):
        return "{}"
    seen = [c.pick(members), c.pick(c.variables)]
    shows = [c.show(variable.text) for variable in seen] + [c.show(f"vend({c.site()})")] * c.chance(0.3)
    return "{\n" + "".join(reducible(show + "\n") for show in shows) + "}"


def plain_class(c: Context) -> str:
    """A class or a class template that is not managed, but holds objects."""
    name = c.name("Holder")
    generic = template_parameter(c.name("T")) if is_generic(c, 0.6) else None
    held = generic or c.any_type()
    members = [
        Variable("first", held, "this", Storage.FRAME),
        Variable("second", ID, "this", Storage.FRAME),
        Variable("watched", ID, "this", Storage.FRAME, Ownership.WEAK),
    ]
    inner = c.inner()
    inner.types += [held] * 3
    constructor = function_context(inner, None, False)
    # The dialect refuses a member initialiser that assigns to a parameter.
    parameter = declare_parameter(constructor, held, pinned=True)
    initializer = constructor.value(held)
    inner.variables += members
    constructor.variables += members
    methods = [method(inner)[1:] for _ in range(2)]
    text = (
        f"template <class {held.spelling}> " * (generic is not None)
        + f"struct {name} {{\n{held.spelling} first;\nid second = {replace(c, statement_depth=0).value(ID)};\n"
        + "id __weak watched;\n"
        + f"explicit {name}({held.spelling} {parameter}) : first({initializer}) {constructor.compound()}\n"
        + reducible(f"~{name}() {destructor_body(c, members)}\n")
        + "".join(reducible(text) for text, _ in methods) + "};\n"
    )

    def declare_variable(c: Context) -> str:
        variable = c.name("v")
        argument = c.template_argument() if generic else held

        def concrete(type: Type) -> Type:
            return argument if type == held else type

        text = f"{name}{f'<{argument.spelling}>' * (generic is not None)} {variable}{{{c.value(argument)}}};"
        c.variables += [replace(m, text=f"{variable}.{m.text}", root=variable, type=concrete(m.type)) for m in members]
        for _, function in methods:
            parameters = tuple(replace(parameter, type=concrete(parameter.type)) for parameter in function.parameters)
            callee, result = f"{variable}.{function.callee}", concrete(function.result)
            c.functions.append(Function(callee, result, parameters, function.may_throw, is_local=True))
        return text

    (c.program.frequent_uses if c.in_header else c.program.uses).append(declare_variable)
    return reducible(c.shared(text))
