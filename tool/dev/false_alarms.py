"""Counts the warnings that correct, ordinary C++ draws when it is treated as dialect code.

usage: false_alarms.py ARC-REWRITE [CORPUS...]

Each corpus is copied, and every file of it is given `#include <arc/arc.h>` and one planted bug. The planted bugs that
are reported show which files the checks really saw. Any other diagnostic is printed, and makes the status 1.

A corpus may also be a folder in which migrations.py has converted a project, such as build/migrated/spdlog. All the
sources of its compile database are checked as they are, and the lines of its dialect files are counted.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

PLANTED = """
#ifndef PLANTED_{0}
#define PLANTED_{0}
inline void planted{0}(arc::id __weak *planted) {{ (*planted)->hashAsKey(); }}
#endif
"""

# Templates are checked as they are instantiated, so the header libraries need a user.
JSON_USER = """
#include <nlohmann/json.hpp>
#include <sstream>
template <class J> void use(J value, std::stringstream &stream) {
  value = J::parse(stream, [&](int, typename J::parse_event_t, J &) { return stream.good(); });
  value = value.patch(J::diff(value, value.flatten().unflatten()));
  value.merge_patch(J::from_cbor(J::to_cbor(value)));
  value.update(J::from_msgpack(J::to_msgpack(value)));
  value.push_back({J::from_ubjson(J::to_ubjson(value)), J::from_bson(J::to_bson(value))});
  for (auto &[key, item] : value.items()) stream << key << item << item.dump(2) << std::hash<J>()(item);
  value[typename J::json_pointer("/a/0")] = value.template get<std::map<std::string, std::vector<int>>>();
  value.erase(value.begin());
}
template void use(nlohmann::json, std::stringstream &);
template void use(nlohmann::ordered_json, std::stringstream &);
"""

ADT_USER = """
using namespace llvm;
template class llvm::SmallVectorImpl<std::string>;
template class llvm::SmallVector<int, 4>;
template class llvm::DenseMap<int, std::string>;
template class llvm::SmallDenseMap<int, std::string>;
template class llvm::StringMap<int>;
template class llvm::MapVector<int, int>;
template class llvm::SetVector<int>;
template class llvm::SmallSet<int, 4>;
template class llvm::SmallPtrSet<int *, 4>;
template class llvm::TinyPtrVector<int *>;
template class llvm::IntervalMap<int, int>;
template class llvm::EquivalenceClasses<int>;
template class llvm::PriorityWorklist<int>;
template class llvm::unique_function<void(int)>;
template class llvm::function_ref<void(int)>;
int use(SmallVector<int> numbers) {
  int total = 0;
  auto done = make_scope_exit([&] { total = 0; });
  unique_function<void()> later = [&] { ++total; };
  for (auto [index, number] : enumerate(make_filter_range(numbers, [&](int each) { return each > total; })))
    total += index + number;
  for (int number : map_range(reverse(numbers), [&](int each) { return each + total; })) total += number;
  return total;
}
"""

Units = tuple[list[Path], list[str]]


def plant(source: str, copy: Path) -> None:
    shutil.copytree(source, copy)
    for number, file in enumerate(sorted(each for each in copy.rglob("*") if each.suffix in (".h", ".hpp", ".cc"))):
        file.write_text("#include <arc/arc.h>\n" + file.read_text("utf-8-sig") + PLANTED.format(number))


def googletest(work: Path) -> Units:
    plant("/usr/src/googletest", work / "all")
    gtest, gmock = work / "all/googletest", work / "all/googlemock"
    units = [gtest / "src/gtest-all.cc", gmock / "src/gmock-all.cc", gmock / "test/gmock-actions_test.cc"]
    return units, [f"-I{folder}" for folder in (gtest, gtest / "include", gmock, gmock / "include")]


def nlohmann(work: Path) -> Units:
    plant("/usr/include/nlohmann", work / "nlohmann")
    (work / "user.cpp").write_text(JSON_USER)
    return [work / "user.cpp"], [f"-I{work}"]


def adt(work: Path) -> Units:
    plant("/usr/lib/llvm-19/include/llvm/ADT", work / "llvm/ADT")
    includes = "".join(f"#include <llvm/ADT/{file.name}>\n" for file in sorted((work / "llvm/ADT").glob("*.h")))
    (work / "user.cpp").write_text(includes + ADT_USER)
    return [work / "user.cpp"], [f"-I{work}", "-I/usr/lib/llvm-19/include", "-std=c++17"]


def measure(tool: str, corpus: Callable[[Path], Units]) -> int:
    with tempfile.TemporaryDirectory() as work:
        units, flags = corpus(Path(work))
        result = subprocess.run([tool, "--check", *units, "--", *flags], capture_output=True, text=True, check=False)
        found = re.findall(r"^((\S+?):\d+:\d+: (?:warning|error): .*)$", result.stderr, re.MULTILINE)
        checked = {file for message, file in found if "*planted" in message}
        alarms = sorted({message for message, _ in found if "*planted" not in message})
        lines = sum(Path(file).read_bytes().count(b"\n") for file in checked)
    print(*alarms, f"{corpus.__name__}: {len(alarms)} false alarms in {len(checked)} files, {lines} lines", sep="\n")
    return len(alarms) if checked else 1


def measure_migrated(tool: str, folder: Path) -> int:
    command: list[str | Path] = [tool, "--check", "-p", folder / "database", "--report=-"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    warnings = sorted(set(re.findall(r"^\S+?:\d+:\d+: (?:warning|error): .*$", result.stderr, re.MULTILINE)))
    checked = {Path(file["path"]).resolve() for file in json.loads(result.stdout)["files"] if file["kind"] == "dialect"}
    lines = sum(file.read_bytes().count(b"\n") for file in checked)
    print(*warnings, f"{folder.name}: {len(warnings)} warnings in {len(checked)} files, {lines} lines", sep="\n")
    return len(warnings) if checked else 1


def main(tool: str, names: list[str]) -> int:
    corpora = [corpus for corpus in (googletest, nlohmann, adt) if not names or corpus.__name__ in names]
    counts = [measure(tool, corpus) for corpus in corpora]
    counts += [measure_migrated(tool, Path(name)) for name in names if Path(name, "database").is_dir()]
    return int(any(counts) or not counts)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]) if len(sys.argv) > 1 else __doc__)
