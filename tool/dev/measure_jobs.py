"""Times the rewriting of a 40-file project with one job and with two: measure_jobs.py ARC-REWRITE"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "example"
COPIES = 8
ROUNDS = 5


def write_project(folder: Path) -> None:
    """Copies of the example's five sources, which share its headers."""
    shutil.copytree(EXAMPLE / "include", folder / "include")
    for copy in range(COPIES):
        shutil.copytree(EXAMPLE / "src", folder / f"part{copy}")
    entries = [
        {"directory": str(folder), "file": str(source), "arguments": ["c++", "-Iinclude", "-c", str(source)]}
        for source in folder.glob("part*/*.cpp")
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))


def seconds_taken(rewriter: Path, folder: Path, jobs: int) -> tuple[float, float]:
    """On the clock, and on the processors."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    before = os.times()
    subprocess.run([str(rewriter), "-p", ".", "--out-dir", "out", f"-j{jobs}"], cwd=folder, check=True)
    after = os.times()
    busy = after.children_user + after.children_system - before.children_user - before.children_system
    return after.elapsed - before.elapsed, busy


def main(rewriter: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        write_project(Path(name))
        rounds = [[seconds_taken(rewriter, Path(name), jobs) for jobs in (1, 2)] for _ in range(ROUNDS)]
    one, two = (min(times) for times in zip(*rounds))
    print(f"one job   {one[0]:5.1f} s ({one[1]:.1f} s of CPU)")
    print(f"two jobs  {two[0]:5.1f} s ({two[1]:.1f} s of CPU)")
    print(f"two jobs are {one[0] / two[0]:.2f} times as fast, by the best of {ROUNDS} runs each")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
