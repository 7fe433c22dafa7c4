"""What %golden, %behaves, %diagnoses and %migrates stand for; lit.cfg describes them.

usage: run_case.py [--update] MODE CASE SCRATCH [REWRITER-FLAGS] [-- COMPILER-FLAGS]
"""

import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from check_lines import faults_in

ROOT = Path(__file__).resolve().parents[2]
INPUTS = ROOT / "test-inputs"
STRICT = ["-Wall", "-Wextra", "-Werror", "-g1", "-pthread", "-fsanitize=address", "-fno-sanitize-recover=all"]
SECONDS_TO_RUN = 120


def execute(command: list[str], statuses: tuple[int, ...] = (0,)) -> subprocess.CompletedProcess[bytes]:
    result = subprocess.run(command, capture_output=True, timeout=SECONDS_TO_RUN)
    if result.returncode not in statuses:
        output = (result.stdout + result.stderr).decode(errors="replace")
        sys.exit(f"{shlex.join(command)}\n{output}\nended with status {result.returncode}")
    return result


@dataclass
class Mark:
    file: str
    line: int
    name: str
    words: str

    def matches(self, reported: "Mark") -> bool:
        same_place = (self.file, self.line, self.name) == (reported.file, reported.line, reported.name)
        return same_place and self.words in reported.words


def marks_in(source: Path) -> list[Mark]:
    marks: list[Mark] = []
    for number, line in enumerate(source.read_text("latin-1").split("\n"), 1):
        for name, words in re.findall(r"// (?:expect: ([\w-]+)|note:(?= \{))(?: \{(.*?)\})?", line):
            marks.append(Mark(source.name, number, name or "note", words))
        if header := re.match(r'#include "(Inputs/.*)"', line):
            marks += marks_in(source.parent / header[1])
    return marks


@dataclass
class Case:
    source: Path
    scratch: Path
    rewriter_flags: list[str]
    compiler_flags: list[str]
    updates: bool

    def rewrite(self, *flags: str, statuses: tuple[int, ...] = (0,)) -> subprocess.CompletedProcess[bytes]:
        command = ["arc-rewrite", *self.rewriter_flags, *flags, str(self.source), "--", *self.compiler_flags]
        return execute(command, statuses)

    def compare(self, suffix: str, got: bytes, what: str, may_update: bool = True) -> None:
        path = ROOT / "expected" / self.source.relative_to(INPUTS).with_suffix(suffix)
        if self.updates and may_update:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(got)
        if not path.exists():
            sys.exit(f"{path} is missing; ./dev update-golden writes it")
        if path.read_bytes() != got:
            old, new = (text.decode(errors="replace").splitlines(keepends=True) for text in (path.read_bytes(), got))
            sys.exit("".join(difflib.unified_diff(old, new, str(path), what)))

    def check_marks(self, result: subprocess.CompletedProcess[bytes]) -> None:
        messages = result.stderr.decode(errors="replace")
        pattern = r"^(\S.*?):(\d+):\d+: (warning|error|note): (.*?)(?: \[(arc-[\w-]+)\])?$"
        found = re.findall(pattern, messages, re.M)
        got = [Mark(Path(path).name, int(line), name or level, text) for path, line, level, text, name in found]
        wanted = marks_in(self.source)
        problems = [f"missing {mark}" for mark in wanted if not any(mark.matches(each) for each in got)]
        problems += [
            f"unexpected {each}"
            for each in got
            if each.name != "note" and not any(mark.matches(each) for mark in wanted)
        ]
        if problems:
            sys.exit("\n".join([messages, *problems]))
        if result.returncode != int(any(level == "error" for _, _, level, _, _ in found)):
            sys.exit(f"{messages}\nended with status {result.returncode}")

    def write_whole(self, name: str, *flags: str) -> Path:
        output = self.scratch / name
        result = self.rewrite(*flags, "-o", str(output))
        if marks_in(self.source):
            self.check_marks(result)
        return output

    def check_program(self, rewritten: Path, compiler: str, *flags: str) -> None:
        prefix = Path(shutil.which("arc-rewrite") or "").resolve().parents[1]
        library = "arc-runtime-checked" if "-DARC_CHECKED" in [*flags, *self.compiler_flags] else "arc-runtime"
        program = self.scratch / compiler
        # Not -isystem: the shim's templates must be free of warnings too.
        headers = [f"-I{prefix}/include", "-iquote", str(self.source.parent)]
        link = [f"-L{prefix}/lib", f"-l{library}", f"-Wl,-rpath,{prefix}/lib", "-o", str(program)]
        execute([compiler, *STRICT, *flags, *headers, str(rewritten), *self.compiler_flags, *link])
        printed = execute([str(program)]).stdout
        self.compare(".out", printed, f"built by {compiler} from {rewritten}", may_update=compiler == "g++")


