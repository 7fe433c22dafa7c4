"""Holds the lines that the rewriter changed to its limits.

usage: check_lines.py --calls N SOURCE REWRITTEN
"""

import argparse
import re
import sys
from pathlib import Path

WIDEST = 120
RUNTIME_CALL = re.compile(r"\b(?:objc_\w+|ARC_[A-Z_]+|arc::\w+)[({]")


def faults_in(source: str, rewritten: str, most_calls: int) -> list[str]:
    unchanged = set(source.splitlines())
    faults = []
    for number, line in enumerate(rewritten.splitlines(), 1):
        if line not in unchanged and (len(line) > WIDEST or len(RUNTIME_CALL.findall(line)) > most_calls):
            faults.append(f"line {number} has over {WIDEST} columns, or over {most_calls} runtime calls:\n{line}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, required=True)
    parser.add_argument("files", type=Path, nargs=2)
    options = parser.parse_args()
    source, rewritten = (path.read_text("latin-1") for path in options.files)
    sys.exit("\n".join(faults_in(source, rewritten, options.calls)) or None)


if __name__ == "__main__":
    main()
