"""Builds other people's projects with CXX=arc-c++, as they are and with -include arc/arc.h, and runs their tests."""

import argparse
import os
import resource
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from debian_sources import fetch

ROOT = Path(__file__).resolve().parents[2]
#: Whether every file gets the runtime's header, which needs C++17 whatever standard the project asks for.
WAYS = {"as-it-is": False, "with-arc": True}

Command = list[str | Path]


@dataclass
class Project:
    package: str
    system: str
    options: list[str]

    def steps(self, source: Path, build: Path, jobs: int, with_arc: bool) -> list[Command]:
        if self.system == "Meson":
            standard = ["-Dcpp_std=c++17"] * with_arc
            return [["meson", "setup", "--buildtype=plain", *standard, *self.options, build, source],
                    ["meson", "compile", "-C", build, f"-j{jobs}"],
                    ["meson", "test", "-C", build, "--print-errorlogs", "--timeout-multiplier=10"]]
        # Unlike -D, this overrides a standard that the project sets at its top.
        script = build.with_suffix(".cmake")
        script.write_text("set(CMAKE_CXX_STANDARD 17)\n" * with_arc)
        return [["cmake", "-G", "Ninja", "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=None",
                 f"-DCMAKE_PROJECT_INCLUDE={script}", *self.options],
                ["cmake", "--build", build, f"-j{jobs}"],
                ["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error"]]


PROJECTS = [
    Project("tinyxml2", "CMake", []),
    Project("muparser", "CMake", ["-DENABLE_SAMPLES=OFF"]),
    Project("libjsoncpp", "Meson", []),
]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def passes(steps: list[Command], environment: dict[str, str], log: Path) -> bool:
    with log.open("w") as output:
        for step in steps:
            print("$", shlex.join(map(str, step)), file=output, flush=True)
            if subprocess.run(step, env=environment, stdout=output, stderr=subprocess.STDOUT).returncode:
                return False
    return True


def main() -> int:
    names = [project.package for project in PROJECTS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--prefix", type=Path, default=ROOT / "build", help="holds bin/arc-c++")
    parser.add_argument("--work", type=Path, default=ROOT / "build/foreign", help="gets the sources, builds and logs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    options = parser.parse_args()
    work, path = options.work.resolve(), f"{options.prefix.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}"

    print("| Project | Built by | Way | Its tests | Processor time |\n|---|---|---|---|---|", flush=True)
    failures = 0
    for project in (project for project in PROJECTS if project.package in options.only):
        source = fetch(project.package, work)
        for way, with_arc in WAYS.items():
            build, log = work / project.package / way, work / project.package / f"{way}.log"
            shutil.rmtree(build, ignore_errors=True)
            flags = "-O0 -include arc/arc.h" if with_arc else "-O0"
            environment = {**os.environ, "PATH": path, "CXX": "arc-c++", "CXXFLAGS": flags}
            start = processor_seconds()
            has_passed = passes(project.steps(source, build, options.jobs, with_arc), environment, log)
            failures += not has_passed
            print(f"| {source.name} | {project.system} | {way} | {'pass' if has_passed else f'FAIL: see {log}'} "
                  f"| {processor_seconds() - start:.0f} s |", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
