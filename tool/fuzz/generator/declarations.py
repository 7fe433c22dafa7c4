"""Statements that declare variables."""

from dataclasses import replace

from .context import Context, expression, statement
from .markup import twin
from .model import ACTION, ID, Ownership, Storage, Type, Variable, Want


def spell(c: Context, type: Type, ownership: Ownership) -> str:
    """One of the ways to write the qualified type."""
    if ownership is Ownership.STRONG and (not type.is_managed or c.chance(0.85)):
        return f"Same<{type.spelling}>" if c.has("templates") and c.chance(0.05) else type.spelling
    forms = [f"{type.spelling} {ownership.value}", f"{ownership.value} {type.spelling}"]
    return c.pick(forms + ["WeakId"] * (type is ID and ownership is Ownership.WEAK))


def any_ownership(c: Context, type: Type) -> Ownership:
    return Ownership.WEAK if type.is_object and c.has("weak") and c.chance(0.25) else Ownership.STRONG


def declare(c: Context, type: Type, ownership: Ownership = Ownership.STRONG, pinned: bool = False) -> str:
    """Brings a new local into scope."""
    name = c.name("v")
    c.variables.append(Variable(name, type, name, ownership=ownership, is_writable=not pinned, is_pinned=pinned))
    return name


def declare_parameter(c: Context, type: Type, pinned: bool = False) -> str:
    name = declare(c, type, pinned=pinned)
    c.variables[-1] = replace(c.variables[-1], is_movable=type.is_object)
    return name


@statement(22, calm=True)
def local(c: Context) -> str:
    type = c.any_type()
    ownership = any_ownership(c, type)
    pinned = ownership is Ownership.STRONG and c.chance(0.35)
    if c.chance(0.15):
        value = c.bare(c.value(type, exact=True))
        keyword = "__weak auto" if ownership is Ownership.WEAK else "const auto" if pinned and c.chance(0.3) else "auto"
        if keyword == "auto" and type.spelling.endswith("*") and c.chance(0.5):
            keyword = twin("auto *", "auto")
        return f"{keyword} {declare(c, type, ownership, pinned)} = {value};"
    spelling = spell(c, type, ownership) + " const" * (pinned and c.chance(0.3))
    form = c.pick([" = {}"] * 8 + ["{{{}}}", "({})"] + [""] * (type.is_managed and not pinned))
    initializer = form.format(c.bare(c.value(type)) if form == " = {}" else c.value(type))
    name = declare(c, type, ownership, pinned)
    if type.is_block and c.chance(0.3):
        return (f"void (^{name})(void)" if type is ACTION else f"id (^{name})(id)") + initializer + ";"
    return f"{spelling} {name}{initializer};"


@statement(2, calm=True)
def several_locals(c: Context) -> str:
    type = c.object_type()
    declarators = []
    for _ in range(c.between(2, 3)):
        initializer = f" = {c.value(type)}" if c.chance(0.8) else ""
        declarators.append("*" * type.spelling.endswith("*") + declare(c, type) + initializer)
    return f"{type.spelling.rstrip(' *')} {', '.join(declarators)};"


@statement(1, nests=True, calm=True)
def shadowing_local(c: Context) -> str | None:
    outer = c.find(lambda variable: variable.storage is Storage.LOCAL and variable.text == variable.root)
    if not outer:
        return None
    inner = c.inner()
    inner.variables = [variable for variable in inner.variables if variable.root != outer.root]
    inner.functions = [function for function in inner.functions if not function.is_local]
    type = c.any_type()
    value = inner.value(type)
    inner.variables.append(Variable(outer.root, type, outer.root))
    return f"{{\n{type.spelling} {outer.root} = {value};\n{inner.statements()}}}"


@statement(2, "pools")
def autoreleasing_local(c: Context) -> str:
    type, name = c.object_type(), c.name("v")
    initializer = f" = {c.value(type)}" if c.chance(0.7) else ""
    c.variables.append(Variable(name, type, name, Storage.UNCAPTURABLE, Ownership.AUTORELEASING))
    return f"{spell(c, type, Ownership.AUTORELEASING)} {name}{initializer};"


