"""Times hints for a 1,000-line file that includes the standard library: cold, and after an edit."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

from lsp_client import Client, position_of

HEADERS = ["arc/arc.h", "algorithm", "functional", "iostream", "map", "memory", "string", "vector"]
NODE = "struct Node : arc::Object { static Node *create(); std::string name; Node *next; Node *__weak parent; };\n"
FUNCTION = """int visit{number}(Node *root, const std::map<std::string, int> &sizes) {{
  std::vector<Node *> nodes;
  for (Node *node = root; node; node = node->next) nodes.push_back(node);
  Node *made = Node::create();
  made->parent = root;
  int (^size)() = ^{{ return sizes.at(made->name); }};
  if (nodes.empty()) return 0;
  std::cout << made->name << '\\n';
  return size();
}}
"""
RUNS = 9


def milliseconds(action: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def main(path: Path) -> None:
    text = "".join(f"#include <{name}>\n" for name in HEADERS) + NODE
    text += "".join(FUNCTION.format(number=number) for number in range(100))
    path.write_text(text)
    client = Client("arc-lsp")
    client.initialize()
    place = position_of(text, "  Node *made")
    counts: list[int] = []

    def first_hints() -> None:
        client.open(path, text)
        counts[:] = [len(client.hints(path))]

    def fresh_hints() -> None:
        client.change(path, f"Node *added{len(counts)} = root;\n", {"start": place, "end": place})
        counts.append(len(client.hints(path)))
        assert counts[-1] > counts[-2], "the hints are not fresh"

    cold = milliseconds(lambda: subprocess.run(["arc-rewrite", "--check", path], check=True))
    first, fresh = milliseconds(first_hints), milliseconds(fresh_hints)
    client.close()
    print(f"{len(text.splitlines())} lines, {counts[0]} hints, median of {RUNS} runs")
    print(f"arc-rewrite --check: {cold:.0f} ms\nhints after opening: {first:.0f} ms")
    print(f"hints after an edit: {fresh:.0f} ms, {fresh / cold:.0%} of arc-rewrite --check")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "main.cpp")
