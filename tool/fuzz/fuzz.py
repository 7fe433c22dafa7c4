"""Tests the rewriter on random programs.

compare      Clang's ARC, and the rewriter with and without -O, must print the same.
survey       The same, but each program is built in only one way of four: by g++ or clang++, with or without -O.
exceptions   With thrown objects and finally, every object dies once, and both exception models print the same.
reference    Checks the generator: under Clang's ARC alone, programs are repeatable and clean under ASan.
mutate       Takes one kind of runtime call out of the output, which must be noticed.
retains      Counts the retains that run, beside those of clang -fobjc-arc.
print        Prints the programs.
"""

import argparse
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from builds import CLANG, SANITIZE, Build, Builder, Outcome
from generator.markup import render
from generator.program import FEATURES, NEEDS_UNWINDING, WITHOUT_TWIN, Generated, generate
from mutations import MUTATIONS, mutation
from reduce import reduce
from sources import files, write
from verdicts import Finding, judge

T = TypeVar("T")

REFERENCE = Build("reference", CLANG, rewriter_flags=None)
PLAIN = Build("plain", "g++")
OPTIMIZED = Build("optimized", CLANG, rewriter_flags=("-O",), uses_out_dir=True)
SJLJ = Build("sjlj", "g++", ("-fno-exceptions",), ("--exceptions=sjlj",))
SJLJ_OPTIMIZED = Build("sjlj-optimized", CLANG, ("-fno-exceptions", "-O2"), ("--exceptions=sjlj", "-O"))
#: A seed's remainder says which of these it gets.
SURVEY = [
    Build("g++", "g++"),
    Build("g++-optimized", "g++", rewriter_flags=("-O",), uses_out_dir=True),
    Build("clang++", CLANG, uses_out_dir=True),
    Build("clang++-optimized", CLANG, rewriter_flags=("-O",)),
]
#: The first of each is the standard for the others.
COMPARISONS = {
    "compare": [REFERENCE, PLAIN, OPTIMIZED],
    "exceptions": [PLAIN, OPTIMIZED, SJLJ, SJLJ_OPTIMIZED],
    "reference": [REFERENCE, replace(REFERENCE, name="sanitized reference", flags=SANITIZE)],
}


