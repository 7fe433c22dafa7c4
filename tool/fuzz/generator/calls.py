"""Calls. C++ leaves the order of arguments open, so at most one argument of a call has effects."""

from dataclasses import replace

from .context import Context, expression, statement
from .model import INT, VOID, Function, Ownership, Parameter, Passing, Storage, Type, Variable, Want

BY_REFERENCE = (Passing.CONST_REFERENCE, Passing.GENERIC_CONST_REFERENCE)


def instantiate(function: Function, argument: Type) -> Function:
    def substitute(type: Type) -> Type:
        return argument if type == function.template_parameter else type

    parameters = tuple(replace(parameter, type=substitute(parameter.type)) for parameter in function.parameters)
    callee = function.callee.replace("{}", argument.spelling)
    return replace(function, callee=callee, result=substitute(function.result), parameters=parameters)


def place_argument(c: Context, parameter: Parameter) -> str | None:
    def fits(variable: Variable) -> bool:
        if variable.type != parameter.type or not variable.is_writable or variable.is_on_heap:
            return False
        if parameter.passing is Passing.OUT:
            return variable.storage is Storage.LOCAL or variable.ownership is Ownership.AUTORELEASING
        return variable.ownership is Ownership.STRONG and variable.is_movable

    variable = c.find(fits)
    if not variable:
        return None
    if parameter.passing is Passing.OUT and c.chance(0.15):
        return f"flip() ? &{variable.text} : nullptr"
    return "&" * (parameter.passing in (Passing.OUT, Passing.POINTER)) + variable.text


def quiet_argument(c: Context, type: Type) -> str:
    pinned = c.find(lambda variable: variable.is_pinned and variable.type == type)
    return pinned.text if pinned else type.null


def arguments(c: Context, parameters: tuple[Parameter, ...]) -> str | None:
    outs = [index for index, parameter in enumerate(parameters) if parameter.passing is Passing.OUT]
    active = outs[0] if outs else c.between(0, max(len(parameters) - 1, 0))
    written = []
    for index, parameter in enumerate(parameters):
        argument: str | None
        if parameter.passing not in (Passing.VALUE, Passing.CONSUMED, *BY_REFERENCE):
            argument = place_argument(c, parameter)
        elif index != active:
            argument = quiet_argument(c, parameter.type)
        elif parameter.has_default and c.chance(0.7):
            break
        else:
            argument = c.value(parameter.type, exact=True, bindable=parameter.passing in BY_REFERENCE)
        if argument is None:
            return None
        written.append(c.bare(argument))
    return ", ".join(written)


def call(c: Context, function: Function) -> str | None:
    if function.may_throw and not c.may_throw:
        return None
    written = arguments(c, function.parameters)
    return None if written is None else f"{function.callee}({written})"


def pick_function(c: Context, functions: list[Function]) -> Function:
    return c.pick(functions[-3:] if c.chance(0.5) and not c.is_calm else functions)


@expression(12, calm=True)
def call_for_value(c: Context, want: Want) -> str | None:
    def gives(function: Function) -> bool:
        if function.result == function.template_parameter:
            return c.can_instantiate(want.type)
        return function.result == want.type or (function.result.converts_to(want.type) and not want.exact)

    functions = [function for function in c.functions if gives(function)]
    if want.fresh or not functions:
        return None
    function = pick_function(c, functions)
    return call(c, instantiate(function, want.type if c.can_instantiate(want.type) else INT))


@statement(14, simple=True, calm=True)
def call_for_effect(c: Context) -> str | None:
    if not c.functions:
        return None
    return use(c, pick_function(c, c.functions))


def use(c: Context, function: Function) -> str | None:
    """A statement that calls it."""
    function = instantiate(function, c.template_argument())
    text = call(c, function)
    if not text:
        return None
    return c.show(text) if function.result is not VOID and c.chance(0.6) else text + ";"