@statement(1, calm=True)
def unretained_local(c: Context) -> str | None:
    owner = c.find(lambda variable: variable.is_pinned and variable.type.is_object)
    if not owner:
        return None
    name = c.name("v")
    c.variables.append(Variable(name, owner.type, name, Storage.FRAME, Ownership.UNRETAINED, is_writable=False))
    return f"{spell(c, owner.type, Ownership.UNRETAINED)} {name} = {owner.text};"


@statement(1, "statics")
def static_local(c: Context) -> str:
    type, name = c.object_type(), c.name("v")
    ownership = any_ownership(c, type)
    # The initialiser calls nothing that could reach this declaration again.
    value = replace(c, expression_depth=0).value(type)
    c.variables.append(Variable(name, type, name, Storage.GLOBAL, ownership))
    return f"static {spell(c, type, ownership)} {name} = {value};\natEnd([] {{ {name} = nullptr; }});"


@statement(2, "aggregates")
def array(c: Context) -> str:
    type, name, size = c.any_type(), c.name("v"), c.between(2, 3)
    ownership = any_ownership(c, type)
    values = ", ".join(c.value(type) for _ in range(c.between(0, size)))
    initializer = f" = {{{values}}}" if values or not type.is_managed else ""
    text = f"{spell(c, type, ownership)} {name}[{size}]{initializer};"
    c.variables += [Variable(f"{name}[{index}]", type, name, Storage.FRAME, ownership) for index in range(size)]
    if c.statement_depth > 0 and c.chance(0.4):
        text += "\n" + range_for(c, name, type, ownership)
    return text


def range_for(c: Context, range: str, type: Type, ownership: Ownership, writable: bool = True) -> str:
    inner = replace(c.inner(), jumps=(*c.jumps, "break", "continue"), container_changes=[])
    if c.chance(0.5):
        head = f"{c.pick([type.spelling, 'auto'])} {declare(inner, type)}"
    else:
        name, keyword = c.name("v"), c.pick(["auto &", "auto &&", "const auto &"])
        writable &= "const" not in keyword
        inner.variables.append(Variable(name, type, name, Storage.FRAME, ownership, writable))
        head = keyword + name
    return f"for ({head} : {range}) {inner.body()}"


@statement(1, "aggregates", nests=True)
def initializer_list(c: Context) -> str:
    type = c.object_type()
    values = ", ".join(c.value(type) for _ in range(c.between(1, 3)))
    return range_for(c, f"std::initializer_list<{type.spelling}>{{{values}}}", type, Ownership.STRONG, writable=False)


def pair_members(access: str, root: str, storage: Storage) -> list[Variable]:
    members = {"strong": Ownership.STRONG, "weak": Ownership.WEAK}
    return [Variable(access + name, ID, root, storage, ownership) for name, ownership in members.items()]


@statement(3, "aggregates")
def pair(c: Context) -> str:
    name = c.name("v")
    other = c.find(lambda variable: variable.text.endswith(".strong") and variable.is_writable)
    forms = [f"Pair{{{c.value(ID)}, {c.value(ID)}}}", f"Pair{{.strong = {c.value(ID)}, .weak = {c.value(ID)}}}"]
    if other:
        forms += [other.root, f"std::move({other.root})"]
    value = c.pick(forms)
    if other and c.chance(0.3):
        return f"{other.root} = {value};"
    if c.chance(0.25):
        strong, weak = c.name("v"), c.name("v")
        c.variables.append(Variable(strong, ID, strong, Storage.UNCAPTURABLE))
        c.variables.append(Variable(weak, ID, weak, Storage.UNCAPTURABLE, Ownership.WEAK))
        return f"auto [{strong}, {weak}] = {value};"
    c.variables += pair_members(name + ".", name, Storage.PART)
    return f"Pair {name} = {value};" if c.chance(0.9) else f"Pair {name};"