def check_no_fault(case: Case, rewritten: Path) -> None:
    if os.environ.get("ARC_CASES_RUN_CHECKED"):
        case.check_program(rewritten, "clang++-19", "-DARC_CHECKED", "-fno-sanitize=all", "-g0")


def golden(case: Case) -> None:
    # The test for rewritten headers at the end is the same for every case.
    text = case.rewrite("--main-file-only").stdout.split(b"\n#if !defined(ARC_REWRITTEN_")[0]
    case.compare(".cpp", text, "rewritten")
    most_calls = 2 if case.source.parent.name == "lessons" else 3
    if faults := faults_in(case.source.read_text("latin-1"), text.decode("latin-1"), most_calls):
        sys.exit("\n".join(faults))
    rewritten = case.write_whole("rewritten.cpp")
    case.check_program(rewritten, "g++")
    case.check_program(rewritten, "clang++-19")
    check_no_fault(case, rewritten)


def behaves(case: Case) -> None:
    rewritten = case.write_whole("rewritten.cpp")
    case.check_program(rewritten, "g++", "-fsanitize=undefined")
    check_no_fault(case, rewritten)
    case.check_program(case.write_whole("optimized.cpp", "-O"), "clang++-19", "-O1")


def diagnoses(case: Case) -> None:
    case.check_marks(case.rewrite("--check", statuses=(0, 1)))


def migrates(case: Case) -> None:
    copy, program = case.scratch / case.source.name, str(case.scratch / "program")
    shutil.copy(case.source, copy)
    build = [*STRICT, *case.compiler_flags, str(copy), "-o", program]
    execute(["g++", *build])
    before = execute([program]).stdout
    migrate = ["arc-migrate", *case.rewriter_flags, copy.name, "--", *case.compiler_flags]
    os.chdir(case.scratch)
    case.compare(".txt", execute(migrate).stdout, "summary")
    converted = copy.read_bytes()
    case.compare(".cpp", converted, "converted")
    execute(migrate)
    if copy.read_bytes() != converted:
        sys.exit("a second run changed the file again")
    execute(["arc-c++", *build])
    if (after := execute([program]).stdout) != before:
        sys.exit("".join(difflib.unified_diff(before.decode().splitlines(True), after.decode().splitlines(True))))


def main(arguments: list[str]) -> None:
    updates = arguments[0] == "--update"
    mode, source, scratch, *flags = arguments[updates:]
    dashes = flags.index("--") if "--" in flags else len(flags)
    compiler_flags = ["-std=c++20", f"-I{INPUTS}/include", f"-fmacro-prefix-map={ROOT}/=", *flags[dashes + 1:]]
    Path(scratch).mkdir(parents=True, exist_ok=True)
    case = Case(Path(source).resolve(), Path(scratch), flags[:dashes], compiler_flags, updates)
    {"golden": golden, "behaves": behaves, "diagnoses": diagnoses, "migrates": migrates}[mode](case)


if __name__ == "__main__":
    main(sys.argv[1:])
