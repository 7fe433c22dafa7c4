"""A generated program is text with three kinds of marks: twins, parts for other files, and spans to reduce."""

import re
from dataclasses import dataclass
from enum import Enum

TWIN = re.compile("«([^«»¦]*)¦([^«»¦]*)»")
SPAN_START = re.compile("⟦[^⟦⟧¶]*¶")
PART = re.compile("⟪([A-Z]+)‖([^⟪⟫]*)⟫")


class File(Enum):
    MAIN = "main"
    #: A second source, which is linked with the first.
    OTHER = "other"
    #: Both sources include it.
    HEADER = "header"


def twin(dialect: str, reference: str) -> str:
    """Text that is spelled differently in Objective-C++. Twins do not nest."""
    return f"«{dialect}¦{reference}»"


def in_file(file: File, text: str) -> str:
    """Text outside all parts belongs to the main file. Parts do not nest."""
    return f"⟪{file.name}‖{text}⟫"


def text_of(file: File, text: str) -> str:
    """The parts of one file, in order. Spans may reach over several files, so they are dropped."""
    plain = without_spans(text)
    if file is File.MAIN:
        return PART.sub(lambda part: part[2] * (part[1] == file.name), plain)
    return "".join(part for name, part in PART.findall(plain) if name == file.name)


def without_spans(text: str) -> str:
    return SPAN_START.sub("", text).replace("⟧", "")


def reducible(text: str, simplest: str = "") -> str:
    """The reducer may put `simplest` in place of `text`, or a span inside it that has the same `simplest`."""
    return f"⟦{simplest}¶{text}⟧"


def one_line(text: str) -> str:
    return text.replace("\n", " ").strip()


def without_parentheses(expression: str, may_be_comma: bool = False) -> str:
    """Takes the outer pair off a reducible expression, for a place that needs none."""
    found = re.fullmatch(r"(⟦[^⟦⟧¶]*¶)\((?!\{)(.*)\)⟧", expression, re.S)
    for for_reference in (False, True) if found else ():
        depth = 0
        for character in render(expression, for_reference).strip()[1:-1]:
            depth += (character in "([{") - (character in ")]}")
            if depth < 0 or (depth == 0 and character == "," and not may_be_comma):
                return expression
    return f"{found[1]}{found[2]}⟧" if found else expression


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    simplest: str


def spans(text: str) -> list[Span]:
    """Each span comes before those inside it."""
    found, starts = [], []
    for mark in re.finditer("[⟦⟧]", text):
        if mark[0] == "⟦":
            starts.append(mark.start())
        else:
            start = starts.pop()
            found.append(Span(start, mark.end(), text[start + 1:text.index("¶", start)]))
    return sorted(found, key=lambda span: span.start)


def render(text: str, for_reference: bool = False) -> str:
    """Indented source code, of all files together."""
    plain = TWIN.sub(r"\2" if for_reference else r"\1", PART.sub(r"\2", without_spans(text)))
    lines, depth = [], 0
    for line in filter(None, map(str.strip, plain.split("\n"))):
        lines.append("  " * (depth - line.startswith("}")) + line + "\n")
        depth += line.count("{") - line.count("}")
    return "".join(lines)