@dataclass
class Run:
    options: argparse.Namespace
    builder: Builder
    programs: list[Generated]

    def in_batches(self, work: Callable[[list[Generated]], list[T]]) -> Iterator[T]:
        size = min(self.options.batch, -(-len(self.programs) // self.options.jobs))
        batches = [self.programs[start:start + size] for start in range(0, len(self.programs), size)]
        with ThreadPoolExecutor(self.options.jobs) as pool:
            for results in pool.map(work, batches):
                yield from results


def save(run: Run, program: Generated, suffix: str) -> Path:
    """Writes the program into a folder of its own, with its twin."""
    folder: Path = run.options.work / "failures" / f"{run.options.mode}-{program.seed}{suffix}"
    shutil.rmtree(folder, ignore_errors=True)
    write(folder, [program])
    if run.options.mode != "exceptions":
        write(folder / "twin", [program], for_reference=True)
    return folder


def reduced(run: Run, program: Generated, finding: Finding) -> Generated:
    builds = list(dict.fromkeys([finding.standard, finding.build]))

    def still_fail(candidates: list[Generated]) -> list[bool]:
        findings = judge(run.builder, builds, candidates)
        return [found is not None and (found.build, found.kind) == (finding.build, finding.kind) for found in findings]

    return reduce(program, still_fail)


def failures_of(run: Run, builds: list[Build]) -> list[tuple[Generated, Finding]]:
    if run.options.clang:
        builds = [replace(build, compiler=CLANG) for build in builds]
    if run.options.sanitize:
        builds = [build if build == REFERENCE else replace(build, flags=build.flags + SANITIZE) for build in builds]
    failures = []
    for program, finding in zip(run.programs, run.in_batches(lambda batch: judge(run.builder, builds, batch))):
        if finding:
            failures.append((program, finding))
            print(f"{save(run, program, '')}: {finding.build.name}: {finding.message}", flush=True)
    return failures


def conclude(run: Run, builds: list[Build], failures: list[tuple[Generated, Finding]]) -> bool:
    for program, finding in failures[:run.options.reduce]:
        print(f"reduced to {save(run, reduced(run, program, finding), '-reduced')}", flush=True)
    lines = sum(render(program.marked_text).count("\n") for program in run.programs)
    names = ", ".join(build.name for build in builds)
    print(f"{len(run.programs)} programs, {lines} lines, built as {names}: {len(failures)} failed")
    return not failures


def compare(run: Run) -> bool:
    standard, *others = COMPARISONS[run.options.mode]
    builds = [standard] + [build for build in others if build.name in (run.options.only or [build.name])]
    return conclude(run, builds, failures_of(run, builds))


def survey(run: Run) -> bool:
    failures = []
    for remainder, build in enumerate(SURVEY):
        share = [program for program in run.programs if program.seed % len(SURVEY) == remainder]
        failures += failures_of(replace(run, programs=share), [REFERENCE, build]) if share else []
    return conclude(run, [REFERENCE, *SURVEY], failures)


def mutate(run: Run) -> bool:
    intact = [REFERENCE, Build("intact", CLANG)]
    verdicts = run.in_batches(lambda batch: judge(run.builder, intact, batch))
    # A program that differs anyway says nothing about a mutation.
    sound = replace(run, programs=[program for program, found in zip(run.programs, verdicts) if not found])
    if not sound.programs:
        print("every program fails without a mutation")
        return False
    missed = []
    for call in run.options.only or MUTATIONS:
        builds = [REFERENCE, Build(call, CLANG, mutate=mutation(call))]
        findings = [found for found in sound.in_batches(lambda batch: judge(run.builder, builds, batch)) if found]
        caught = sum(found.build is builds[1] and found.message.startswith(("trace", "run")) for found in findings)
        print(f"without {call}: noticed in {caught} of {len(sound.programs)} programs", flush=True)
        missed += [call] * (caught == 0)
    return not missed


def count_retains(run: Run) -> bool:
    builds = [
        replace(REFERENCE, name="clang -fobjc-arc -O0"),
        replace(REFERENCE, name="clang -fobjc-arc -O2", flags=("-O2",)),
        Build("arc-rewrite", CLANG, ("-DARC_CHECKED",)),
        Build("arc-rewrite -O", CLANG, ("-DARC_CHECKED",), ("-O",)),
    ]
    columns = [list(run.in_batches(lambda batch: run.builder.outcomes(build, batch))) for build in builds]
    # Clang's -O2 may release early, which can send a program down another path.
    rows = [row for row in zip(*columns) if all(not each.failure and steps(each) == steps(row[0]) for each in row)]
    print(f"{len(rows)} of {len(run.programs)} programs take the same steps in every build")
    for index, build in enumerate(builds):
        print(f"{sum(row[index].retains for row in rows):9} retains  {build.name}")
    return bool(rows)


def steps(outcome: Outcome) -> list[str]:
    return [line for line in outcome.trace.splitlines() if line.startswith("make")]


def print_programs(run: Run) -> bool:
    print("".join(f"//--- {name}\n{text}" for name, text in files(run.programs).items()), end="")
    return True


MODES = dict.fromkeys(COMPARISONS, compare)
MODES |= {"survey": survey, "mutate": mutate, "retains": count_retains, "print": print_programs}


def parse_options() -> argparse.Namespace:
    build = Path(__file__).resolve().parents[2] / "build"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("mode", nargs="?", choices=MODES, default="compare")
    add("--first", type=int, default=0, metavar="SEED", help="the first seed (default: 0)")
    add("--count", type=int, default=1000, help="how many programs (default: 1000)")
    add("--seeds", type=int, nargs="+", metavar="SEED", help="just these")
    add("--without", nargs="+", choices=FEATURES, default=[], metavar="FEATURE", help=f"any of {', '.join(FEATURES)}")
    add("--calm", action="store_true", help="programs that mostly read, where -O does the most")
    add("--only", nargs="+", default=[], metavar="NAME", help="just these builds beside the standard, or mutations")
    add("--clang", action="store_true", help="compile every build with clang++, which is faster than g++")
    add("--sanitize", action="store_true", help="build the rewriter's output with ASan")
    add("--reduce", type=int, default=1, metavar="N", help="reduce the first N failures (default: 1)")
    add("--batch", type=int, default=40, metavar="N", help="programs in an executable (default: 40)")
    add("--jobs", "-j", type=int, default=os.cpu_count(), metavar="N")
    add("--prefix", type=Path, default=build, help="holds bin/arc-rewrite, include/ and lib/ (default: build)")
    add("--work", type=Path, default=build / "fuzz", help="for failing programs and the cache (default: build/fuzz)")
    options = parser.parse_args()
    if min(options.count, options.batch, options.jobs) < 1:
        parser.error("--count, --batch and --jobs must be at least 1")
    names = list(MUTATIONS) if options.mode == "mutate" else [build.name for build in COMPARISONS.get(options.mode, [])]
    if not set(options.only) <= set(names):
        parser.error(f"in this mode --only takes: {', '.join(names) or 'nothing'}")
    if options.mode not in ("reference", "print") and not (options.prefix / "bin/arc-rewrite").exists():
        parser.error(f"{options.prefix}/bin/arc-rewrite is missing; ./dev build makes it")
    return options


def main() -> int:
    options = parse_options()
    excluded = NEEDS_UNWINDING if options.mode == "exceptions" else WITHOUT_TWIN
    features = frozenset(FEATURES) - excluded - frozenset(options.without)
    seeds = options.seeds or range(options.first, options.first + options.count)
    builder = Builder(options.prefix.resolve(), options.work / "cache")
    programs = [generate(seed, features, options.calm) for seed in seeds]
    return int(not MODES[options.mode](Run(options, builder, programs)))


if __name__ == "__main__":
    sys.exit(main())
