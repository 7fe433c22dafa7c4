"""Prints `N passed, N failed` for the JUnit reports in a folder: count_tests.py FOLDER"""

import sys
from pathlib import Path
from xml.etree import ElementTree


def outcomes(report: Path) -> list[bool]:
    cases = ElementTree.parse(report).iter("testcase")
    return [case.find("failure") is None for case in cases if case.find("skipped") is None]


def main(folder: Path) -> None:
    units = [passed for report in folder.glob("unit/*.xml") for passed in outcomes(report)]
    programs = [passed for report in folder.glob("ctest.xml") for passed in outcomes(report)]
    cases = outcomes(folder / "lit.xml")
    # A program that crashes leaves no report of its own.
    failed = max(units.count(False), programs.count(False)) + cases.count(False)
    print(f"{units.count(True) + cases.count(True)} passed, {failed} failed")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
