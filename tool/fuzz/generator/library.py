"""The standard library's containers, algorithms and utilities.

Library code is not rewritten, so there a +0 result or a weak read may wait in the pool. The calls here cause neither.
"""

from collections.abc import Callable
from dataclasses import replace

from .closures import block_literal, lambda_expression, referring_lambda
from .context import Context, expression, statement
from .declarations import any_ownership, declare, range_for
from .model import ACTION, ID, INT, PROBE, VOID, Function, Ownership, Parameter, Storage, Type, Variable, Want


def element(c: Context, type: Type) -> str:
    return c.value(type, exact=True, bindable=True)


def element_type(c: Context) -> Type:
    """Few types, since each costs the compilers a container's worth of templates."""
    return c.pick([ID, ID, ID, c.any_type()])


def add_changes(c: Context, type: Type, forms: list[str], loop: Callable[[Context], str]) -> None:
    def change(c: Context) -> str:
        return loop(c) if c.statement_depth > 0 and c.chance(0.25) else c.pick(forms).replace("$", element(c, type))

    c.container_changes.append(change)


@statement(12, "containers", calm=True)
def change_container(c: Context) -> str | None:
    return c.pick(c.container_changes)(c) if c.container_changes else None


@statement(3, "containers")
def sequence(c: Context) -> str:
    """It never becomes empty."""
    kind, name = c.pick(["vector"] * 4 + ["deque", "list"]), c.name("v")
    type = element_type(c) if kind == "vector" else ID
    ownership = any_ownership(c, type) if type is ID and kind == "vector" else Ownership.STRONG
    is_weak = ownership is Ownership.WEAK
    values = ", ".join(c.value(type, exact=True) for _ in range(c.between(1, 3)))
    ends = ["front()", "back()"] + ["at(0)"] * (kind != "list")
    c.variables += [Variable(f"{name}.{end}", type, name, Storage.PART, ownership, is_stable=False) for end in ends]
    whole = f"{name}.begin(), {name}.end()"
    forms = [f"{name}.push_back($);", f"{name}.emplace_back($);", f"if ({name}.size() > 1) {name}.pop_back();"]
    forms.append(f"{name}.resize({c.between(1, 4)});")
    if not is_weak:
        forms += [f"{name}.insert({name}.begin(), $);", f"if ({name}.size() > 1) {name}.erase({name}.begin());"]
        forms += [f"std::reverse({whole});", f"std::fill({whole}, $);", f"{name}.assign(2, {type.fresh.format(0)});"]
    if not is_weak and type is ID and kind == "vector":
        order = "(id a, id b) { return serialOf(a) < serialOf(b); }"
        forms += [f"std::sort({whole}, {c.pick(['[]'] + ['^'] * c.has('blocks'))}{order});"]
        forms += [f"{name}.erase(std::unique({whole}), {name}.end());", c.show(f"(int)std::count({whole}, $)")]
    if not is_weak and c.has("visitors"):
        each = c.name("v")
        declarator = c.pick(["auto ", "auto &", "const auto &"] + ["auto *"] * type.is_object)
        forms += [f"std::for_each({whole}, []({declarator}{each}) {{ {c.show(each)} }});"] * 3
    add_changes(c, type, forms, lambda c: range_for(c, name, type, ownership))
    return f"std::{kind}<{type.spelling}{' __weak' * is_weak}> {name}{{{values}}};"


@statement(1.5, "containers")
def table(c: Context) -> str:
    kind, name, ownership = c.pick(["map", "map", "unordered_map"]), c.name("v"), any_ownership(c, ID)
    c.variables += [Variable(f"{name}[{key}]", ID, name, Storage.FRAME, ownership, is_stable=False) for key in (1, 2)]

    def loop(c: Context) -> str:
        key, value = c.name("v"), c.name("v")
        return f"for (const auto &[{key}, {value}] : {name}) show({key}, {value});"

    forms = [f"{name}.erase(1);", f"{name}.emplace(2, $);", f"{name}.insert_or_assign(1, $);", f"{name}.clear();"]
    add_changes(c, ID, forms, loop)
    return f"std::{kind}<int, id{' __weak' * (ownership is Ownership.WEAK)}> {name};\n{name}[1] = {c.value(ID)};"


@statement(0.7, "containers")
def keyed_by_object(c: Context) -> str:
    """One key, since the order of several would depend on their addresses."""
    name = c.name("v")
    text = f"std::{c.pick(['set', 'unordered_set'])}<id> {name};\n{name}.insert({element(c, ID)});\n"
    return text + c.show(f"(int){name}.count({element(c, ID)})") + "\n" + c.show(f"*{name}.begin()")


@statement(4, "utilities")
def wrapper(c: Context) -> str:
    type, name = element_type(c), c.name("v")
    spelling, value = type.spelling, element(c, type)
    forms = [
        (f"std::optional<{spelling}> {name} = {value};", f"(*{name})", [f"{name}.emplace({type.fresh.format(0)});"]),
        (f"auto {name} = std::make_pair({value}, 1);", f"{name}.first", [f"{name} = std::make_pair($, 2);"]),
        (f"std::pair {name}{{1, {value}}};", f"{name}.second", [f"{name} = {{2, $}};"]),
        (f"auto {name} = std::make_tuple(1, {value});", f"std::get<1>({name})", [f"{name} = std::make_tuple(2, $);"]),
        (f"std::array<{spelling}, 2> {name}{{{value}, {type.null}}};", f"{name}[0]", [f"{name}.fill($);"]),
    ]
    if type is ID:
        forms.append((f"std::variant<int, id> {name} = {value};", f"std::get<id>({name})", [f"{name} = $;"]))
    text, access, changes = c.pick(forms)
    c.variables.append(Variable(access, type, name, Storage.PART, is_stable=False))
    add_changes(c, type, changes, lambda c: c.show(access))
    return text


