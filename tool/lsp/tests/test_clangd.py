"""The recipe in tool/editors/clangd.yaml, under clangd itself."""

import json
import shutil

from lsp_client import ROOT, Client, ServerTest

DIALECT = """#include <arc/foundation.h>
struct Node : arc::Object { Node *__weak parent; __unsafe_unretained Node *next; };
void (^counter(ARC_CONSUMED Node *node))() {
  __block int count = 0;
  __autoreleasepool {
    try { throw (__bridge Node *)(__bridge void *)node; } catch (...) {} __finally { ++count; }
  }
  return ^{ ++count; };
}
"""


class ClangdTest(ServerTest):
    def test_shows_true_errors_only(self) -> None:
        shutil.copy(ROOT / "tool/editors/clangd.yaml", self.folder / ".clangd")
        words = ["arc-c++", "--arc-checked", "-Wall", f"-isystem{ROOT}/runtime-shim/include", "-c", "main.cpp"]
        entry = {"directory": str(self.folder), "file": "main.cpp", "arguments": words}
        (self.folder / "compile_commands.json").write_text(json.dumps([entry]))
        client = Client("clangd-19", "--log=error", "--background-index=false")
        self.addCleanup(client.close)
        client.initialize()
        client.open(self.main, DIALECT + "int wrong = noSuchName;\n")
        self.assertEqual([found["code"] for found in client.diagnostics(self.main)], ["undeclared_var_use"])
        client.request("shutdown")
        client.notify("exit")
