"""Expressions of the core language. Each is a primary or postfix expression, or stands in parentheses, which
`Context.bare` takes off again where they are not needed."""

from dataclasses import replace

from .context import Context, expression
from .model import ID, Ownership, Storage, Variable, Want


def fits(variable: Variable, want: Want) -> bool:
    if want.fresh or (want.bindable and (variable.ownership is not Ownership.STRONG or variable.type != want.type)):
        return False
    return variable.type == want.type if want.exact else variable.type.converts_to(want.type)


@expression(30, nests=False, calm=True)
def read(c: Context, want: Want) -> str | None:
    variable = c.find(lambda variable: fits(variable, want))
    return variable.text if variable else None


@expression(10, nests=False)
def fresh(c: Context, want: Want) -> str:
    if want.type is not ID:
        return want.type.fresh.format(c.site())
    makers = ["make", "make", "vend", "vend"] + ["pooled", "byHand"] * c.has("pools")
    return f"{c.pick(makers)}({c.site()})"


@expression(2, nests=False, calm=True)
def null(c: Context, want: Want) -> str:
    return "nullptr" if want.type.is_managed and not want.exact and not want.bindable else f"({want.type.null})"


@expression(3, calm=True)
def derived(c: Context, want: Want) -> str | None:
    types = [type for type in c.types if type != want.type and type.converts_to(want.type)]
    if want.exact or want.bindable or not types:
        return None
    return c.satisfy(replace(want, type=c.pick(types), exact=True))


@expression(3, calm=True)
def conditional(c: Context, want: Want) -> str:
    arms = [c.satisfy(replace(want, exact=True)) for _ in range(2)]
    if want.type.is_object and c.chance(0.2):
        arms[c.between(0, 1)] = "nullptr"
    return f"({c.condition()} ? {arms[0]} : {arms[1]})"


@expression(1, "gnu", calm=True)
def elvis(c: Context, want: Want) -> str:
    want = replace(want, exact=True)
    return f"({c.satisfy(want)} ?: {c.satisfy(want)})"


@expression(1, "gnu")
def statement_expression(c: Context, want: Want) -> str | None:
    if c.statement_depth <= 0:
        return None
    inner = replace(c.inner(), result=None, jumps=(), container_changes=[])
    return f"({{\n{inner.statements(1, 2)}({inner.satisfy(replace(want, exact=True))});\n}})"


@expression(2, calm=True)
def comma(c: Context, want: Want) -> str:
    effects = [f"mark({c.site()})", c.show(c.value(c.any_type(), exact=True))[:-1], f"(void){c.value(ID, exact=True)}"]
    if c.has("destructors"):
        effects.append(f"Scope({c.site()})")
    return f"({c.pick(effects)}, {c.satisfy(replace(want, exact=True))})"


@expression(1, calm=True)
def parentheses(c: Context, want: Want) -> str:
    return f"({c.satisfy(want)})"


@expression(1.5, calm=True)
def cast(c: Context, want: Want) -> str:
    operand = c.value(want.type, fresh=want.fresh)
    return c.pick([f"(({want.type.spelling}){operand})", f"static_cast<{want.type.spelling}>({operand})"])


@expression(2, calm=True)
def assignment(c: Context, want: Want) -> str | None:
    target = c.find_target(lambda variable: fits(variable, want))
    return f"({target.text} = {c.value_for(target)})" if target else None


@expression(1.5, "references", nests=False)
def moved(c: Context, want: Want) -> str | None:
    movable = (Ownership.STRONG, Ownership.WEAK)
    source = c.find(lambda variable: variable.is_writable and variable.ownership in movable and fits(variable, want))
    return f"std::move({source.text})" if source and source.is_movable else None


@expression(1, "bridges")
def bridged(c: Context, want: Want) -> str | None:
    if not want.type.is_object:
        return None
    spelling = want.type.spelling
    source = c.find(lambda variable: variable.storage is Storage.LOCAL and fits(variable, replace(want, exact=True)))
    if source and c.chance(0.5):
        return f"((__bridge {spelling})(__bridge void *){source.text})"
    return f"((__bridge_transfer {spelling})(__bridge_retained void *){c.satisfy(replace(want, exact=True))})"


@expression(1.5, "destructors")
def through_temporary(c: Context, want: Want) -> str | None:
    if want.type is not ID:
        return None
    form = c.pick(["(*Handle({}))", "((id)Handle({}))", "Handle({})(nullptr)", "(Handle({}) | nullptr)"])
    return form.format(c.value(ID, fresh=want.fresh))


@expression(2, "templates", calm=True)
def through_template(c: Context, want: Want) -> str:
    spelling = want.type.spelling
    if c.chance(0.5):
        return f"byValue<{spelling}>({c.value(want.type, fresh=want.fresh)})"
    return f"byValue({c.value(want.type, exact=True, fresh=want.fresh)})"


@expression(1, "aggregates")
def member_of_temporary(c: Context, want: Want) -> str | None:
    return f"(Pair{{{c.value(ID, fresh=want.fresh)}, nullptr}}.strong)" if want.type is ID else None
