"""Converts Debian's sources of other people's projects with arc-migrate, and runs their own tests under ASan.

Each is converted in a copy, and built with CXX=arc-c++ as C++17. No source is edited by hand.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from debian_sources import fetch
from foreign_builds import ROOT, Command, passes, processor_seconds


@dataclass
class Project:
    package: str
    options: list[str]
    helpers: tuple[str, ...] = ()  #: The targets that ctest runs before any test.

    def configure(self, source: Path, build: Path) -> Command:
        return ["cmake", "-G", "Ninja", "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_CXX_STANDARD=17",
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *self.options]


PROJECTS = [
    Project("yaml-cpp", ["-DYAML_CPP_BUILD_TESTS=ON", "-DYAML_CPP_BUILD_TOOLS=ON"]),
    Project("spdlog", ["-DSPDLOG_BUILD_TESTS=ON", "-DSPDLOG_FMT_EXTERNAL=ON", "-DSPDLOG_BUILD_EXAMPLE=OFF"]),
    Project("cli11", ["-DCLI11_BUILD_EXAMPLES=OFF", "-DCLI11_BUILD_DOCS=OFF"], ("informational",)),
    Project("prometheus-cpp", ["-DENABLE_PUSH=OFF", "-DUSE_THIRDPARTY_LIBRARIES=OFF",
                               "-DOVERRIDE_CXX_STANDARD_FLAGS=OFF"]),
]


def count_in(summary: str, words: str) -> int:
    found = re.search(rf"^{words},? (\d+) class", summary, re.M)
    return int(found[1]) if found else 0


def migrate(project: Project, folder: Path, environment: dict[str, str], jobs: int) -> str:
    """Gives the summary, or nothing if it failed."""
    source, database, summary = folder / "converted", folder / "database", folder / "summary.txt"
    for old in (source, database):
        shutil.rmtree(old, ignore_errors=True)
    shutil.copytree(fetch(project.package, folder.parent), source, symlinks=True)
    if not passes([project.configure(source, database)], environment, folder / "database.log"):
        return ""
    with summary.open("w") as output:
        command: Command = ["arc-migrate", "-p", database, f"-j{jobs}"]
        status = subprocess.run(command, cwd=source, env=environment, stdout=output).returncode
    return "" if status else summary.read_text()


def failures_in(log: Path) -> tuple[list[str], int]:
    """The tests that failed, with their counts of assertions and the sanitizer's errors; and the bytes that leaked."""
    text = log.read_text(errors="replace")
    return (re.findall(r"(?<=\d )- \S+ \(.*\)$|^SUMMARY: \D*|.*\bassertions\b.*", text, re.M),
            sum(map(int, re.findall(r"^SUMMARY: .* (\d+) byte\(s\) leaked", text, re.M))))


def test(project: Project, folder: Path, environment: dict[str, str], jobs: int) -> str:
    """Gives the verdict. A test may fail if the original fails it in the same way, and leaks as much."""
    def passes_with(compiler: str, source: Path, name: str, only: list[str]) -> bool:
        build = folder / name
        shutil.rmtree(build, ignore_errors=True)
        targets = ["--target", *only, *project.helpers] if only else []
        chosen = ["-R", f"^({'|'.join(only)})$"] if only else []
        steps: list[Command] = [project.configure(source, build), ["cmake", "--build", build, f"-j{jobs}", *targets],
                                ["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error", *chosen]]
        flags = {"CXX": compiler, "CXXFLAGS": "-O0 -fsanitize=address"}
        return passes(steps, environment | flags, folder / f"{name}.log")

    if passes_with("arc-c++", folder / "converted", "build", []):
        return "pass"
    failures, leaked = failures_in(folder / "build.log")
    failed = [line.split()[1] for line in failures if line.startswith("- ")]
    if failed and not passes_with("c++", fetch(project.package, folder.parent), "original", failed):
        failures_before, leaked_before = failures_in(folder / "original.log")
        if failures == failures_before and leaked <= leaked_before:
            return f"pass; {len(failed)} of them leak, no more than before"
    return ""


def main() -> int:
    names = [project.package for project in PROJECTS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--prefix", type=Path, default=ROOT / "build", help="holds bin/arc-migrate")
    parser.add_argument("--work", type=Path, default=ROOT / "build/migrated", help="gets the sources, builds and logs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--no-tests", action="store_true", help="only convert")
    options = parser.parse_args()
    environment = {**os.environ, "PATH": f"{options.prefix.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    print("| Project | Classes converted | Not converted | Processor time to convert | Its tests under ASan |\n"
          "|---|---|---|---|---|", flush=True)
    failures = 0
    for project in (project for project in PROJECTS if project.package in options.only):
        folder, start = options.work.resolve() / project.package, processor_seconds()
        summary = migrate(project, folder, environment, options.jobs)
        seconds, converted = processor_seconds() - start, count_in(summary, "Converted")
        verdict = "" if not converted else "not run" if options.no_tests else test(project, folder, environment,
                                                                                   options.jobs)
        failures += not verdict
        print(f"| {project.package} | {converted} | {count_in(summary, 'Not converted')} | {seconds:.0f} s "
              f"| {verdict or f'FAIL: see {folder}'} |", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
