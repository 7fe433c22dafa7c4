"""Managed classes: Leaf derives from Item, and Item from Delegate. support/objects.h explains their twins."""

from dataclasses import replace

from .calls import call
from .context import Context, expression, statement
from .declarations import declare
from .functions import RETAINED, SELF, destructor_body, function_context, method
from .markup import reducible, twin
from .model import DELEGATE, ID, ITEM, LEAF, Function, Ownership, Parameter, Storage, Type, Variable, Want

MEMBERS = [
    Variable("held", ID, "this", Storage.MEMBER, is_on_heap=True),
    Variable("next", ITEM, "this", Storage.MEMBER, is_on_heap=True),
    Variable("observer", DELEGATE, "this", Storage.MEMBER, Ownership.WEAK, is_on_heap=True),
]


def class_name(type: Type) -> str:
    return type.spelling.rstrip(" *")


def body_name(type: Type) -> str:
    return twin(class_name(type), class_name(type) + "Body")


def this(type: Type) -> str:
    return twin("this", f"(({type.spelling})self)")


def arrow(receiver: str, type: Type = ITEM) -> str:
    return f"{twin('', f'body<{class_name(type)}Body>(')}{receiver}{twin('', ')')}->"


def dynamic_cast(type: Type, operand: str) -> str:
    name = class_name(type)
    return f"{twin(f'(dynamic_cast<{name} *>(', f'((__bridge {name} *)downcast<{name}Body>(')}{operand}))"


def vendor(c: Context, type: Type, value: str) -> str:
    """The function that `type.fresh` calls."""
    return f"{c.linkage}{type.spelling}{type.fresh.format('int site')} noexcept {{ return {value}; }}\n"


def new(type: Type, arguments: str) -> str:
    name = class_name(type)
    return f"{twin(f'(new {name}', f'wrap<{name}>(new {name}Body')}({arguments}))"


def is_defined(c: Context) -> bool:
    return bool(c.program.methods)


def managed_classes(c: Context) -> str:
    c.types += [ITEM, ITEM, LEAF, DELEGATE]
    declarations = twin("struct Delegate;\nstruct Item;\nstruct Leaf;\n", "")
    padding = "Padding, " * c.chance(0.5)
    base = twin(c.pick(["arc::Object", "virtual arc::Object"]), "Body")
    text = (
        f"struct {body_name(DELEGATE)} : {base} {{\n{twin('', 'using Body::Body;')}\n"
        "virtual id notify(id) noexcept = 0;\n};\n"
    )
    # Methods are defined after both classes, where each converts to its bases.
    text += (
        f"struct {body_name(ITEM)} : {padding}{twin('Delegate, Named', 'DelegateBody')} {{\n"
        "id held;\nItem *next;\nDelegate *__weak observer;\n"
        f"explicit {body_name(ITEM)}(int site = 0, id held = nullptr) noexcept : "
        f"{twin('Named', 'DelegateBody')}(site), held(held) {{}}\n"
        f"~{body_name(ITEM)}() override;\n"
        "id notify(id) noexcept override;\nvirtual Item *pick() noexcept;\n"
        f"{twin('', RETAINED)}Item *initAt(int) noexcept;\n$methods}};\n"
        f"struct {body_name(LEAF)} : {'Padding, ' * (not padding)}{body_name(ITEM)} {{\n"
        f"using {body_name(ITEM)}::{body_name(ITEM)};\n"
        f"{twin('Leaf', 'Item')} *pick() noexcept override;\n}};\n"
    )
    for type in (DELEGATE, ITEM, LEAF):
        text += vendor(c, type, new(c.pick([LEAF, ITEM]) if type is not LEAF else LEAF, "site"))
    initializer = f"{RETAINED}inline Item *initAt(ARC_CONSUMED Item *item, int site) noexcept"
    text += twin("", f"{initializer} {{ return body<ItemBody>(item)->initAt(site); }}\n")
    inner = c.inner()
    inner.variables += MEMBERS
    destructor = f"{body_name(ITEM)}::~{body_name(ITEM)}() {destructor_body(c, MEMBERS)}\n"
    definitions = c.in_any_source(destructor + fixed_methods(inner))
    prototypes, methods = "", [Function("notify", ID, (Parameter(ID),)), Function("pick", ITEM)]
    for _ in range(2):
        prototype, definition, function = method(inner, c.chance(0.5), f"{body_name(ITEM)}::")
        prototypes += prototype
        definitions += c.in_any_source(definition)
        methods.append(function)
        inner.functions.append(replace(function, is_local=True))
    c.program.methods = methods
    return reducible(c.shared(declarations + text.replace("$methods", prototypes)) + definitions)


