"""A generated program is text with two kinds of marks: twins, and spans that the reducer may replace."""

import re
from dataclasses import dataclass

TWIN = re.compile("«([^«»¦]*)¦([^«»¦]*)»")
SPAN_START = re.compile("⟦[^⟦⟧¶]*¶")


def twin(dialect: str, reference: str) -> str:
    """Text that is spelled differently in Objective-C++. Twins do not nest."""
    return f"«{dialect}¦{reference}»"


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
    """Indented source code."""
    plain = TWIN.sub(r"\2" if for_reference else r"\1", SPAN_START.sub("", text).replace("⟧", ""))
    lines, depth = [], 0
    for line in filter(None, map(str.strip, plain.split("\n"))):
        lines.append("  " * (depth - line.startswith("}")) + line + "\n")
        depth += line.count("{") - line.count("}")
    return "".join(lines)
