"""Functions with results other than a plain pointer, functions that call themselves, and very small ones."""

from dataclasses import replace

from .context import Context
from .declarations import declare, pair_members, range_for
from .functions import choose_may_throw, function_context
from .markup import reducible
from .model import ID, VOID, Function, Ownership, Parameter, Storage


def returning_pair(c: Context) -> str:
    """Its result is a local, or is built in place."""
    name, may_throw = c.name("function"), choose_may_throw(c)
    inner = function_context(c, None, may_throw)
    parameter, local = declare(inner, ID), c.name("v")

    def result() -> str:
        return c.pick([f"{{{inner.value(ID)}, {parameter}}}", f"Pair{{{inner.value(ID)}, nullptr}}"])

    body = inner.statements(0, 2) + f"Pair {local}{{{inner.value(ID)}, nullptr}};\n"
    inner.variables += pair_members(local + ".", local, Storage.PART)
    body += inner.statements(0, 2)
    # Where a function returns a local only sometimes, compilers differ on when the local dies.
    body += f"return {local};\n" if c.chance(0.5) else f"if (flip()) return {result()};\nreturn {result()};\n"

    def use(c: Context) -> str | None:
        if may_throw and not c.may_throw:
            return None
        call, variable = f"{name}({c.value(ID)})", c.name("v")
        if c.chance(0.3):
            return c.pick([c.show(call + ".strong"), call + ";"])
        c.variables += pair_members(variable + ".", variable, Storage.PART)
        return f"{c.pick(['Pair', 'auto'])} {variable} = {call};"

    c.program.uses.append(use)
    return reducible(f"static Pair {name}(id {parameter}) {{\n{body}}}\n")


def returning_vector(c: Context) -> str:
    name = c.name("function")
    inner, list = function_context(c, None, False), c.name("v")
    parameter = declare(inner, ID)
    body = f"std::vector<id> {list}{{{inner.value(ID, exact=True)}}};\n{inner.statements(1, 2)}"
    body += f"{list}.push_back({parameter});\nreturn {list};\n"

    def use(c: Context) -> str | None:
        return range_for(c, f"{name}({c.value(ID)})", ID, Ownership.STRONG) if c.statement_depth > 0 else None

    c.program.uses.append(use)
    return reducible(f"static std::vector<id> {name}(id {parameter}) {{\n{body}}}\n")


def returning_reference(c: Context) -> str:
    name, target = c.name("function"), c.variables[0]
    c.variables.append(replace(target, text=f"{name}()"))
    head = c.pick([f"id __strong &{name}() noexcept", f"auto &{name}() noexcept", f"decltype(auto) {name}() noexcept"])
    return reducible(f"static {head} {{ return ({target.text}); }}\n")


def deducing_result(c: Context) -> str:
    name, type, may_throw = c.name("function"), c.any_type(), choose_may_throw(c)
    inner = function_context(c, None, may_throw)
    text = f"static auto {name}(id {declare(inner, ID)}) {{\n{inner.function_body(1, 3, True, type)}}}\n"
    c.functions.append(Function(name, type, (Parameter(ID),), may_throw))
    return reducible(text)


def recursive(c: Context) -> str:
    """Two functions that call each other while there is fuel."""
    names, result, may_throw = [c.name("function"), c.name("function")], c.pick([VOID, ID]), choose_may_throw(c)
    text = "".join(f"static {result.spelling} {name}(id);\n" for name in names)
    for name, other in zip(names, reversed(names)):
        inner = function_context(c, result, may_throw)
        parameter = declare(inner, ID, pinned=c.chance(0.7))
        call = f"{other}({inner.value(ID)})"
        before = inner.statements(0, 1) + reducible(f"if (flip() && spend()) {c.pick([call, 'return ' + call])};\n")
        text += f"static {result.spelling} {name}(id {parameter}) {{\n{before}{inner.function_body(1, 2)}}}\n"
    c.functions.append(Function(names[0], result, (Parameter(ID),), may_throw))
    return reducible(text)


def small_function(c: Context) -> str:
    """A getter, a setter or little more."""
    name, result, may_throw = c.name("function"), c.pick([VOID, ID, c.object_type()]), choose_may_throw(c)
    inner = replace(function_context(c, result, may_throw), statement_depth=1)
    types = [c.object_type() for _ in range(c.between(0, 2))]
    declared = ", ".join(f"{type.spelling} {declare(inner, type, pinned=c.chance(0.5))}" for type in types)
    head = f"{c.pick([c.linkage, c.linkage, 'inline ', 'inline ' * c.in_header])}{result.spelling} {name}({declared})"
    text = f"{head} {{\n{inner.function_body(0, 3)}}}\n"
    c.functions.append(Function(name, result, tuple(map(Parameter, types)), may_throw))
    return reducible(c.shared(text))


def special_function(c: Context) -> str:
    writers = [recursive, deducing_result]
    writers += [returning_pair] * 2 * c.has("aggregates") + [returning_vector] * 2 * c.has("containers")
    return c.pick(writers + [returning_reference] * c.has("references"))(c)