def fixed_methods(c: Context) -> str:
    def define(owner: Type, result: Type, spelling: str, name: str, parameter: str = "") -> str:
        inner = function_context(c, result, False)
        declared = f"id {declare(inner, ID)}" if parameter == "id" else parameter
        ending = this(owner) if c.chance(0.6) else inner.value(result)
        body = f"{SELF}{inner.statements(1, 2)}return {ending};\n"
        return f"{spelling}{body_name(owner)}::{name}({declared}) noexcept {{\n{body}}}\n"

    return (
        define(ITEM, ID, "id ", "notify", "id")
        + define(ITEM, ITEM, "Item *", "pick")
        + define(LEAF, LEAF, twin("Leaf *", "Item *"), "pick")
        + define(ITEM, ITEM, twin("", RETAINED) + "Item *", "initAt", "int")
    )


def gives(type: Type, want: Want) -> bool:
    return type == want.type or (type.converts_to(want.type) and not want.exact and not want.bindable)


@expression(8, "classes")
def construct(c: Context, want: Want) -> str | None:
    type = c.pick([ITEM, LEAF])
    if ITEM not in c.types or not gives(type, want):
        return None
    if c.chance(0.2):
        name = class_name(type)
        return twin(f"arc::{c.pick(['alloc', 'allocInit'])}<{name}>()", f"wrap<{name}>(new {name}Body)")
    return new(type, f"{c.site()}, {c.value(ID, fresh=want.fresh)}")


@expression(3, "classes", "conventions")
def initialize(c: Context, want: Want) -> str | None:
    if not is_defined(c) or want.fresh or not gives(ITEM, want):
        return None
    receiver = c.pick([new(ITEM, str(c.site())), ITEM.fresh.format(c.site())])
    return f"{twin('', 'initAt(')}{receiver}{twin('->initAt(', ', ')}{c.site()})"


@expression(2, "classes", calm=True)
def downcast(c: Context, want: Want) -> str | None:
    if want.type not in (ITEM, LEAF) or want.fresh:
        return None
    return dynamic_cast(want.type, c.value(c.pick([ID, DELEGATE]), exact=True))


@expression(4, "classes")
def of_temporary(c: Context, want: Want) -> str | None:
    if not is_defined(c) or want.fresh:
        return None
    # Leaf's covariant result has no twin.
    type = ITEM if want.exact else c.pick([ITEM, LEAF])
    receiver = c.pick([new(type, f"{c.site()}, make({c.site()})"), ITEM.fresh.format(c.site())])
    function = c.pick(c.program.methods)
    if gives(function.result, want):
        return call(c, replace(function, callee=arrow(receiver) + function.callee))
    return f"(({want.type.spelling}){arrow(receiver)}held)" if want.type is ID else None


@statement(8, "classes", nests=True, calm=True)
def with_item(c: Context) -> str | None:
    """A method does not retain `this`, so its receiver is a variable that never changes."""
    if not is_defined(c):
        return None
    inner, value = c.inner(), c.value(ITEM)
    name = declare(inner, ITEM, pinned=True)
    inner.variables += [replace(m, text=arrow(name) + m.text, root=name, storage=Storage.POINTEE) for m in MEMBERS]
    inner.functions += [replace(f, callee=arrow(name) + f.callee, is_local=True) for f in c.program.methods]
    return f"if (Item *{name} = {value}) {c.braces(inner.statements(2, 4))}"


@statement(2, "classes", calm=True)
def walk(c: Context) -> str | None:
    if ITEM not in c.types:
        return None
    name, inner = c.name("v"), c.inner()
    inner.variables.append(Variable(name, ITEM, name, Storage.FRAME, is_writable=False))
    use = reducible(c.show(arrow(name) + "held") + "\n") + (inner.statements(0, 1) if c.statement_depth > 0 else "")
    return f"for (Item *{name} = {c.value(ITEM)}; {name} && spend(); {name} = {arrow(name)}next) {{\n{use}}}"
