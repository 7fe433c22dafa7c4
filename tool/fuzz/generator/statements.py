"""Expression statements and control flow."""

from dataclasses import replace

from .context import Context, statement
from .declarations import declare
from .model import VOID, Ownership


@statement(16, simple=True, calm=True)
def show(c: Context) -> str:
    return c.show(c.value(c.any_type(), exact=True))


@statement(4, simple=True)
def show_variable(c: Context) -> str | None:
    variable = c.find(lambda variable: variable.ownership is Ownership.WEAK) or c.find(lambda _: True)
    return c.show(variable.text) if variable else None


@statement(16, simple=True, calm=True)
def assign(c: Context) -> str | None:
    target = c.find_target()
    if not target:
        return None
    value = "nullptr" if target.type.is_managed and c.chance(0.2) else c.bare(c.value_for(target))
    return f"{target.text} = {value};"


@statement(2, simple=True)
def discard(c: Context) -> str:
    type = c.any_type()
    return c.pick([f"(void){c.value(type, exact=True)};", type.fresh.format(c.site()) + ";"])


@statement(1.5, "templates", simple=True)
def show_pack(c: Context) -> str:
    pinned = [variable.text for variable in c.variables if variable.is_pinned][-2:]
    arguments = ", ".join([str(c.site()), c.value(c.any_type(), exact=True, bindable=True), *pinned, "7"])
    return f"{c.pick(['showEach', 'showForwarded'])}({arguments});"


@statement(0.5, "templates", simple=True)
def specialization(c: Context) -> str:
    return c.show(f"kindOf<{c.any_type().spelling}>")


@statement(2, "templates", nests=True)
def constant_branch(c: Context) -> str | None:
    parameters = [type for type in c.types if type.is_dependent]
    if not parameters:
        return None
    return f"if constexpr (std::is_same_v<{parameters[-1].spelling}, int>) {c.compound()}\nelse {c.body()}"


@statement(6, nests=True, calm=True)
def branch(c: Context) -> str:
    text = f"if ({c.bare(c.condition(), may_be_comma=True)}) {c.body()}"
    while c.chance(0.2):
        text += f"\nelse if ({c.condition()}) {c.body()}"
    return text + (f"\nelse {c.body()}" if c.chance(0.3) else "")


@statement(3, nests=True, calm=True)
def branch_with_variable(c: Context) -> str:
    inner, type = replace(c.inner(), statement_depth=c.statement_depth), c.any_type()
    value = c.value(type)
    head = f"{type.spelling} {declare(inner, type, pinned=c.chance(0.5))} = {value}"
    if c.chance(0.4):
        head += "; " + inner.condition()
    return f"if ({head}) {inner.body()}" + (f"\nelse {inner.body()}" if c.chance(0.4) else "")


@statement(5, nests=True, calm=True)
def loop(c: Context) -> str:
    head = replace(c.inner(), statement_depth=c.statement_depth)
    counter, type, form = c.name("n"), c.any_type(), c.between(0, 4)

    def body() -> str:
        return replace(head, jumps=(*c.jumps, "break", "continue")).body()

    if form == 0:
        return f"for (int {counter} = 0; {counter} < 2; ++{counter}) {body()}"
    start, goes_on = f"int {counter} = 0;\n", f"{counter}++ < 2"
    if form == 1:
        return f"{start}while ({goes_on} && ({c.condition()})) {body()}"
    if form == 2:
        # Clang leaks the captures of a block literal in this condition, so none may stand there.
        return f"{start}do {body()} while ({goes_on} && ({replace(c, statement_depth=0).condition()}));"
    if form == 3:
        value = f"{goes_on} ? {c.value(type, exact=True)} : {type.null}"
        return f"{start}while ({type.spelling} {declare(head, type)} = {value}) {body()}"
    value = c.value(type)
    cursor = declare(head, type)
    return f"{start}for ({type.spelling} {cursor} = {value}; {goes_on}; {cursor} = {head.value(type)}) {body()}"


@statement(1.5, nests=True, calm=True)
def switch(c: Context) -> str:
    inner = replace(c.inner(), jumps=(*c.jumps, "break"), statement_depth=c.statement_depth)
    head = "roll(3)"
    if c.chance(0.3):
        type = c.any_type()
        value = c.value(type)
        head = f"{type.spelling} {declare(inner, type)} = {value}; {head}"
    # No jump may pass a block literal, so only the last case can do without braces.
    cases = [f"case {number}: {inner.compound()}\n{c.pick(['break;', '[[fallthrough]];'])}\n" for number in range(2)]
    return f"switch ({head}) {{\n{''.join(cases)}default: {inner.body()}\n}}"


@statement(2, nests=True, calm=True)
def nested_scope(c: Context) -> str:
    return c.compound()


@statement(4, "pools", nests=True)
def pool(c: Context) -> str:
    return f"{c.pick(['__autoreleasepool'] * 3 + ['@autoreleasepool'])} {c.braces(c.in_pool().statements())}"


@statement(1.5, "goto", nests=True, calm=True)
def label(c: Context) -> str | None:
    if c.in_macro:
        return None
    name, counter = c.name("label"), c.name("n")
    if c.chance(0.7):
        inner = replace(c.inner(), jumps=(*c.jumps, f"goto {name}"))
        return f"{{\n{inner.statements()}if (flip()) goto {name};\n{inner.statements()}}}\n{name}:;"
    start = f"int {counter} = 0;\n{name}:;\n"
    return f"{start}{c.statements(1, 2) if c.chance(0.5) else c.compound()}\nif ({counter}++ < 1) goto {name};"


def any_exit(c: Context) -> str | None:
    """A jump or a return."""
    if c.jumps and (c.result is None or c.chance(0.7)):
        return c.pick(c.jumps) + ";"
    if c.result is VOID:
        return "return;" if c.chance(0.8) else f"return {c.show(c.value(c.any_type(), exact=True))}"
    return c.returning(c.result) if c.result else None


@statement(7, calm=True)
def leave(c: Context) -> str | None:
    exit = any_exit(c)
    if not exit:
        return None
    return f"if (rarely()) {exit}" if c.chance(0.7) else f"if ({c.condition()}) {{\n{exit}\n}}"


@statement(0.7, "gnu")
def leave_statement_expression(c: Context) -> str | None:
    inner, type = c.inner(), c.any_type()
    value = c.value(type)
    name = declare(inner, type)
    exit = any_exit(inner)
    if not exit:
        return None
    checked = f"({{\n{type.spelling} {name} = {value};\nif (rarely()) {exit}\n{name};\n}})"
    return f"{type.spelling} {declare(c, type)} = {checked};"
