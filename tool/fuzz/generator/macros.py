"""Code in macro arguments and in macro bodies."""

from dataclasses import replace

from .context import Context, expression, statement
from .declarations import declare
from .markup import one_line, reducible
from .model import ID, VOID, Ownership, Storage, Variable, Want


def in_macro(c: Context) -> Context:
    return replace(c, in_macro=True)


def define(c: Context, parameters: str, body: str) -> str:
    name = c.name("MACRO")
    c.program.macros.append(reducible(f"#define {name}{parameters} {one_line(body)}\n"))
    return name


@expression(2, "macros")
def in_argument(c: Context, want: Want) -> str:
    if c.chance(0.5):
        return f"AS_IS({in_macro(c).satisfy(want)})"
    first, second = (in_macro(c).satisfy(replace(want, exact=True)) for _ in range(2))
    return f"EITHER(({first}), {second})"


@expression(1, "macros")
def in_body(c: Context, want: Want) -> str:
    return define(c, "", in_macro(c).satisfy(want))


@statement(3, "macros", simple=True)
def expression_macro(c: Context) -> str:
    target = c.find(lambda variable: variable.is_writable)
    if target and c.chance(0.5):
        return f"ASSIGN({target.text}, {in_macro(c).value_for(target)});"
    return f"SHOW_QUOTED({c.site()}, {in_macro(c).value(c.any_type(), exact=True)});"


@statement(1.5, "macros")
def declaring_macro(c: Context) -> str:
    type = c.any_type()
    value = in_macro(c).value(type)
    return f"DECLARE({type.spelling}, {declare(c, type)}, {value});"


@statement(1.5, "macros")
def returning_macro(c: Context) -> str | None:
    if c.result is None:
        return None
    return f"RETURN_IF(rarely(), {'' if c.result is VOID else in_macro(c).value(c.result)});"


@statement(1, "macros", nests=True)
def repeated(c: Context) -> str:
    return f"TWICE({replace(in_macro(c), jumps=()).body()});"


@statement(1.5, "macros", nests=True)
def statement_macro(c: Context) -> str:
    inner = replace(in_macro(c).inner(), jumps=())
    name = declare(inner, ID)
    macro = define(c, "(...)", f"do {{ id {name} = (__VA_ARGS__); {inner.statements(1, 2)} }} while (0)")
    return f"{macro}({in_macro(c).value(ID)});"


@statement(1, "macros", "weak", nests=True)
def weakify(c: Context) -> str | None:
    strong = c.find(
        lambda variable: variable.storage is Storage.LOCAL and variable.ownership is Ownership.STRONG
        and variable.type.is_object and variable.is_writable
    )
    if not strong:
        return None
    name, inner = strong.root, c.inner()
    inner.variables.append(Variable(name + "Weak", strong.type, name + "Weak", ownership=Ownership.WEAK))
    before = inner.statements(0, 1)
    return f"{{\nWEAKIFY({name});\n{before}{{\nSTRONGIFY({name});\n{inner.inner().statements(1, 2)}}}\n}}"
