"""Judges what programs printed."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass

from builds import Build, Builder, Outcome
from generator.program import Generated


@dataclass(frozen=True)
class Finding:
    standard: Build
    build: Build
    message: str

    @property
    def kind(self) -> str:
        """What stays the same while a program is reduced."""
        headline = self.message.partition("\n")[0]
        return "trace" if headline.startswith("trace") else re.sub(r"'.*?'|\b0x\w+|\d+", "", headline)[:80]


def unbalanced(trace: str) -> str:
    born, died = (Counter(re.findall(rf"^{word} (\d+)", trace, re.M)) for word in ("make", "dealloc"))
    return next((f"trace: object {serial} dies {died[serial]} times" for serial in born if died[serial] != 1), "")


def comparable(program: Generated, trace: str) -> list[str]:
    lines = trace.splitlines()
    if not program.has_unordered_deaths:
        return lines
    runs = itertools.groupby(lines, key=lambda line: line.startswith("dealloc"))
    return [line for is_death, run in runs for line in (sorted(run) if is_death else run)]


def difference(program: Generated, wanted: Outcome, got: Outcome) -> str:
    pairs = itertools.zip_longest(comparable(program, wanted.trace), comparable(program, got.trace), fillvalue="(end)")
    return next((f"trace: line {n} is '{b}', not '{a}'" for n, (a, b) in enumerate(pairs, 1) if a != b), "")


def judge(builder: Builder, builds: list[Build], programs: list[Generated]) -> list[Finding | None]:
    """Every object must die once in the first build, and each other build must print the same."""
    standard = builder.outcomes(builds[0], programs)
    problems = [outcome.failure or unbalanced(outcome.trace) for outcome in standard]
    findings = [Finding(builds[0], builds[0], problem) if problem else None for problem in problems]
    for build in builds[1:]:
        sound = [index for index, finding in enumerate(findings) if not finding]
        for index, outcome in zip(sound, builder.outcomes(build, [programs[index] for index in sound])):
            problem = outcome.failure or difference(programs[index], standard[index], outcome)
            findings[index] = Finding(builds[0], build, problem) if problem else None
    return findings
