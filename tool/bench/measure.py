"""Builds and runs the benchmarks. Every figure is the median CPU time of interleaved runs."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
FLAGS = ["-std=c++20", "-O2", "-Wall", "-Wextra", "-pthread"]
CLANG = "clang++-19"
COMPILATIONS = 7

#: Nanoseconds for each `CASE/SIDE`.
Times = dict[str, float]


@dataclass(frozen=True)
class Cost:
    seconds: float
    kilobytes: float


@dataclass
class Bench:
    prefix: Path
    repetitions: int

    @property
    def work(self) -> Path:
        folder = self.prefix / "bench"
        folder.mkdir(exist_ok=True)
        return folder

    def compile_plain(self, compiler: str, name: str) -> Path:
        """The peers do not depend on the rewriter, so they are built again only when their sources change."""
        source, built = HERE / f"{name}.cpp", self.work / f"{name}-{compiler}.o"
        newest = max(path.stat().st_mtime for path in [source, *HERE.glob("*.h")])
        if not built.exists() or built.stat().st_mtime < newest:
            subprocess.run([compiler, *FLAGS, "-c", source, "-o", built], check=True)
        return built

    def build(self, compiler: str, name: str, dialect: Sequence[str], plain: Sequence[str], *flags: str) -> Path:
        print(f"building {name} with {compiler}", file=sys.stderr)
        program = self.work / f"{name}-{compiler}"
        inputs = [HERE / f"{each}.cpp" for each in dialect] + [self.compile_plain(compiler, each) for each in plain]
        inputs.append(self.compile_plain(compiler, "main"))
        command = [str(self.prefix / "bin/arc-c++"), *FLAGS, *flags, *map(str, inputs), "-lbenchmark", "-o", str(program)]
        subprocess.run(command, check=True, env=os.environ | {"ARC_CXX": compiler})
        return program

    def run(self, program: Path, is_threaded: bool) -> tuple[Times, dict[str, float]]:
        """Gives the times, and what each case computed."""
        print(f"running {program.name}{', threaded' * is_threaded}", file=sys.stderr)
        options = ["format=json", "min_time=0.003", f"repetitions={self.repetitions}", "enable_random_interleaving=true"]
        # A case with two threads would leave the process threaded.
        last = "--threaded" if is_threaded else "--benchmark_filter=-two-threads"
        command = [str(program), *(f"--benchmark_{option}" for option in options), last]
        times: dict[str, list[float]] = {}
        results: dict[str, float] = {}
        for run in json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["benchmarks"]:
            if run["run_type"] != "iteration":
                continue
            case, side = run["name"].split("/")[:2]
            times.setdefault(f"{case}/{side}", []).append(run["cpu_time"])
            if results.setdefault(case, run["result"]) != run["result"]:
                sys.exit(f"{run['name']} computes {run['result']}, but another side {results[case]}")
        return {name: median(each) for name, each in times.items()}, results

    def costs(self, *commands: Sequence[str]) -> list[Cost]:
        rounds = [[cost_of(command) for command in commands] for _ in range(COMPILATIONS)]
        return [Cost(median(one.seconds for one in runs), median(one.kilobytes for one in runs)) for runs in zip(*rounds)]

    def rewriter_costs(self, source: Path, *flags: str) -> list[Cost]:
        """The rewriter with -O, and Clang's front end as an editor runs it."""
        print(f"rewriting {source.name}", file=sys.stderr)
        shared = ["-std=c++20", "-w", *flags]
        output = str(self.work / "rewritten.cpp")
        editor = ["-fsyntax-only", "-fblocks", "-DARC_EDITOR", f"-I{self.prefix}/include"]
        return self.costs([str(self.prefix / "bin/arc-rewrite"), "-O", "-w", "-o", output, str(source), "--", *shared],
                          [CLANG, *editor, *shared, str(source)])

    def header_costs(self, compiler: str) -> list[Cost]:
        """<arc/arc.h> as the rewriter's output includes it, and <memory>."""
        common = [compiler, "-std=c++20", "-fsyntax-only", "-DARC_REWRITTEN", f"-I{self.prefix}/include", "-xc++"]
        return self.costs(*([*common, "-include", header, os.devnull] for header in ("arc/arc.h", "memory")))

    def retains(self, programs: int) -> dict[str, int]:
        print(f"counting the retains of {programs} generated programs", file=sys.stderr)
        command = [sys.executable, str(HERE.parent / "fuzz/fuzz.py"), "retains", "--count", str(programs),
                   "--prefix", str(self.prefix), "--work", str(self.prefix / "fuzz")]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        return {name: int(count) for count, name in re.findall(r"(\d+) retains  (.*)", printed)}


def cost_of(command: Sequence[str]) -> Cost:
    _, status, usage = os.wait4(os.posix_spawnp(command[0], list(command), os.environ), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
