"""Shrinks a program for as long as it fails in the same way."""

import re
from collections.abc import Callable
from dataclasses import replace

from generator.markup import Span, render, spans
from generator.program import Generated

#: How many candidates are built together.
WIDTH = 12
NAME = re.compile(r"\b(?:v|f|n|function|pointer|scenario|global|overloaded|Concept|Holder|Trait|MACRO)\d+\b")

Change = tuple[Span, str]


def apply(text: str, changes: list[Change]) -> str:
    for span, replacement in sorted(changes, key=lambda change: -change[0].start):
        text = text[:span.start] + replacement + text[span.end:]
    return text


def orphans_a_name(text: str, change: Change) -> bool:
    """Names are unique, and their first mention declares them."""
    span, replacement = change
    lost = set(NAME.findall(text, span.start, span.end)) - set(NAME.findall(text, 0, span.start))
    return not lost.isdisjoint(NAME.findall(replacement + text[span.end:]))


def changes_of(text: str) -> list[Change]:
    """The greatest savings first."""
    found = spans(text)
    changes = [(span, span.simplest) for span in found]
    changes += [
        (outer, text[inner.start:inner.end])
        for outer in found if outer.end - outer.start < 1500
        for inner in found if outer.start < inner.start < outer.end and inner.simplest == outer.simplest
    ]
    useful = [change for change in changes if not orphans_a_name(text, change)]
    return sorted(useful, key=lambda change: len(change[1]) - (change[0].end - change[0].start))


def overlaps(change: Change, others: list[Change]) -> bool:
    return any(change[0].start < span.end and span.start < change[0].end for span, _ in others)


def reduce(program: Generated, still_fail: Callable[[list[Generated]], list[bool]]) -> Generated:
    refused: set[tuple[str, str]] = set()

    def key(change: Change) -> tuple[str, str]:
        return program.marked_text[change[0].start:change[0].end], change[1]

    def survive(candidates: list[list[Change]]) -> list[bool]:
        return still_fail([replace(program, marked_text=apply(program.marked_text, each)) for each in candidates])

    while True:
        tried: list[Change] = []
        for change in changes_of(program.marked_text):
            is_new = key(change) not in refused and render(key(change)[0]) != render(change[1])
            if is_new and len(tried) < WIDTH and not overlaps(change, tried):
                tried.append(change)
        if not tried:
            return program
        results = survive([[change] for change in tried])
        refused.update(key(change) for change, result in zip(tried, results) if not result)
        good = [change for change, result in zip(tried, results) if result]
        if good:
            # Changes that are harmless alone are usually harmless together.
            sizes = sorted({len(good), (len(good) + 1) // 2} - {1}, reverse=True)
            size = next((size for size in sizes if survive([good[:size]])[0]), 1)
            program = replace(program, marked_text=apply(program.marked_text, good[:size]))
