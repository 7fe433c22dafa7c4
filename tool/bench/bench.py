"""Prints tables of ratios, each between two things measured in the same run. A `!` marks a missed target."""

import argparse
import os
import statistics
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from builds import build_figures
from measure import CLANG, HERE, Bench, Run, Times, environment_for
from whole import SOURCES, Side, counted_example, library_user, ratios, weak_parents

COMPILERS = ["g++", CLANG]
WORKLOADS = {
    "trees": "Binary trees", "walks": "List and tree walks", "scene": "Scene graph", "observers": "Weak observers",
    "closures": "Queue of closures",
}
OPERATIONS = {
    "copy": "Retain + release", "create": "Create + destroy", "getter": "+0 getter", "weak-read": "Weak read",
    "closure": "Closure: make, keep, drop", "list-walk": "List walk",
}
PEERS = {"shared": "`shared_ptr`", "intrusive": "`intrusive_ptr`", "floor": "no counting"}
#: The most that a ratio may be, never-threaded and threaded.
TARGETS = {f"{case}/shared": (0.8, 0.8) for case in WORKLOADS} | {
    "observers/shared": (0.8, 1.1), "copy/shared": (0.3, 1.05), "weak-read/shared": (0.5, 1.3),
    "walks/floor": (1.1, 1.1), "list-walk/floor": (1.1, 1.1),
}


@dataclass
class Row:
    """Its figures are for each compiler, never-threaded and then threaded, or by the wall clock and then the CPU's."""

    name: str
    figures: Sequence[float | None]
    most: tuple[float, float] | None = None
    least: float | None = None
    with_mimalloc: Sequence[float] = ()  #: The same figures, with mimalloc under both sides.

    def cells(self) -> list[str]:
        target = f"≥ {self.least:g}" if self.least else ""
        if self.most:
            target = "≤ " + " / ".join(f"{limit:g}" for limit in dict.fromkeys(self.most))
        shown = [self.cell(figure, index % 2) for index, figure in enumerate(self.figures)]
        for index, figure in enumerate(self.with_mimalloc):
            shown[index] += f" ({figure:.2f})"
        return [self.name, target, *shown, *[""] * (2 * len(COMPILERS) - len(shown))]

    def cell(self, figure: float | None, is_threaded: int) -> str:
        if figure is None:
            return ""
        is_missed = bool(self.most and round(figure, 2) > self.most[is_threaded] or self.least and figure < self.least)
        return (f"{figure:.2f}" if abs(figure) < 10 else f"{figure:.0f}") + " !" * is_missed


def program_rows(bench: Bench) -> Iterator[Row]:
    parts = ["workloads", "operations"]
    programs = [bench.build(each, "programs", parts, [f"peer-{part}" for part in parts]) for each in COMPILERS]
    runs = [bench.run(program, is_threaded) for program in programs for is_threaded in (False, True)]
    mimalloc_runs = [bench.run(program, is_threaded, True) for program in programs for is_threaded in (False, True)]

    def row(name: str, figure: Callable[[Times], float], most: tuple[float, float] | None = None) -> Row:
        return Row(name, [run.median(figure) for run in runs], most,
                   with_mimalloc=[run.median(figure) for run in mimalloc_runs if name.count("/ `shared_ptr`")])

    def ratio(case: str, peer: str, side: str = "arc") -> Callable[[Times], float]:
        return lambda times: times[f"{case}/{side}"] / times[f"{case}/{peer}"]

    yield row("**Five workloads / `shared_ptr`, geometric mean**",
              lambda times: statistics.geometric_mean(ratio(case, "shared")(times) for case in WORKLOADS), (0.35, 0.35))
    for peer, peer_name in PEERS.items():
        for case, name in (WORKLOADS | OPERATIONS).items():
            # A single operation that counts nothing does nothing.
            has_floor = case in WORKLOADS or case in ("create", "list-walk")
            if f"{case}/{peer}" in runs[0].rounds[0] and (peer != "floor" or has_floor):
                yield row(f"{name} / {peer_name}", ratio(case, peer), TARGETS.get(f"{case}/{peer}"))
    yield row("Scene graph / `shared_ptr` with `const &` getters", ratio("scene", "shared-by-reference"))
    two_threads = ratio("weak-read", "arc", side="two-threads")
    yield Row("Weak reads on two threads / on one",
              [run.median(two_threads) if index % 2 else None for index, run in enumerate(runs)], (1.3, 1.3))
    yield Row("Object header, bytes", [run.results["header"] for run in runs], (16, 16))


def whole_rows(bench: Bench) -> Iterator[Row]:
    external_fmt = ["-DSPDLOG_FMT_EXTERNAL", "-DFMT_HEADER_ONLY"]
    programs = {"Weak parents": (weak_parents(), 0.7, 1.0),
                "yaml-cpp": (library_user(bench, "yaml-cpp", [], "src/*.cpp"), 1.05, 1.05),
                "spdlog": (library_user(bench, "spdlog", external_fmt, ""), 1.05, 1.05)}
    for name, ((ours, theirs), *limits) in programs.items():
        built = [(ours.build(bench, each), theirs.build(bench, each)) for each in COMPILERS]
        plain, mimalloc = ([ratios(bench, *pair, environment_for(is_threaded, has_mimalloc))
                            for pair in built for is_threaded in (False, True)] for has_mimalloc in (False, True))
        for index, what in enumerate(["time", "peak memory"]):
            yield Row(f"{name} / `shared_ptr`, {what}", [each[index] for each in plain], (limits[index], limits[index]),
                      with_mimalloc=[each[index] for each in mimalloc])
    watched = [Side(True, SOURCES / "watched.cpp").build(bench, each) for each in COMPILERS]
    yield Row("Memory held after ten million watched objects / peak",
              [float(subprocess.check_output([program], env=environment_for(is_threaded, False)))
               for program in watched for is_threaded in (False, True)], (0.1, 0.1))


