"""Times clean builds of a project through arc-c++, against compiling the text that arc-rewrite makes of it."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measure import HERE

FLAGS = ["-std=c++20", "-O2", "-pthread"]
#: Each copy of `project/` is a library with a macro of its own. Its sources begin with these headers, so that the
#: lists of includes differ.
COPIES: dict[str, list[str]] = {
    "north": [], "east": ["cstdio"], "south": ["cassert", "utility"], "west": ["memory"],
    "upper": ["cstdint", "array"], "lower": ["unistd.h", "cstring"],
}
SUMMARIES = ["searchSummary", "editSummary", "savedAndLoaded", "planSummary", "workSummary"]
#: In this order, since the cold build is what warms the cache.
CACHES = ["no", "cold", "warm"]


@dataclass(frozen=True)
class Seconds:
    wall: float
    cpu: float


def write_project(folder: Path) -> list[Path]:
    """Returns the sources, relative to the folder."""
    for copy, headers in COPIES.items():
        (folder / copy).mkdir(parents=True)
        for file in (HERE / "project").iterdir():
            includes = "".join(f"#include <{header}>\n" for header in headers if file.suffix == ".cpp")
            (folder / copy / file.name).write_text(includes + file.read_text().replace("tracker", copy))
    lines = [*(f'#include "{copy}/model.h"' for copy in COPIES), "#include <iostream>", "int main() {"]
    for copy in COPIES:
        lines.append(f"  {copy}::Ticket *{copy}Root = {copy}::newSampleTree(40);")
        lines += [f"  std::cout << {copy}::{summary}({copy}Root) << '\\n';" for summary in SUMMARIES]
    (folder / "main.cpp").write_text("\n".join([*lines, "}\n"]))
    return sorted(source.relative_to(folder) for source in folder.rglob("*.cpp"))


def flags_of(source: Path) -> list[str]:
    return [*FLAGS, f"-DBUILDING_{source.parent.name.upper()}"]


class Project:
    def __init__(self, prefix: Path, jobs: int) -> None:
        self.prefix, self.jobs, self.work = prefix, jobs, prefix / "bench/builds"
        shutil.rmtree(self.work, ignore_errors=True)
        original = self.work / "original"
        self.sources = write_project(original)
        entries = [{"directory": str(original), "file": str(source),
                    "arguments": ["c++", *flags_of(source), "-c", str(source)]} for source in self.sources]
        (original / "compile_commands.json").write_text(json.dumps(entries))
        subprocess.run([prefix / "bin/arc-rewrite", "-O", "-p", ".", "--out-dir", "../rewritten", f"-j{jobs}"],
                       cwd=original, env=os.environ | {"ARC_CACHE_DIR": str(self.work / "cache")}, check=True)

    def build(self, tree: str, command: Sequence[str], libraries: Sequence[str] = (), **variables: str) -> Seconds:
        """Compiles and links. Both trees must give programs that print the same."""
        def run(*words: str) -> None:
            subprocess.run([*command, *words], cwd=self.work / tree, env=os.environ | variables, check=True)

        before, started = os.times(), time.monotonic()
        with ThreadPoolExecutor(self.jobs) as pool:
            list(pool.map(lambda source: run(*flags_of(source), "-c", str(source), "-o", f"{source}.o"), self.sources))
        run(*FLAGS, *(f"{source}.o" for source in self.sources), *libraries, "-o", "program")
        after, ended = os.times(), time.monotonic()
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        if tree == "original" and self.output_of(tree) != self.output_of("rewritten"):
            sys.exit("the program that arc-c++ built prints something else than the rewritten one")
        return Seconds(ended - started, cpu)

    def output_of(self, tree: str) -> bytes:
        return subprocess.check_output([self.work / tree / "program"])

    def round(self, compiler: str) -> tuple[Seconds, dict[str, Seconds]]:
        """The compiler's time alone, and that of arc-c++ for each state of the cache."""
        library = self.prefix / "lib"
        alone = self.build("rewritten", [compiler, "-isystem", str(self.prefix / "include")],
                           [f"-L{library}", "-larc-runtime", f"-Wl,-rpath,{library}"])
        shutil.rmtree(self.work / "cache", ignore_errors=True)
        return alone, {cache: self.build("original", [str(self.prefix / "bin/arc-c++")], ARC_CXX=compiler,
                                         ARC_CACHE_DIR="off" if cache == "no" else str(self.work / "cache"))
                       for cache in CACHES}


def build_figures(prefix: Path, compilers: Sequence[str], jobs: int, rounds: int) -> dict[str, list[float]]:
    """Each row has the wall and the CPU figure of each compiler."""
    project = Project(prefix, jobs)
    rows: dict[str, list[float]] = {}
    for compiler in compilers:
        print(f"building {len(project.sources)} files with {compiler}, {jobs} at a time", file=sys.stderr)
        results = [project.round(compiler) for _ in range(rounds)]
        for clock in ("wall", "cpu"):
            rows.setdefault("The compiler alone, s", []).append(median(getattr(alone, clock) for alone, _ in results))
            for cache in CACHES:
                rows.setdefault(f"`arc-c++` / that, {cache} cache", []).append(
                    median(getattr(ours[cache], clock) / getattr(alone, clock) for alone, ours in results))
    return rows
