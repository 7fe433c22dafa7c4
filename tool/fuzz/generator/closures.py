"""Blocks and lambdas."""

from dataclasses import replace

from .calls import call
from .context import Context, expression, statement
from .declarations import any_ownership, declare, declare_parameter, spell
from .markup import twin
from .model import ACTION, FILTER, ID, VOID, Function, Ownership, Parameter, Passing, Storage, Type, Variable, Want
from .model import template_parameter

COPYABLE = (Storage.LOCAL, Storage.PART, Storage.POINTEE)


def closure_context(c: Context, captured: list[Variable], result: Type | None, may_throw: bool) -> Context:
    inner = c.inner()
    inner.variables = [variable for variable in c.variables if variable.storage is Storage.GLOBAL] + captured
    inner.functions = [function for function in c.functions if not function.is_local]
    return replace(
        inner, container_changes=[], result=result, jumps=(), may_throw=may_throw, in_handler=False, expression_depth=1
    )


def choose_captures(c: Context, storages: tuple[Storage, ...]) -> list[Variable]:
    """A closure releases its captures in no fixed order, so most programs give it only one that owns anything."""
    candidates = [variable for variable in c.variables if variable.storage in storages]
    roots = list(dict.fromkeys(variable.root for variable in candidates))[-5:]
    c.program.random.shuffle(roots)
    owning = {
        variable.root for variable in candidates
        if variable.ownership is Ownership.STRONG or variable.storage is not Storage.LOCAL
    }
    chosen = [root for root in roots if root in owning][:3 if c.has("many-captures") else 1]
    chosen += [root for root in roots if root not in owning]
    return [variable for variable in candidates if variable.root in chosen]


def as_copy(variable: Variable, mutable: bool = False) -> Variable:
    if variable.storage not in (Storage.LOCAL, Storage.PART):
        return variable
    if mutable and variable.is_writable:
        return replace(variable, storage=Storage.PART, is_on_heap=True)
    pinned = variable.ownership is Ownership.STRONG and not mutable
    return replace(variable, is_writable=False, is_pinned=variable.is_pinned or pinned)


def block_literal(c: Context, type: Type, may_throw: bool = True) -> str:
    captured = [as_copy(variable) for variable in choose_captures(c, (*COPYABLE, Storage.SHARED, Storage.MEMBER))]
    result = ID if type is FILTER else VOID
    inner = closure_context(c, captured, result, may_throw)
    head = f"^id(id {declare(inner, ID)}) " if type is FILTER else c.pick(["^", "^", "^(void) ", "^void() "])
    start = inner.show(c.pick(captured).text) + "\n" if captured else ""
    if any(variable.storage is Storage.MEMBER for variable in captured):
        start += f"(void){twin('this', 'me')};\n"
    return head + c.braces(start + inner.function_body(0, 2))


@expression(25, "blocks")
def block(c: Context, want: Want) -> str | None:
    return block_literal(c, want.type) if want.type.is_block and not want.fresh and c.statement_depth > 0 else None


@expression(1, "blocks")
def block_as_object(c: Context, want: Want) -> str | None:
    return f"((id){c.value(ACTION, exact=True, fresh=want.fresh)})" if want.type is ID else None


@expression(3, "blocks")
def filtered(c: Context, want: Want) -> str | None:
    if want.type is not ID or want.fresh:
        return None
    pinned = c.find(lambda variable: variable.type is FILTER and variable.is_pinned)
    if pinned and c.may_call_unknown():
        return f"({pinned.text} && spend() ? {pinned.text}({c.value(ID)}) : nullptr)"
    if c.statement_depth <= 0:
        return None
    # The literal reads its captures before the argument can change them.
    return f"{block_literal(c, FILTER, c.may_throw)}({ID.fresh.format(c.site())})"


@statement(6, "blocks")
def call_block(c: Context) -> str | None:
    variable = c.find(lambda variable: variable.type.is_block)
    if not variable or not c.may_call_unknown():
        return None
    # A block is not retained for a call, and its body may clear the variable.
    name = variable.text if variable.is_pinned else c.name("v")
    head = "" if variable.is_pinned else f"{variable.type.spelling} {name} = {variable.text}; "
    use = f"{name}();" if variable.type is ACTION else c.show(f"{name}({c.value(ID)})")
    return f"if ({head}{name} && spend()) {use}"


@statement(2, "blocks", nests=True, simple=True)
def call_literal(c: Context) -> str:
    literal = block_literal(c, ACTION, c.may_throw)
    return c.pick([f"{literal}();", f"callNow({literal});"] + [f"callWith({literal});"] * c.has("templates"))