def library_rows(bench: Bench) -> Iterator[Row]:
    # Each does as many rounds as take about half a second.
    examples = {"GIO": ("gio", "gio-2.0", 5500), "cairo": ("cairo", "cairo", 4500),
                "OpenSceneGraph": ("osg", "openscenegraph-osg", 13000)}
    for title, (name, package, rounds) in examples.items():
        ours, theirs = counted_example(name, package)
        built = [(ours.build(bench, each), theirs.build(bench, each)) for each in COMPILERS]
        yield Row(f"{title} example / counted by hand",
                  [ratios(bench, *pair, environment_for(is_threaded, False), [str(rounds)])[0]
                   for pair in built for is_threaded in (False, True)], (1.05, 1.05))


def exception_rows(bench: Bench) -> Iterator[Row]:
    models = {"zero-cost": (), "sjlj": ("--arc-exceptions=sjlj", "-fno-exceptions")}
    runs: dict[str, list[Run]] = {}
    for model, flags in models.items():
        programs = [bench.build(each, model, ["exceptions"], [], *flags) for each in COMPILERS]
        runs[model] = [bench.run(program, is_threaded) for program in programs for is_threaded in (False, True)]
        entries = [run.median(lambda times: times["call/in-try"] - times["call/alone"]) for run in runs[model]]
        yield Row(f"Entering a try, {model}, ns", entries, (1, 1) if model == "zero-cost" else None)
    for case, frames in {"throw-1/arc": "1 frame", "throw-10/arc": "10 frames"}.items():
        throws = {model: [run.median(itemgetter(case)) for run in runs[model]] for model in models}
        for model in models:
            yield Row(f"Throw through {frames}, {model}, ns", throws[model])
        yield Row(f"Throw through {frames}, zero-cost / sjlj",
                  [slow / fast for slow, fast in zip(*throws.values())], least=20)


def tool_rows(bench: Bench) -> Iterator[Row]:
    example = HERE.parents[1] / "docs/example"
    large = bench.work / "large.cpp"
    text = (HERE / "workloads.cpp").read_text()
    head, body = text[:text.index("// Binary trees")], text[text.index("// Binary trees"):]
    large.write_text(head + "".join(f"namespace copy{index} {{\n{body}}}\n" for index in range(25)))
    sources = {"the example's main.cpp": (example / "src/main.cpp", example / "include"),
               f"{large.read_text().count(chr(10)):,} lines": (large, HERE)}
    for name, (source, include) in sources.items():
        ours, theirs = bench.rewriter_costs(source, f"-I{include}")
        ratios = {"time": ours.seconds / theirs.seconds, "memory": ours.kilobytes / theirs.kilobytes}
        for what, figure in ratios.items():
            yield Row(f"`arc-rewrite -O` / `-fsyntax-only`, {name}, {what}", [None, None, figure], (1.2, 1.2))
    figures: list[float | None] = []
    for compiler in COMPILERS:
        ours, theirs = bench.header_costs(compiler)
        figures += [ours.seconds / theirs.seconds, None]
    yield Row("Compiling `<arc/arc.h>` / `<memory>`", figures, (1, 1))


def retain_rows(bench: Bench) -> Iterator[Row]:
    counts = bench.retains(100)
    for name, most in {"clang -fobjc-arc -O0": None, "clang -fobjc-arc -O2": (0.9, 0.9), "arc-rewrite": None}.items():
        yield Row(f"Retains with `-O` / `{name}`", [None, None, counts["arc-rewrite -O"] / counts[name]], most)


PARTS = {"programs": program_rows, "whole": whole_rows, "libraries": library_rows, "exceptions": exception_rows,
         "tools": tool_rows, "retains": retain_rows}


def build_rows(bench: Bench, jobs: int, rounds: int) -> list[Row]:
    return [Row(name, figures, (1.4, 1.4) if "cold" in name or "warm" in name else None)
            for name, figures in build_figures(bench.prefix, COMPILERS, jobs, rounds).items()]


def print_table(rows: list[Row], kinds: tuple[str, str]) -> None:
    heading = ["", "Target", *(compiler + kind for compiler in COMPILERS for kind in kinds)]
    table = [heading, *(row.cells() for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table)]
    table.insert(1, ["-" * width for width in widths])
    for cells in table:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths)) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "builds"], default=[*PARTS, "builds"],
                        help="just these parts")
    parser.add_argument("--rounds", type=int, default=31, metavar="N", help="runs of each case (default: 31)")
    parser.add_argument("--builds", type=int, default=1, metavar="N", help="runs of each build (default: 1)")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), metavar="N",
                        help="files that a build compiles at once (default: one for each core)")
    parser.add_argument("--prefix", type=Path, default=HERE.parents[1] / "build",
                        help="holds bin/, include/ and lib/ (default: build)")
    options = parser.parse_args()
    if min(options.rounds, options.builds, options.jobs) < 1:
        parser.error("--rounds, --builds and --jobs must be at least 1")
    if not (options.prefix / "bin/arc-c++").exists():
        parser.error(f"{options.prefix}/bin/arc-c++ is missing; ./dev build makes it")
    bench = Bench(options.prefix.resolve(), options.rounds)
    # The user's cache is left alone, and only the builds measure what one gains.
    os.environ["ARC_CACHE_DIR"] = "off"
    if rows := [row for part in options.only if part in PARTS for row in PARTS[part](bench)]:
        print_table(rows, ("", ", threaded"))
        print()
    if "builds" in options.only:
        print_table(build_rows(bench, options.jobs, options.builds), (", wall", ", CPU"))


if __name__ == "__main__":
    main()
