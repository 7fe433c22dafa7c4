#!/usr/bin/env python3
"""Runs the linters over the project's own code: clang-format, clang-tidy, flake8, mypy and shellcheck."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Test inputs and golden files keep their odd layout on purpose.
DATA_FOLDERS = [ROOT / "test-inputs", ROOT / "expected"]


@dataclass
class Unit:
    """A folder's sources, or its tests. Most of clang-tidy's time goes into library headers, so they are checked as
    one translation unit, and the names private to them must differ."""

    sources: set[Path] = field(default_factory=set)
    flags: dict[str, None] = field(default_factory=dict)


def own_files(places: list[Path]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    listed = subprocess.check_output([*command, *(place.resolve() for place in places)], cwd=ROOT, text=True)
    files = [ROOT / name for name in listed.split("\0")]
    return [file for file in files if file.is_file() and not any(map(file.is_relative_to, DATA_FOLDERS))]


def written_in(language: str, suffix: str, files: list[Path]) -> list[Path]:
    def has_shebang(file: Path) -> bool:
        return re.match(rf"#!.*\b{language}", file.read_text("latin-1")) is not None

    return [file for file in files if file.suffix == suffix or (not file.suffix and has_shebang(file))]


def is_test(source: Path) -> bool:
    return source.stem.endswith("-test")


def units_of(build: Path) -> dict[tuple[Path, bool], Unit]:
    units: dict[tuple[Path, bool], Unit] = defaultdict(Unit)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        sources = [Path(entry["file"])]
        if sources[0].parent.name == "Unity":
            sources = [Path(name) for name in re.findall(r'#include "(.*)"', sources[0].read_text())]
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        for source in sources:
            unit = units[source.parent, is_test(source)]
            unit.sources.add(source)
            unit.flags |= dict.fromkeys(word for word in words if word.startswith(("-I", "-D", "-isystem", "-std=")))
    return units


def tidy_commands(build: Path, files: list[Path]) -> list[list[str | Path]]:
    """A header is checked through the sources beside it or, if there are none, through all of its top folder."""
    units = units_of(build)
    headers = [file for file in files if file.suffix == ".h"]
    folders = {header.parent for header in headers}
    tops = {ROOT / folder.relative_to(ROOT).parts[0] for folder in folders if (folder, False) not in units}
    shown = "|".join(re.escape(str(file)) for file in files)
    (build / "tidy").mkdir(exist_ok=True)
    commands: list[list[str | Path]] = []
    for (folder, are_tests), unit in sorted(units.items(), key=lambda item: -len(item[1].sources)):
        checks_headers = (folder in folders and not are_tests) or any(map(folder.is_relative_to, tops))
        sources = sorted(source for source in unit.sources if checks_headers or source in files)
        if not sources:
            continue
        joined = build / "tidy" / ("-".join(folder.relative_to(ROOT).parts) + ("-tests.cpp" if are_tests else ".cpp"))
        joined.write_text("".join(f'#include "{source}" // NOLINT\n' for source in sources))
        options = ["--quiet", f"--config-file={ROOT}/.clang-tidy", f"--header-filter=^({shown})$"]
        commands.append(["clang-tidy-19", *options, joined, "--", *unit.flags])
    return commands


def script_commands(build: Path, files: list[Path]) -> list[list[str | Path]]:
    python, shell = written_in("python", ".py", files), written_in("(ba)?sh", ".sh", files)
    commands: list[list[str | Path]] = [["flake8", *python]] if python else []
    commands += [["shellcheck", *shell]] if shell else []
    # Scripts in different folders may share a name. Tests need no annotations.
    typed = [file for file in python if not re.search(r"^test_|[-_]test$", file.stem)]
    for folder in sorted({file.parent for file in typed}):
        options = ["--strict", "--scripts-are-modules", f"--cache-dir={build}/mypy"]
        commands.append(["mypy", *options, *(file for file in typed if file.parent == folder)])
    return commands


def passes(command: list[str | Path]) -> bool:
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(f"{result.stdout}{command[0]} failed", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true", help="format the C++ files, and check nothing")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build folder")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("places", type=Path, nargs="*", metavar="FILE", help="files or folders (default: all)")
    options = parser.parse_args()

    files = own_files(options.places)
    if not files:
        parser.error("these name none of the project's source files")
    cxx = [file for file in files if file.suffix in (".cpp", ".h")]
    if options.format:
        return int(bool(cxx) and not passes(["clang-format-19", "-i", *cxx]))

    build = options.build.resolve()
    commands = script_commands(build, files)
    if cxx:
        commands = [["clang-format-19", "--dry-run", "--Werror", *cxx], *tidy_commands(build, cxx), *commands]
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(passes, commands))
    print(f"Linters: {results.count(True)} clean, {results.count(False)} with findings")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
