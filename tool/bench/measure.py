"""Builds and runs the benchmarks. Times are CPU times."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from ctypes.util import find_library
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
FLAGS = ["-std=c++20", "-O2", "-Wall", "-Wextra", "-pthread"]
CLANG = "clang++-19"
COMPILATIONS = 11

#: Nanoseconds for each `CASE/SIDE`.
Times = dict[str, float]


@dataclass
class Run:
    rounds: list[Times]
    results: dict[str, float]  #: What each case computed.

    def median(self, figure: Callable[[Times], float]) -> float:
        return median(map(figure, self.rounds))


@dataclass(frozen=True)
class Cost:
    seconds: float
    kilobytes: int


@dataclass
class Bench:
    prefix: Path
    rounds: int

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
        inputs.append(self.compile_plain(compiler, "threading"))
        command = [str(self.prefix / "bin/arc-c++"), *FLAGS, *flags, *map(str, inputs)]
        subprocess.run([*command, "-lbenchmark_main", "-lbenchmark", "-o", str(program)], check=True,
                       env=os.environ | {"ARC_CXX": compiler})
        return program

    def run(self, program: Path, is_threaded: bool, has_mimalloc: bool = False) -> Run:
        """Each case has a process of its own in each round, so that its sides meet the same heap and the same load."""
        print(f"running {program.name}{', threaded' * is_threaded}{', mimalloc' * has_mimalloc}", file=sys.stderr)
        environment = environment_for(is_threaded, has_mimalloc)
        command = [str(program)]
        names = subprocess.check_output([*command, "--benchmark_list_tests"], text=True).split()
        # A case with two threads would leave the process threaded.
        names = [name for name in names if is_threaded or "two-threads" not in name]
        command += ["--benchmark_format=json", "--benchmark_min_time=0.003", "--benchmark_enable_random_interleaving"]
        run = Run([{} for _ in range(self.rounds)], {})
        for times, case in product(run.rounds, dict.fromkeys(name.split("/")[0] for name in names)):
            sides = "|".join(name for name in names if name.startswith(f"{case}/"))
            printed = subprocess.check_output([*command, f"--benchmark_filter=^({sides})$"], env=environment)
            for side in json.loads(printed)["benchmarks"]:
                times["/".join(side["name"].split("/")[:2])] = side["cpu_time"]
                if run.results.setdefault(case, side["result"]) != side["result"]:
                    sys.exit(f"{side['name']} computes {side['result']}, but another side {run.results[case]}")
        return run

    def costs(self, *commands: Sequence[str]) -> list[Cost]:
        rounds = [[cost_of(command) for command in commands] for _ in range(COMPILATIONS)]
        return [Cost(min(one.seconds for one in runs), min(one.kilobytes for one in runs)) for runs in zip(*rounds)]

    def rewriter_costs(self, source: Path, *flags: str) -> list[Cost]:
        """The rewriter with -O, and Clang's front end as an editor runs it."""
        print(f"rewriting {source.name}", file=sys.stderr)
        shared = ["-std=c++20", "-w", *flags]
        output = str(self.work / "rewritten.cpp")
        editor = ["-fsyntax-only", "-fblocks", "-DARC_EDITOR", f"-I{self.prefix}/include"]
        rewriter = [str(self.prefix / "bin/arc-rewrite"), "-O", "-w", "--no-verify"]
        return self.costs([*rewriter, "-o", output, str(source), "--", *shared],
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


def environment_for(is_threaded: bool, has_mimalloc: bool) -> dict[str, str]:
    if has_mimalloc and not find_library("mimalloc"):
        sys.exit("mimalloc is not installed")
    return {**os.environ, **({"ARC_BENCH_THREADED": "1"} if is_threaded else {}),
            **({"LD_PRELOAD": str(find_library("mimalloc"))} if has_mimalloc else {})}


def cost_of(command: Sequence[str], environment: Mapping[str, str] = os.environ) -> Cost:
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(os.posix_spawnp(command[0], list(command), environment, file_actions=silence), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