@statement(4, "blocks")
def shared_variable(c: Context) -> str:
    type, name = c.any_type(), c.name("v")
    ownership = any_ownership(c, type)
    value = c.value(type)
    c.variables.append(Variable(name, type, name, Storage.SHARED, ownership, is_on_heap=True))
    return f"__block {spell(c, type, ownership)} {name} = {value};"


def copying_lambda(c: Context, result: Type | None, may_throw: bool) -> tuple[str, str, Context]:
    """The captures, the specifier and the body's context of a lambda that may outlive its scope."""
    mutable = c.chance(0.25)
    if c.chance(0.25):
        type, name = c.any_type(), c.name("v")
        captures, captured = f"{name} = {c.value(type, exact=True)}", [Variable(name, type, name)]
    else:
        captured = choose_captures(c, COPYABLE)
        captures = "=" if c.chance(0.4) else ", ".join(dict.fromkeys(variable.root for variable in captured))
    inner = closure_context(c, [as_copy(variable, mutable) for variable in captured], result, may_throw)
    return f"[{captures}]", " mutable" * mutable, inner


def referring_lambda(c: Context, result: Type | None, may_throw: bool) -> tuple[str, str, Context]:
    hidden = (Storage.GLOBAL, Storage.SHARED, Storage.UNCAPTURABLE)
    seen = [variable for variable in c.variables if variable.storage not in hidden]
    captures = "&"
    if c.chance(0.3):
        seen = [variable for variable in seen if variable.root != "this"][-2:]
        captures = ", ".join(dict.fromkeys("&" + variable.root for variable in seen))
    inner = closure_context(c, [replace(variable, storage=Storage.FRAME) for variable in seen], result, may_throw)
    return f"[{captures}]", "", inner


def lambda_expression(
    c: Context, result: Type, parameters: tuple[Type, ...] = (), may_throw: bool = True, escapes: bool = False
) -> str:
    deduces = c.chance(0.4)
    start = copying_lambda if escapes or c.chance(0.5) else referring_lambda
    captures, specifier, inner = start(c, None if deduces else result, may_throw)
    declared = ", ".join(f"{type.spelling} {declare_parameter(inner, type)}" for type in parameters)
    specifier += " noexcept" * (not may_throw and c.chance(0.5)) + f" -> {result.spelling}" * (not deduces)
    return f"{captures}({declared}){specifier} {c.braces(inner.function_body(1, 2, deduces, result))}"


@statement(5, "lambdas", nests=True, calm=True)
def named_lambda(c: Context) -> str:
    name, result = c.name("f"), c.pick([VOID, c.any_type()])
    parameters = tuple(c.any_type() for _ in range(c.between(0, 2)))
    text = f"auto {name} = {lambda_expression(c, result, parameters, c.may_throw)};"
    function = Function(name, result, tuple(map(Parameter, parameters)), c.may_throw, is_local=True)
    c.functions.append(function)
    return text + (f"\n{call(c, function)};" if c.chance(0.6) else "")


@statement(2, "lambdas", "templates", nests=True)
def generic_lambda(c: Context) -> str:
    name, parameter, type = c.name("f"), c.name("v"), template_parameter(c.name("T"))
    declarator = c.pick(["auto ", "auto ", "const auto &", "auto &&", f"{type.spelling} "])
    passing = Passing.GENERIC_CONST_REFERENCE if "&" in declarator else Passing.VALUE
    captures, specifier, inner = c.pick([copying_lambda, referring_lambda])(c, None, c.may_throw)
    inner.types += [type] * 3
    if passing is Passing.VALUE:
        inner.variables.append(Variable(parameter, type, parameter, is_movable=False))
    else:
        inner.variables.append(Variable(parameter, type, parameter, Storage.FRAME, is_writable=False))
    body = inner.function_body(1, 2, True, type)
    if "auto" in declarator:
        deduced = f"decltype({parameter})" if passing is Passing.VALUE else f"Plainly<decltype({parameter})>"
        body = f"using {type.spelling} = {deduced};\n{body}"
    else:
        captures += f"<class {type.spelling}>"
    c.functions.append(Function(name, type, (Parameter(type, passing),), c.may_throw, type, is_local=True))
    uses = c.show(f"{name}(7)") + "\n" + c.show(f"{name}({c.value(c.object_type(), exact=True, bindable=True)})")
    return f"auto {name} = {captures}({declarator}{parameter}){specifier} {c.braces(body)};\n{uses}"


@expression(1.5, "lambdas", calm=True)
def called_lambda(c: Context, want: Want) -> str | None:
    if want.fresh or c.statement_depth <= 0:
        return None
    closure = lambda_expression(c, want.type, may_throw=c.may_throw)
    return f"callWith({closure})" if c.has("templates") and c.chance(0.3) else f"{closure}()"
