"""Throwing, handlers and finally."""

from dataclasses import replace

from .context import Context, statement
from .declarations import declare
from .model import ID, PROBE


@statement(3, "unwinding", calm=True)
def throw_value(c: Context) -> str | None:
    return f"if (rarely()) throw {c.pick(['Error()', '1'])};" if c.may_throw else None


@statement(6, "thrown-objects", calm=True)
def throw_object(c: Context) -> str | None:
    if not c.may_throw:
        return None
    type = c.object_type()
    # A null pointer has no object for the exception to own.
    value = type.fresh.format(c.site())
    if c.chance(0.5):
        return f"if (rarely()) {c.pick(['throw', '@throw'])} {value};"
    name = c.name("v")
    return f"if ({type.spelling} {name} = {c.value(type)}; {name} && rarely()) throw {name};"


@statement(6, calm=True)
def rethrow(c: Context) -> str | None:
    return "if (flip()) throw;" if c.in_handler and c.may_throw else None


def handler(c: Context, caught: str, at: str = "") -> str:
    inner = replace(c.inner(), in_handler=True)
    type = {"id": ID, "Probe *": PROBE}.get(caught)
    if type and c.chance(0.8):
        caught += " " + declare(inner, type, pinned=c.chance(0.5))
    return f" {at}catch ({caught}) {c.braces(inner.statements(1, 2))}"


def handlers(c: Context, at: str = "") -> str:
    """At least one. Where nothing may escape, the last catches everything."""
    kinds = ["Probe *", "id"] if c.has("thrown-objects") else ["const Error &", "int"]
    caught = [kind for kind in kinds if c.chance(0.4)]
    if not caught or not c.may_throw or c.chance(0.3):
        caught.append("...")
    return "".join(handler(c, kind, at) for kind in caught)


def try_body(c: Context) -> str:
    return c.braces(replace(c.inner(), may_throw=True).statements(2, 4))


@statement(4, "unwinding", nests=True)
def try_catch(c: Context) -> str:
    return f"try {try_body(c)}{handlers(c)}"


@statement(12, "thrown-objects", nests=True)
def try_finally(c: Context) -> str:
    at = c.pick(["", "", "@"])
    has_finally = c.has("finally") and c.chance(0.7)
    text = f"{at}try {try_body(c)}"
    if not has_finally or not c.may_throw or c.chance(0.6):
        text += handlers(c, at)
    if has_finally:
        text += f" {at or '__'}finally {replace(c, in_handler=False).compound()}"
    return text
