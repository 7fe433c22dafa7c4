"""Other people's header libraries as dialect code.

copy NAME FOLDER   copies Debian's headers of one library, each with `#include <arc/arc.h>` added, and
                   writes FOLDER/plain.cpp, the library's program without its managed class.
measure            times the rewriter on a program for each library, beside a syntax check by Clang.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "test-inputs/libraries/Inputs"
#: The folders of each library, under /usr/include.
LIBRARIES = {
    "json": ["nlohmann"], "fmt": ["fmt"], "doctest": ["doctest"], "eigen": ["eigen3/Eigen"],
    "range-v3": ["range", "concepts", "meta", "std"],
}
#: How many syntax checks it may cost to rewrite a program without objects.
LIMIT = 1.5
RUNS = 5
SYNTAX_CHECK = ("clang++-19", "-fsyntax-only", "-fblocks", "-DARC_EDITOR")


def copy(name: str, destination: Path) -> None:
    def add_include(source: str, target: str) -> None:
        Path(target).write_bytes(b"#include <arc/arc.h>\n" + Path(source).read_bytes())

    for folder in LIBRARIES[name]:
        shutil.copytree(Path("/usr/include", folder), destination / Path(folder).name, copy_function=add_include)
    (destination / "plain.cpp").write_text((PROGRAMS / f"{name}.cpp").read_text().replace('"owner.h"', "<cstdio>"))


def seconds(*commands: list[str | Path]) -> list[float]:
    """The least processor time of each command. They take turns, so that a slow spell hits them alike."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def once(command: list[str | Path]) -> float:
        start = used()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=300)
        return used() - start

    rounds = [[once(command) for command in commands] for _ in range(RUNS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def measure(prefix: Path, names: list[str]) -> bool:
    print("| Library | Syntax check | Rewriting | With objects in the program |\n|---|---|---|---|")
    slow = []
    for name in names:
        with tempfile.TemporaryDirectory(prefix="arc-libraries-") as folder:
            copy(name, Path(folder))
            plain, flags = Path(folder, "plain.cpp"), ["-std=c++20", "-w", f"-I{folder}"]
            rewriter = prefix / "bin/arc-rewrite"
            check, *rewrites = seconds([*SYNTAX_CHECK, f"-I{prefix}/include", *flags, plain],
                                       [rewriter, plain, "--", *flags],
                                       [rewriter, PROGRAMS / f"{name}.cpp", "--", *flags, "-DWITH_OBJECTS"])
        ratios = [rewrite / check for rewrite in rewrites]
        print(f"| {name} | {check:.2f} s | {ratios[0]:.2f}× | {ratios[1]:.2f}× |", flush=True)
        slow += [name] * (ratios[0] > LIMIT)
    if slow:
        print(f"more than {LIMIT} times a syntax check: {', '.join(slow)}", file=sys.stderr)
    return not slow


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    copying, measuring = commands.add_parser("copy"), commands.add_parser("measure")
    copying.add_argument("name", choices=LIBRARIES)
    copying.add_argument("folder", type=Path)
    measuring.add_argument("--prefix", type=Path, default=ROOT / "build", help="holds bin/arc-rewrite and include/")
    measuring.add_argument("--only", nargs="+", choices=LIBRARIES, default=list(LIBRARIES))
    options = parser.parse_args()
    if options.command == "measure":
        return int(not measure(options.prefix, options.only))
    copy(options.name, options.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