@statement(0.7, "utilities", "aggregates")
def smart_pointer(c: Context) -> str:
    name = c.name("v")
    text = f"auto {name} = std::{c.pick(['make_unique', 'make_shared'])}<Pair>();\n{name}->strong = {c.value(ID)};"
    c.variables.append(Variable(f"{name}->strong", ID, name, Storage.FRAME))
    return text


def is_exchangeable(variable: Variable) -> bool:
    is_strong = variable.ownership is Ownership.STRONG
    return is_strong and variable.is_writable and variable.is_movable and not variable.is_on_heap


@statement(3, "utilities", simple=True)
def swap(c: Context) -> str | None:
    first = c.find(is_exchangeable)
    type = first.type if first else None
    second = c.find(lambda other: is_exchangeable(other) and other.type == type and other != first)
    if not first or not second:
        return None
    if c.chance(0.3):
        return f"std::tie({first.text}, {second.text}) = std::make_pair({element(c, first.type)}, {first.type.null});"
    return f"std::swap({first.text}, {second.text});"


@expression(1, "utilities")
def exchange(c: Context, want: Want) -> str | None:
    target = c.find(lambda variable: is_exchangeable(variable) and variable.type == want.type)
    return f"std::exchange({target.text}, {element(c, want.type)})" if target and not want.fresh else None


@statement(2, "utilities", "lambdas", nests=True)
def function_object(c: Context) -> str:
    name, result = c.name("f"), c.pick([VOID, ID])
    parameters = (ID,) if result is ID else ()
    closure = lambda_expression(c, result, parameters, c.may_throw)
    text = f"std::function<{'id(id)' if parameters else 'void()'}> {name} = {closure};"
    if result is VOID and c.has("blocks") and c.chance(0.4):
        text = f"std::function<void()> {name} = {block_literal(c, ACTION, c.may_throw)};"
    c.functions.append(Function(name, result, tuple(map(Parameter, parameters)), c.may_throw, is_local=True))
    return text


@statement(2, "visitors", nests=True)
def visit(c: Context) -> str:
    """A generic lambda takes the alternatives that have no lambda of their own."""
    types = [INT, *dict.fromkeys(c.pick([ID, PROBE, c.object_type()]) for _ in range(2))]
    name, index, each = c.name("v"), c.between(1, len(types) - 1), c.name("v")
    value = element(c, types[index])
    declarators = [c.pick(["auto ", "const auto &", "auto &&"])] + ["auto *"] * c.chance(0.3)
    captures, _, inner = referring_lambda(c, VOID, c.may_throw)
    chosen = c.pick(types[1:])
    parameter = declare(inner, chosen)
    lambdas = [f"{captures}({chosen.spelling} {parameter}) {{\n{c.show(parameter)}\n{inner.statements(0, 2)}}}"]
    lambdas += [f"[]({declarator}{each}) {{ {c.show(each)} }}" for declarator in declarators]
    variant = f"std::variant<{', '.join(type.spelling for type in types)}>"
    visitor = f"Overloaded{{{', '.join(lambdas)}}}"
    return f"{variant} {name}(std::in_place_index<{index}>, {value});\nstd::visit({visitor}, {name});"


@statement(1.5, "visitors")
def generic_function_object(c: Context) -> str:
    name, type, each, kept = c.name("f"), c.pick([ID, PROBE]), c.name("v"), c.name("f")
    declarator = c.pick(["auto ", "const auto &", "auto &&", "auto *"])
    body = c.pick([c.show(each), f"auto {kept} = [{each}] {{ {c.show(each)} }};\n{kept}();"])
    c.functions.append(Function(name, VOID, (Parameter(type),), is_local=True))
    closure = f"[]({declarator}{each}) {{\n{body}\n}}"
    return f"std::function<void({type.spelling})> {name} = {closure};\n{name}({c.value(type)});"


@statement(1.5, "utilities", "lambdas", nests=True)
def stored_task(c: Context) -> str:
    if c.may_call_unknown() and c.chance(0.5):
        name = c.name("f")
        return f"if (auto {name} = task; {name} && spend()) {name}();"
    return f"task = {lambda_expression(c, VOID, escapes=True)};"


@statement(0.7, "threads", nests=True)
def thread(c: Context) -> str:
    name = c.name("v")
    inner = replace(c.inner(), result=VOID, jumps=(), may_throw=False, in_handler=False, container_changes=[])
    inner.variables = [variable for variable in c.variables if variable.storage is Storage.GLOBAL]
    inner.variables.append(Variable(name, ID, name))
    inner.functions = [function for function in c.functions if not function.is_local]
    return f"std::thread([](id {name}) {{\n__autoreleasepool {inner.compound()}\n}}, {element(c, ID)}).join();"


@statement(1, "utilities")
def bound_pair(c: Context) -> str:
    name, number = c.name("v"), c.name("n")
    made = f"std::{c.pick(['make_pair', 'make_tuple'])}({element(c, ID)}, 1)"
    c.variables.append(Variable(name, ID, name, Storage.UNCAPTURABLE))
    return f"auto {c.pick(['', '&&'])}[{name}, {number}] = {made};"
