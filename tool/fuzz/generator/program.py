"""Whole programs."""

from dataclasses import dataclass, replace
from random import Random

from . import calls, closures, declarations, exceptions, expressions, forwarding, library, macros, statements, traits
from .classes import managed_classes
from .context import Context, Program
from .files import other_source
from .functions import free_function, plain_class
from .hierarchy import hierarchy
from .markup import File, in_file, reducible
from .model import ACTION, FILTER, ID, PROBE, Ownership, Storage, Type, Variable
from .overloads import overload_set
from .special_functions import small_function, special_function
from .specializations import specialized_class

#: Importing these registers their rules.
RULES = (calls, closures, declarations, exceptions, expressions, forwarding, library, macros, statements, traits)

#: How many programs in ten use each feature. Leaving some out makes the others meet more often.
FEATURES = {
    "aggregates": 7, "blocks": 7, "bridges": 6, "classes": 5, "containers": 4, "conventions": 7, "destructors": 6,
    "files": 4, "finally": 9, "forwarding": 3, "gnu": 5, "goto": 6, "hierarchy": 4, "lambdas": 6, "macros": 5,
    "many-captures": 2, "out": 7, "overloads": 4, "pools": 8, "references": 7, "specializations": 3, "statics": 5,
    "templates": 6, "threads": 1, "thrown-objects": 10, "traits": 4, "unwinding": 5, "utilities": 4, "visitors": 2,
    "weak": 9,
}
#: Objective-C++ has no twin for these.
WITHOUT_TWIN = frozenset({"finally", "thrown-objects"})
#: A longjmp cannot pass through these.
NEEDS_UNWINDING = frozenset(
    {"unwinding", "containers", "utilities", "threads", "destructors", "aggregates", "visitors"}
)


@dataclass(frozen=True)
class Generated:
    seed: int
    marked_text: str
    #: Closures hold several objects, so the order within a run of deaths is unspecified.
    has_unordered_deaths: bool


def global_variable(c: Context, type: Type, ownership: Ownership = Ownership.STRONG) -> str:
    name = c.name("global")
    c.variables.append(Variable(name, type, name, Storage.GLOBAL, ownership))
    return reducible(c.shared(f"{c.linkage}{type.spelling}{' __weak' * (ownership is Ownership.WEAK)} {name};\n"))


def global_variables(c: Context) -> str:
    kinds = [(ID, Ownership.STRONG), (c.any_type(), Ownership.STRONG)] + [(ID, Ownership.WEAK)] * c.has("weak")
    text = c.shared(f"{c.linkage}std::function<void()> task;\n") * (c.has("utilities") and c.has("lambdas"))
    kinds += [(ACTION, Ownership.STRONG)] * c.has("blocks")
    return text + "".join(global_variable(c, type, ownership) for type, ownership in kinds)


def classes(c: Context) -> str:
    """With a `fresh<T>` that hides the common one, so that templates can make objects of these classes."""
    if not c.has("classes") and not c.has("hierarchy"):
        return ""
    known, head = set(c.types), "template <class T> T fresh(int site) noexcept"
    text = c.shared(head + ";\n")
    text += managed_classes(c) if c.has("classes") else ""
    text += hierarchy(c) if c.has("hierarchy") else ""
    cases = "".join(
        reducible(f"if constexpr (std::is_same_v<T, {type.spelling}>) return {type.fresh.format('site')};\nelse ")
        for type in dict.fromkeys(c.types) if type not in known
    )
    return reducible(text + c.shared(f"{head} {{\n{cases}return ::fresh<T>(site);\n}}\n"))


def generic_definitions(c: Context) -> str:
    writers = {"traits": traits.concept, "overloads": overload_set, "specializations": specialized_class}
    return "".join(write(c) for feature, write in writers.items() if c.has(feature))


def functions(c: Context) -> str:
    """In a program of several files, the first ones are templates in the header."""
    text = free_function(c) + free_function(c)
    if c.chance(0.6) and (c.has("destructors") or (c.in_header and c.has("aggregates"))):
        text += plain_class(c)
    text += forwarding.relay(c) if c.has("forwarding") else ""
    if c.in_header:
        c.in_header = False
        text += other_source(c)
    else:
        text += special_function(c) + free_function(c)
    return text + special_function(c)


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
    c.is_calm, c.in_header = is_calm, c.has("files")
    text = global_variables(c) + classes(c)
    if is_calm:
        text += "".join(global_variable(c, type) for type in dict.fromkeys(c.types) if type.is_object)
    text += "".join(small_function(c) for _ in range(8 * is_calm))
    text += generic_definitions(c) + functions(c)
    scenarios = [scenario(c) for _ in range(2)]
    cleared = [variable.text for variable in c.variables] + ["task"] * ("task;" in text)
    text += "".join(definition for definition, _ in scenarios)
    text += "static void run() {\nanchor = make(0);\n" + "".join(run for _, run in scenarios)
    text += "".join(reducible(f"{name} = nullptr;\n") for name in cleared) + "}\n"
    undefine = "".join(f"#undef {macro.split()[1].split('(')[0]}\n" for macro in c.program.macros)
    macros = "".join(c.program.macros)
    if c.has("files"):
        macros, undefine = in_file(File.HEADER, macros), undefine + in_file(File.OTHER, undefine)
    return Generated(seed, macros + text + reducible(undefine), c.has("many-captures"))
