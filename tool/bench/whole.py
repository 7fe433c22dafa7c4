"""Builds and runs whole programs twice: on shared_ptr or counted by hand, and in the dialect."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measure import HERE, Bench, Cost, cost_of

SOURCES = HERE / "whole"
EXAMPLES = HERE.parents[1] / "test-inputs/counted/examples"
FLAGS = ["-std=c++17", "-O2", "-DNDEBUG", "-w", "-pthread"]


@dataclass
class Side:
    is_dialect: bool
    source: Path
    flags: Sequence[str] = ()

    def build(self, bench: Bench, compiler: str) -> Path:
        print(f"building {self.source.name} with {compiler}", file=sys.stderr)
        program = bench.work / f"{self.source.stem}-{'arc' if self.is_dialect else 'shared'}-{compiler}"
        driver = str(bench.prefix / "bin/arc-c++") if self.is_dialect else compiler
        subprocess.run([driver, *FLAGS, self.source, HERE / "threading.cpp", *self.flags, "-o", program], check=True,
                       env=os.environ | {"ARC_CXX": compiler})
        return program


def weak_parents() -> tuple[Side, Side]:
    return Side(True, SOURCES / "weak-parents.cpp"), Side(False, SOURCES / "weak-parents.cpp", ["-DPEER"])


def library_user(bench: Bench, package: str, flags: Sequence[str], sources: str) -> tuple[Side, Side]:
    """One file holds our driver and the library's `sources`. The dialect's side is what arc-migrate makes of both."""
    fetch = [sys.executable, str(HERE.parent / "dev/debian_sources.py"), package, str(bench.prefix / "migrated")]
    original = subprocess.check_output(fetch, text=True).splitlines()[-1]
    sides = []
    for is_dialect in (True, False):
        folder = bench.work / f"{package}-{'converted' if is_dialect else 'original'}"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(original, folder, symlinks=True)
        includes = "".join(f'#include "{each}"\n' for each in sorted(folder.glob(sources))) if sources else ""
        source = folder / f"{package}.cpp"
        source.write_text((SOURCES / source.name).read_text() + includes)
        sides.append(Side(is_dialect, source, [f"-I{folder}/include", *flags]))
    ours, theirs = sides
    command = [str(bench.prefix / "bin/arc-migrate"), str(ours.source), "--", "-std=c++17", *ours.flags]
    if not subprocess.check_output(command, text=True).startswith("Converted"):
        sys.exit(f"arc-migrate converts nothing of {package}")
    return ours, theirs


def counted_example(name: str, package: str) -> tuple[Side, Side]:
    """An example of a counted library, which pkg-config knows as `package`, and its twin."""
    flags = ["-std=c++20", *subprocess.check_output(["pkg-config", "--cflags", "--libs", package], text=True).split()]
    return Side(True, EXAMPLES / f"{name}.cpp", flags), Side(False, EXAMPLES / f"Inputs/{name}-by-hand.cpp", flags)


def ratios(bench: Bench, ours: Path, theirs: Path, environment: Mapping[str, str],
           arguments: Sequence[str] = ()) -> tuple[float, float]:
    """Of processor time and of peak memory."""
    commands = [[str(program), *arguments] for program in (ours, theirs)]
    if len({subprocess.check_output(command, env=environment) for command in commands}) > 1:
        sys.exit(f"{ours.name} and {theirs.name} print different things")
    rounds: list[list[Cost]] = []
    # A run may take seconds. The short ones are the noisy ones, and get more rounds.
    while len(rounds) <= bench.rounds // 5 or sum(our.seconds for our, _ in rounds) < bench.rounds / 3:
        rounds.append([cost_of(command, environment) for command in commands])
    return (median(our.seconds / their.seconds for our, their in rounds),
            median(our.kilobytes / their.kilobytes for our, their in rounds))
