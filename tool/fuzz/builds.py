"""Builds many programs as one executable, runs each, and traces a failure to its program."""

import hashlib
import json
import os
import re
import resource
import subprocess
import tempfile
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from generator.program import Generated
from sources import blame, write

Result = subprocess.CompletedProcess[str]

SUPPORT = Path(__file__).resolve().parent / "support"
CLANG = "clang++-19"
STANDARD = ("-std=gnu++20", f"-I{SUPPORT}")
OBJECTIVE_C = ("-fobjc-arc", "-fblocks", "-fobjc-runtime=gnustep-1.9", "-w", "-ferror-limit=0", "-x", "objective-c++")
SANITIZE = ("-fsanitize=address", "-DFUZZ_SANITIZED")
#: The generated source itself earns these.
OWN_WARNINGS = re.compile(
    r"('(\[.*\]|(program\d+::)?[a-z]+\d+(Weak)?)'|structured binding).*-Wunused"
    r"|-W(unused-function|unneeded-internal-declaration|self-assign\S*|self-move|sequence-point|address"
    r"|tautological-compare|null-conversion|nonnull-compare|unused-local-typedefs?)\]"
    r"|assignment (as a condition|used as truth value)"
)


@dataclass(frozen=True)
class Build:
    name: str
    compiler: str
    flags: tuple[str, ...] = ()
    #: None stands for Clang's own ARC.
    rewriter_flags: tuple[str, ...] | None = ()
    #: One text of each header serves both sources. Otherwise each source is rewritten alone, with its headers.
    uses_out_dir: bool = False
    #: Changes the rewriter's output.
    mutate: Callable[[str], str] | None = None


@dataclass(frozen=True)
class Outcome:
    trace: str = ""
    #: What went wrong first, beginning with the stage: `rewrite`, `compile` or `run`.
    failure: str = ""
    retains: int = 0


