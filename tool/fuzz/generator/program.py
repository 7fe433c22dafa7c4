"""Whole programs."""

from dataclasses import dataclass, replace
from random import Random

from . import calls, closures, declarations, exceptions, expressions, library, macros, statements
from .classes import managed_classes
from .context import Context, Program
from .functions import free_function, plain_class
from .markup import reducible
from .model import ACTION, FILTER, ID, PROBE, Ownership, Storage, Type, Variable
from .special_functions import small_function, special_function

#: Importing these registers their rules.
RULES = (calls, closures, declarations, exceptions, expressions, library, macros, statements)

#: How many programs in ten use each feature. Leaving some out makes the others meet more often.
FEATURES = {
    "aggregates": 7, "blocks": 7, "bridges": 6, "classes": 5, "containers": 4, "conventions": 7, "destructors": 6,
    "finally": 9, "gnu": 5, "goto": 6, "lambdas": 6, "macros": 5, "many-captures": 2, "out": 7, "pools": 8,
    "references": 7, "statics": 5, "templates": 6, "threads": 1, "thrown-objects": 10, "unwinding": 5, "utilities": 4,
    "weak": 9,
}
#: Objective-C++ has no twin for these.
WITHOUT_TWIN = frozenset({"finally", "thrown-objects"})
#: A longjmp cannot pass through these.
NEEDS_UNWINDING = frozenset({"unwinding", "containers", "utilities", "threads", "destructors", "aggregates"})


@dataclass(frozen=True)
class Generated:
    seed: int
    marked_text: str
    #: Closures hold several objects, so the order within a run of deaths is unspecified.
    has_unordered_deaths: bool


def global_variable(c: Context, type: Type, ownership: Ownership = Ownership.STRONG) -> str:
    name = c.name("global")
    c.variables.append(Variable(name, type, name, Storage.GLOBAL, ownership))
    return reducible(f"static {type.spelling}{' __weak' * (ownership is Ownership.WEAK)} {name};\n")


def global_variables(c: Context) -> str:
    kinds = [(ID, Ownership.STRONG), (c.any_type(), Ownership.STRONG)] + [(ID, Ownership.WEAK)] * c.has("weak")
    text = "static std::function<void()> task;\n" * (c.has("utilities") and c.has("lambdas"))
    kinds += [(ACTION, Ownership.STRONG)] * c.has("blocks")
    return text + "".join(global_variable(c, type, ownership) for type, ownership in kinds)


def calm_call(c: Context) -> str:
    """Variables are made the only owners of their objects, so that a retain which is wrongly dropped shows."""
    owners = [c.find_target(lambda each: each.ownership is Ownership.STRONG and each.type.is_object) for _ in range(2)]
    lines = [f"{owner.text} = {owner.type.fresh.format(c.site())};" for owner in owners if owner]
    lines.append(calls.call_for_effect(replace(c, is_calm=True)) or "")
    return "".join(reducible(line + "\n") for line in lines) + c.statements(0, 1)


def scenario(c: Context) -> tuple[str, str]:
    """A function, and the statement that runs it a few times with different luck."""
    name, may_throw = c.name("scenario"), c.has("unwinding") or c.has("thrown-objects")
    inner = replace(c.inner(), may_throw=may_throw, statement_depth=3 - c.is_calm, is_calm=False)
    call = f"try {{ {name}(); }} catch (...) {{ mark(-1); }}" if may_throw else f"{name}();"
    run = f"for (int round = 0; round < 4; ++round) __autoreleasepool {{\nfuel = 20;\n{call}\nmark(-2);\n}}\n"
    body = "".join(calm_call(inner) for _ in range(5)) if c.is_calm else inner.statements(5, 8)
    return reducible(f"static void {name}() {{\n{body}}}\n"), reducible(run)


def generate(seed: int, allowed: frozenset[str], is_calm: bool = False) -> Generated:
    """The program defines `run()`. The same seed and features give the same text."""
    random = Random(seed)
    features = frozenset(name for name, share in FEATURES.items() if random.randrange(10) < share) & allowed
    c = Context(Program(random, features), types=[ID] * 5 + [PROBE] + [ACTION, ACTION, FILTER] * ("blocks" in features))
    c.is_calm = is_calm
    text = global_variables(c)
    if c.has("classes"):
        text += managed_classes(c)
    if is_calm:
        text += "".join(global_variable(c, type) for type in dict.fromkeys(c.types) if type.is_object)
    text += "".join(small_function(c) for _ in range(8 * is_calm))
    text += free_function(c) + special_function(c) + free_function(c)
    if c.has("destructors") and c.chance(0.6):
        text += plain_class(c)
    text += special_function(c) + free_function(c)
    scenarios = [scenario(c) for _ in range(4)]
    cleared = [variable.text for variable in c.variables] + ["task"] * ("task;" in text)
    text += "".join(definition for definition, _ in scenarios)
    text += "static void run() {\n" + "".join(run for _, run in scenarios)
    text += "".join(reducible(f"{name} = nullptr;\n") for name in cleared) + "}\n"
    undefine = "".join(f"#undef {macro.split()[1].split('(')[0]}\n" for macro in c.program.macros)
    return Generated(seed, "".join(c.program.macros) + text + reducible(undefine), c.has("many-captures"))
