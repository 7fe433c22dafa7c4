"""What the generator knows about the code that it has written so far."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Type:
    spelling: str
    #: An expression for a fresh value that owns nothing older, with `{}` for the site.
    fresh: str
    base: Type | None = None
    is_object: bool = False
    is_block: bool = False

    def converts_to(self, other: Type) -> bool:
        return self == other or (self.base is not None and self.base.converts_to(other))

    @property
    def is_managed(self) -> bool:
        """False for a template parameter, which may be `int`."""
        return self.is_object or self.is_block

    @property
    def is_dependent(self) -> bool:
        return not self.is_managed and self not in (VOID, *UNMANAGED)

    @property
    def null(self) -> str:
        return f"({self.spelling})nullptr" if self.is_managed else f"{self.spelling}()"


def template_parameter(name: str) -> Type:
    return Type(name, f"fresh<{name}>({{}})")


VOID = Type("void", "")
INT = Type("int", "fresh<int>({})")
PLAIN = Type("PlainPointer", "fresh<PlainPointer>({})")
UNMANAGED = (INT, PLAIN)
ID = Type("id", "make({})", is_object=True)
PROBE = Type("Probe *", "vendProbe({})", ID, is_object=True)
DELEGATE = Type("Delegate *", "vendDelegate({})", ID, is_object=True)
ITEM = Type("Item *", "vendItem({})", DELEGATE, is_object=True)
LEAF = Type("Leaf *", "vendLeaf({})", ITEM, is_object=True)
ACTION = Type("Action", "vendAction({})", is_block=True)
FILTER = Type("Filter", "vendFilter({})", is_block=True)


class Ownership(Enum):
    STRONG = "__strong"
    WEAK = "__weak"
    AUTORELEASING = "__autoreleasing"
    UNRETAINED = "__unsafe_unretained"


class Storage(Enum):
    """Decides which closures may capture a variable, and what it is inside them."""

    LOCAL = auto()
    GLOBAL = auto()
    #: A `__block` variable.
    SHARED = auto()
    #: Part of a local that is copied with it.
    PART = auto()
    #: A member of the object that a local holds.
    POINTEE = auto()
    #: A member of the managed `this`.
    MEMBER = auto()
    #: Only `[&]` captures it.
    FRAME = auto()
    UNCAPTURABLE = auto()


@dataclass(frozen=True)
class Variable:
    """Any lvalue without side effects."""

    text: str
    type: Type
    #: The name that a closure must capture to use it.
    root: str
    storage: Storage = Storage.LOCAL
    ownership: Ownership = Ownership.STRONG
    is_writable: bool = True
    #: It never changes and keeps its object alive, so it is safe beside any side effect.
    is_pinned: bool = False
    #: An object or a closure owns it, so storing anything but a fresh value in it could make a cycle.
    is_on_heap: bool = False
    #: Its address lasts as long as its scope.
    is_stable: bool = True
    #: False for a parameter that may hold a stack block, which a move would not copy to the heap.
    is_movable: bool = True


class Passing(Enum):
    VALUE = "{} {}"
    CONSUMED = "ARC_CONSUMED {} {}"
    CONST_REFERENCE = "{} const __strong &{}"
    REFERENCE = "{} __strong &{}"
    POINTER = "{} __strong *{}"
    OUT = "{} *{}"
    GENERIC_REFERENCE = "{} &{}"
    GENERIC_CONST_REFERENCE = "const {} &{}"


@dataclass(frozen=True)
class Parameter:
    type: Type
    passing: Passing = Passing.VALUE
    has_default: bool = False


@dataclass(frozen=True)
class Function:
    #: What stands before the arguments. `{}` is the template argument, where it is not deduced.
    callee: str
    result: Type
    parameters: tuple[Parameter, ...] = ()
    may_throw: bool = False
    template_parameter: Type | None = None
    is_local: bool = False


@dataclass(frozen=True)
class Want:
    """What the place of an expression asks of it."""

    type: Type
    #: The type itself, and not something that converts to it.
    exact: bool = False
    #: A reference to a strong variable can bind to it.
    bindable: bool = False
    #: It refers to no older object.
    fresh: bool = False
