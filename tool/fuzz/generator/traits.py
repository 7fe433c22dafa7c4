"""Questions about types. The answers must be those for a pointer, whatever holds it in the output."""

from .context import Context, statement
from .markup import reducible
from .model import Ownership

#: Objective-C++ converts `id` to any class and a block to `id`, so convertibility is asked in only one way.
QUESTIONS = (
    "std::is_pointer_v<$>", "std::is_pointer_v<$>", "isClass<$>", "std::is_integral_v<$>",
    "std::is_trivially_copyable_v<$>", "std::is_trivially_destructible_v<$>", "(sizeof($) == sizeof(void *))",
    "(std::is_pointer_v<$> && std::is_convertible_v<$, id>)", "std::is_same_v<std::remove_pointer_t<$>, Probe>",
    "std::is_convertible_v<std::nullptr_t, $>",
)


def question(c: Context, subject: str) -> str:
    forms = [*QUESTIONS, *[f"std::is_same_v<$, {c.any_type().spelling}>"] * 4]
    forms += [f"{name}<$>" for name in c.program.concepts] * 4
    return c.pick(forms).replace("$", subject)


def concept(c: Context) -> str:
    name = c.name("Concept")
    first = c.pick([question(c, "T"), "requires(T value) { value == nullptr; }"])
    formula = c.pick([first, f"{first} && (!{question(c, 'T')})", f"{first} || {question(c, 'T')}"])
    c.program.concepts.append(name)
    return reducible(c.shared(f"template <class T> concept {name} = {formula};\n"))


def subject(c: Context) -> str:
    """A template's parameter, or the type of a variable, a member or an element."""
    parameters = [type for type in c.types if type.is_dependent]
    if parameters and c.chance(0.7):
        return parameters[-1].spelling
    variable = c.find(lambda variable: variable.ownership is Ownership.STRONG)
    return f"Plainly<decltype({variable.text})>" if variable and c.chance(0.7) else c.any_type().spelling


@statement(4, "traits", simple=True)
def show_answer(c: Context) -> str:
    return c.show(f"(int){question(c, subject(c))}")


@statement(5, "traits", nests=True)
def branch_on_answer(c: Context) -> str:
    text = f"if constexpr ({question(c, subject(c))}) {c.compound()}"
    return text + (f"\nelse {c.body()}" if c.chance(0.6) else "")
