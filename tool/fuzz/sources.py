"""The files of a batch of programs, and which program a compiler's message is about."""

import functools
import re
from collections.abc import Callable
from pathlib import Path

from generator.markup import File, render, text_of
from generator.program import Generated

HEADERS = {
    "algorithm": "reverse|fill|sort|unique|count|for_each", "array": "array", "deque": "deque",
    "functional": "function", "list": "list", "map": "map", "memory": "make_unique|make_shared", "optional": "optional",
    "set": "set", "thread": "thread", "tuple": "make_tuple|tie", "unordered_map": "unordered_map",
    "unordered_set": "unordered_set", "variant": "variant", "vector": "vector",
}


def with_includes(text: str) -> str:
    includes = "".join(f"#include <{name}>\n" for name, uses in HEADERS.items() if re.search(rf"std::({uses})\b", text))
    return f'#include "fuzz.h"\n{includes}{text}'


def files(programs: list[Generated], for_reference: bool = False) -> dict[str, str]:
    """main.cpp; and for the programs of several files, other.cpp and a header each."""
    sources = {File.MAIN: "", File.OTHER: ""}
    headers = {}
    for index, program in enumerate(programs):
        parts = {file: render(text_of(file, program.marked_text), for_reference) for file in File}
        wrapped = {file: f"namespace program{index} {{\n{part}}}\n" for file, part in parts.items() if part}
        include = ""
        if File.HEADER in wrapped:
            headers[f"program{index}.h"] = "#pragma once\n" + with_includes(wrapped[File.HEADER])
            include = f'#include "program{index}.h"\n'
        for file in sources:
            sources[file] += include + wrapped[file] if file in wrapped else ""
    table = ", ".join(f"program{index}::run" for index in range(len(programs)))
    sources[File.MAIN] += f"void (*const programs[])() = {{{table}}};\nvoid releaseAnchor() {{ anchor = nullptr; }}\n"
    return headers | {f"{file.value}.cpp": with_includes(text) for file, text in sources.items() if text}


def write(folder: Path, programs: list[Generated], for_reference: bool = False) -> list[Path]:
    """Gives the sources."""
    folder.mkdir(parents=True)
    for name, text in files(programs, for_reference).items():
        (folder / name).write_text(text)
    return sorted(folder.glob("*.cpp"))


def blame(folder: Path, messages: str, counts: Callable[[str], bool]) -> dict[int, str]:
    """The first message that `counts` for each program. The lines around it say which instantiation caused it."""

    @functools.cache
    def owned_lines(path: str) -> list[tuple[int | None, str]]:
        lines, owner = [], None
        for line in Path(path).read_text().split("\n"):
            start = re.match(r"namespace program(\d+) ", line)
            owner = int(start[1]) if start else owner
            lines.append((owner, line))
        return lines

    def place_of(message: str) -> tuple[int, str] | None:
        """The program, and the code around the column."""
        found = re.match(rf"({re.escape(str(folder))}/[^:]+):(\d+):(\d+):", message)
        if not found:
            return None
        (owner, code), column = owned_lines(found[1])[int(found[2]) - 1], int(found[3])
        return None if owner is None else (owner, code[max(column - 100, 0):column + 100].strip())

    blamed: dict[int, str] = {}
    context, unplaced = None, None
    for line in messages.split("\n"):
        place = place_of(line)
        if re.search(r": (error|warning): ", line):
            unplaced = line.split(": ", 1)[1] if counts(line) else None
            place = place or context
        elif "required from" in line:
            context = place
            continue
        if unplaced and place:
            blamed.setdefault(place[0], f"{unplaced}\n    {place[1]}")
            unplaced = None
    return blamed
