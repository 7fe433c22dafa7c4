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

from foreign_builds import DEBIAN_SOURCES, ROOT, Command, fetch, passes, processor_seconds


@dataclass
class Project:
    package: str
    options: list[str]

    def configure(self, source: Path, build: Path) -> Command:
        return ["cmake", "-G", "Ninja", "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_CXX_STANDARD=17",
                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *self.options]


PROJECTS = [
    Project("yaml-cpp", ["-DYAML_CPP_BUILD_TESTS=ON", "-DYAML_CPP_BUILD_TOOLS=ON"]),
    Project("spdlog", ["-DSPDLOG_BUILD_TESTS=ON", "-DSPDLOG_FMT_EXTERNAL=ON", "-DSPDLOG_BUILD_EXAMPLE=OFF"]),
    Project("cli11", ["-DCLI11_BUILD_EXAMPLES=OFF", "-DCLI11_BUILD_DOCS=OFF"]),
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


def passes_its_tests(project: Project, folder: Path, environment: dict[str, str], jobs: int) -> bool:
    build = folder / "build"
    shutil.rmtree(build, ignore_errors=True)
    steps: list[Command] = [project.configure(folder / "converted", build), ["cmake", "--build", build, f"-j{jobs}"],
                            ["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error"]]
    return passes(steps, {**environment, "CXX": "arc-c++", "CXXFLAGS": "-O0 -fsanitize=address"}, folder / "build.log")


def main() -> int:
    names = [project.package for project in PROJECTS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--prefix", type=Path, default=ROOT / "build", help="holds bin/arc-migrate")
    parser.add_argument("--work", type=Path, default=ROOT / "build/migrated", help="gets the sources, builds and logs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--no-tests", action="store_true", help="only convert")
    options = parser.parse_args()
    if not DEBIAN_SOURCES.exists():
        sys.exit(f"this takes its projects from the archive that {DEBIAN_SOURCES} names, and there is no such file")
    environment = {**os.environ, "PATH": f"{options.prefix.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    print("| Project | Classes converted | Not converted | Processor time to convert | Its tests under ASan |\n"
          "|---|---|---|---|---|", flush=True)
    failures = 0
    for project in (project for project in PROJECTS if project.package in options.only):
        folder, start = options.work.resolve() / project.package, processor_seconds()
        summary = migrate(project, folder, environment, options.jobs)
        seconds, converted = processor_seconds() - start, count_in(summary, "Converted")
        has_passed = converted and (options.no_tests or passes_its_tests(project, folder, environment, options.jobs))
        failures += not has_passed
        verdict = f"FAIL: see {folder}" if not has_passed else "not run" if options.no_tests else "pass"
        print(f"| {project.package} | {converted} | {count_in(summary, 'Not converted')} | {seconds:.0f} s "
              f"| {verdict} |", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