@statement(1, "aggregates", nests=True)
def heap_storage(c: Context) -> str:
    name = c.name("v")
    inner = replace(c.inner(), result=None, jumps=(), may_throw=False)
    if c.chance(0.5):
        inner.variables += pair_members(name + "->", name, Storage.FRAME)
        return f"Pair *{name} = new Pair{{{c.value(ID)}, nullptr}};\n{inner.compound()}\ndelete {name};"
    inner.variables += [Variable(f"{name}[{index}]", ID, name, Storage.FRAME) for index in range(2)]
    return f"id __strong *{name} = new id __strong[2];\n{inner.compound()}\ndelete[] {name};"


@statement(3, "references", calm=True)
def reference(c: Context) -> str | None:
    name = c.name("v")
    if c.chance(0.25):
        type = c.object_type()
        c.variables.append(Variable(name, type, name, Storage.FRAME, is_writable=False, is_pinned=True))
        declarator = c.pick([f"{type.spelling} const __strong &", f"{type.spelling} __strong &&", "auto &&"])
        return f"{declarator}{name} = {type.fresh.format(c.site())};"
    owning = (Ownership.STRONG, Ownership.WEAK)
    target = c.find(
        lambda variable: variable.is_writable and variable.is_stable and variable.ownership in owning
        and variable.storage is not Storage.SHARED
    )
    # Clang folds a reference to a weak global as a constant, and then releases what it never retained.
    if not target or (target.storage is Storage.GLOBAL and target.ownership is Ownership.WEAK):
        return None
    spelled = target.type.spelling + f" {target.ownership.value}" * target.type.is_managed
    if c.chance(0.3):
        c.variables.append(replace(target, text=f"(*{name})", root=name, storage=Storage.FRAME))
        return f"{c.pick([spelled, 'auto'])} *{name} = &{target.text};"
    c.variables.append(replace(target, text=name, root=name, storage=Storage.FRAME))
    return f"{c.pick([spelled, 'auto'])} &{name} = {target.text};"


@statement(3, "destructors", calm=True)
def scope(c: Context) -> str:
    return f"Scope {c.name('v')}({c.site()});"


@statement(1, "destructors")
def handle(c: Context) -> str:
    name, value = c.name("v"), c.value(ID)
    c.variables.append(Variable(f"{name}[0]", ID, name, Storage.FRAME))
    return f"Handle {name}{{{value}}};\n" + c.pick([f"{name} = {c.value(ID, exact=True)};", c.show(f"*{name}")])


@statement(2, "templates", "aggregates")
def cell(c: Context) -> str:
    type, name = c.any_type(), c.name("v")
    ownership = any_ownership(c, type)
    argument = type.spelling + " __weak" * (ownership is Ownership.WEAK)
    text = f"{c.pick(['Cell', 'CellOf'])}<{argument}> {name}{{{c.value(type)}}};"
    c.variables.append(Variable(name + ".value", type, name, Storage.PART, ownership))
    return text + c.pick(["", f"\n{name}.set({c.value(type)});", "\n" + c.show(name + ".get()")])


@statement(4)
def use_definition(c: Context) -> str | None:
    return c.pick(c.program.uses)(c) if c.program.uses else None


@statement(14, calm=True)
def use_frequent_definition(c: Context) -> str | None:
    return c.pick(c.program.frequent_uses)(c) if c.program.frequent_uses else None


@expression(5)
def value_of_definition(c: Context, want: Want) -> str | None:
    return c.pick(c.program.values)(c, want) if c.program.values and not want.fresh else None


@statement(2, "weak")
def outlived_watcher(c: Context) -> str:
    """The anchor outlives every variable, and on its death shows those that were not ended."""
    return f"{spell(c, ID, Ownership.WEAK)} {declare(c, ID, Ownership.WEAK)} = anchor;"


@statement(1, "aggregates", "references")
def member_pointer(c: Context) -> str | None:
    part = c.find(lambda variable: variable.text.endswith(".strong") and variable.is_writable)
    if not part:
        return None
    name = c.name("v")
    c.variables.append(Variable(f"({part.root}.*{name})", ID, name, Storage.UNCAPTURABLE, is_on_heap=part.is_on_heap))
    return f"{c.pick(['id __strong Pair::*', 'auto '])}{name} = &Pair::strong;"
