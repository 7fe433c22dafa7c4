"""Arguments that reach their function through forwarding references."""

from dataclasses import replace

from .calls import instantiate
from .context import Context, expression, statement
from .markup import reducible
from .model import Ownership, Passing, Want


def relay(c: Context) -> str:
    """A template that passes its arguments on to the last function, and its result back."""
    target, name = c.functions[-1], c.name("function")
    if any(parameter.passing in (Passing.OUT, Passing.CONSUMED) for parameter in target.parameters):
        return ""
    if target.template_parameter and "{}" in target.callee:
        target = replace(instantiate(target, c.template_argument()), template_parameter=None)
    parameters = tuple(
        replace(parameter, passing=Passing.GENERIC_CONST_REFERENCE) if parameter.passing is Passing.VALUE else parameter
        for parameter in target.parameters
    )
    c.functions.append(replace(target, callee=name, parameters=parameters))
    passed = c.pick(["std::forward<A>(arguments)", "static_cast<A &&>(arguments)"])
    head = f"template <class... A> {c.pick(['auto', 'decltype(auto)'])} {name}(A &&...arguments)"
    return reducible(c.shared(f"{head} {{ return {target.callee}({passed}...); }}\n"))


@expression(2, "forwarding", "aggregates")
def built(c: Context, want: Want) -> str:
    value = c.value(want.type, exact=True, bindable=True, fresh=want.fresh)
    return f"(build<Cell<{want.type.spelling}>>({value}).value)"


@statement(4, "forwarding", simple=True)
def stored(c: Context) -> str | None:
    target = c.find_target(lambda variable: variable.ownership is Ownership.STRONG and variable.is_stable)
    if not target or target.is_on_heap:
        return None
    return f"store({target.text}, {c.value(target.type, exact=True, bindable=True)});"