def execute(command: list[str], seconds: int = 600, **environment: str) -> Result:
    """The limit is on processor time, so that a busy machine does not look like an endless loop."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, errors="replace",
        env=os.environ | {"LC_ALL": "C"} | environment,
    ) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds, seconds))
        output, errors = process.communicate()
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def first_error(result: Result) -> str:
    found = re.search(r"(?:error|ERROR): .*|use of a dead object", result.stderr)
    return found[0] if found else f"status {result.returncode}"


class Builder:
    def __init__(self, prefix: Path, cache: Path) -> None:
        self.prefix, self.cache = prefix, cache
        cache.mkdir(parents=True, exist_ok=True)
        self.support = "".join(path.read_text() for path in sorted(SUPPORT.iterdir()))
        self.lock = threading.Lock()

    def cached(self, suffix: str, *key: object) -> Path:
        return self.cache / (hashlib.sha256(repr((self.support, key)).encode()).hexdigest()[:24] + suffix)

    def support_object(self, name: str, build: Build) -> str:
        flags = SANITIZE if SANITIZE[0] in build.flags else ()
        path = self.cached(".o", name, build.compiler, flags)
        with self.lock:
            if not path.exists():
                partial = path.with_suffix(f".{os.getpid()}")
                subprocess.run([build.compiler, *STANDARD, *flags, "-c", SUPPORT / name, "-o", partial], check=True)
                partial.rename(path)
        return str(path)

    def outcomes(self, build: Build, programs: list[Generated]) -> list[Outcome]:
        if build.rewriter_flags is not None:
            return self.build_and_run(build, programs)
        paths = [self.cached(".json", build.flags, program.marked_text) for program in programs]
        missing = {path: program for path, program in zip(paths, programs) if not path.exists()}
        for path, outcome in zip(missing, self.build_and_run(build, list(missing.values()))):
            partial = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
            partial.write_text(json.dumps(asdict(outcome)))
            partial.rename(path)
        return [Outcome(**json.loads(path.read_text())) for path in paths]

    def build_and_run(self, build: Build, programs: list[Generated]) -> list[Outcome]:
        if not programs:
            return []
        with tempfile.TemporaryDirectory(prefix="arc-fuzz-") as folder:
            executable = Path(folder, "batch")
            failures, unplaced = self.build(build, programs, executable)
            if executable.exists():
                return [Outcome(failure=failures[index]) if index in failures else self.run(build, executable, index)
                        for index in range(len(programs))]
        if failures:
            rest = iter(self.build_and_run(build, [p for index, p in enumerate(programs) if index not in failures]))
            return [Outcome(failure=failures[i]) if i in failures else next(rest) for i in range(len(programs))]
        if len(programs) == 1:
            return [Outcome(failure=unplaced)]
        half = len(programs) // 2
        return self.build_and_run(build, programs[:half]) + self.build_and_run(build, programs[half:])

    def build(self, build: Build, programs: list[Generated], executable: Path) -> tuple[dict[int, str], str]:
        """The failures by program, and the first one of all."""
        folder = executable.parent
        sources = write(folder / "input", programs, build.rewriter_flags is None)
        command = [build.compiler, *build.flags, "-pthread", self.support_object("main.cpp", build)]
        if build.rewriter_flags is None:
            command += [self.support_object("reference-runtime.cpp", build), *OBJECTIVE_C, *map(str, sources)]
        else:
            results, sources, include = self.rewrite(build, sources, folder / "output")
            if failed := [result for result in results if result.returncode != 0]:
                blamed = blame(folder, "".join(result.stderr for result in failed), lambda line: "error: " in line)
                return {i: f"rewrite: {text}" for i, text in blamed.items()}, f"rewrite: {first_error(failed[0])}"
            if build.mutate:
                for source in sources:
                    source.write_text(build.mutate(source.read_text()))
            library = "arc-runtime-checked" if "-DARC_CHECKED" in build.flags else "arc-runtime"
            command += ["-w"] if build.mutate else ["-Wall", "-Wextra"]
            command += ["-ferror-limit=0"] * (build.compiler == CLANG)
            command += [f"-I{include}", f"-I{self.prefix}/include", *map(str, sources)]
            command += [f"-L{self.prefix}/lib", f"-l{library}", f"-Wl,-rpath,{self.prefix}/lib"]
        result = execute([*command, *STANDARD, "-o", str(executable)])
        blamed = blame(folder, result.stderr, lambda line: not OWN_WARNINGS.search(line))
        return {index: f"compile: {text}" for index, text in blamed.items()}, f"compile: {first_error(result)}"

    def rewrite(self, build: Build, sources: list[Path], output: Path) -> tuple[list[Result], list[Path], Path]:
        """How the rewriter ended, the new sources, and the folder of their headers."""
        command = [str(self.prefix / "bin/arc-rewrite"), "-w", *(build.rewriter_flags or ())]
        flags = ["--", *STANDARD, "-ferror-limit=0", *(flag for flag in build.flags if flag == "-fno-exceptions")]
        if build.uses_out_dir:
            result = execute([*command, "-j1", f"--out-dir={output}", "--root=/", *map(str, sources), *flags])
            return [result], [output / source.relative_to("/") for source in sources], output / SUPPORT.relative_to("/")
        output.mkdir()
        results = [execute([*command, str(source), "-o", str(output / source.name), *flags]) for source in sources]
        return results, [output / source.name for source in sources], sources[0].parent

    @staticmethod
    def run(build: Build, executable: Path, index: int) -> Outcome:
        environment = {"ARC_TRACE": "1"} if "-DARC_CHECKED" in build.flags else {}
        result = execute([str(executable), str(index)], 5, **environment)
        if result.returncode != 0:
            return Outcome(result.stdout, f"run: {first_error(result)}")
        counted = re.search(r"^retains: (\d+)", result.stderr, re.M)
        return Outcome(result.stdout, retains=int(counted[1]) if counted else result.stderr.count(" retain "))
