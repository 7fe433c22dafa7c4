"""Hints, hover, diagnostics, fixes and the rewritten text, on buffers that are not saved."""

import json
from pathlib import Path

from lsp_client import EVERYWHERE, Client, ServerTest, offset_of, position_of, slice_of

NODE = """#pragma once
#include <arc/arc.h>
struct Node : arc::Object {
  static Node *create() noexcept;
  void print() noexcept;
  void (^onChange)();
};
"""
HEAD = '#include "node.h"\n'
VISIT = HEAD + "void visit() {\n  Node *node = /* é😀中 */ Node::create();\n}\n"
CYCLE = HEAD + "void watch(Node *node) {\n  node->onChange = /* 😀 */ ^{ node->print(); };\n}\n"
CLAIM = "objc_retainAutoreleasedReturnValue"


class FeatureTest(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.header = self.folder / "node.h"
        self.header.write_text(NODE)

    def opened(self, text: str, *options: str) -> Client:
        client = self.start(*options)
        client.open(self.main, text)
        return client

    def labels(self, client: Client, path: Path | None = None) -> list[str]:
        return [hint["label"] for hint in client.hints(path or self.main)]

    def assert_hints_fit(self, client: Client, text: str) -> None:
        self.assertEqual([(hint["label"], hint["position"]) for hint in client.hints(self.main)],
                         [(CLAIM, position_of(text, "Node::create")), ("objc_release(node)", position_of(text, "}"))])

    def test_hints_and_hover_count_utf16(self) -> None:
        for text in [VISIT, "\ufeff" + VISIT.replace("\n", "\r\n")]:
            client = self.opened(text)
            self.assert_hints_fit(client, text)
            hover = client.about(self.main, "hover", position=position_of(text, "create"))
            self.assertIn("+0", hover["contents"]["value"])
            self.assertEqual(slice_of(text, hover["range"]), "Node::create()")
            self.assertIsNone(client.about(self.main, "hover", position=position_of(text, "中")))

    def test_hints_keep_to_the_range(self) -> None:
        span = {"start": {"line": 3, "character": 0}, "end": {"line": 4, "character": 0}}
        hints = self.opened(VISIT).about(self.main, "inlayHint", range=span)
        self.assertEqual([hint["label"] for hint in hints], ["objc_release(node)"])

    def test_half_typed_code_keeps_the_last_hints_in_their_places(self) -> None:
        client, text = self.opened(VISIT), VISIT
        self.assert_hints_fit(client, text)
        for key in 'if (^(Node *__weak 😀 = "@try':
            place = position_of(text, "Node *node")
            client.change(self.main, key, {"start": place, "end": place})
            text = text.replace("Node *node", key + "Node *node")
            self.assert_hints_fit(client, text)
        self.assertEqual(client.diagnostics(self.main), [])
        answer = client.rewritten(self.main)
        self.assertIn("main.cpp:3:", answer["problem"])
        self.assertIn(CLAIM, answer["text"])
        client.change(self.main, HEAD)
        self.assertEqual(self.labels(client), [])

    def test_a_warning_has_notes_and_a_fix_that_ends_it(self) -> None:
        client, text = self.opened(CYCLE), CYCLE
        [warning] = client.diagnostics(self.main)
        self.assertEqual((warning["code"], warning["severity"]), ("arc-retain-cycle", 2))
        self.assertTrue(warning["relatedInformation"])
        top = {"start": EVERYWHERE["start"], "end": EVERYWHERE["start"]}
        self.assertEqual(client.about(self.main, "codeAction", range=top), [])
        action = client.about(self.main, "codeAction", range=warning["range"])[0]
        edits = action["edit"]["changes"][self.main.as_uri()]
        for edit in reversed(sorted(edits, key=lambda edit: offset_of(CYCLE, edit["range"]["start"]))):
            start, end = (offset_of(CYCLE, edit["range"][side]) for side in ["start", "end"])
            text = text[:start] + edit["newText"] + text[end:]
        client.change(self.main, text)
        self.assertIsNone(client.rewritten(self.main)["problem"])
        self.assertEqual(client.diagnostics(self.main), [])

    def test_warning_options(self) -> None:
        self.assertEqual(self.opened(CYCLE, "-Wno-arc-retain-cycle").diagnostics(self.main), [])
        self.assertEqual(self.opened(CYCLE, "-Werror").diagnostics(self.main)[0]["severity"], 1)

    def test_an_error_of_the_dialect(self) -> None:
        client = self.opened(HEAD + "void drop(Node *node) { delete node; }\n")
        self.assertEqual([(found["code"], found["severity"]) for found in client.diagnostics(self.main)],
                         [("arc-manual-call", 1)])
        self.assertIsNotNone(client.rewritten(self.main)["problem"])

    def test_hover_says_what_a_block_captures(self) -> None:
        hover = self.opened(CYCLE).about(self.main, "hover", position=position_of(CYCLE, "^"))
        self.assertIn("captures `node` (strong, by copy)", hover["contents"]["value"])

    def test_the_position_map(self) -> None:
        answer = self.opened(VISIT).rewritten(self.main)
        output = answer["text"]
        self.assertEqual("".join(slice_of(output, segment["rewritten"]) for segment in answer["segments"]), output)
        copies = [segment for segment in answer["segments"] if segment["copied"]]
        self.assertEqual([slice_of(output, copy["rewritten"]) for copy in copies],
                         [slice_of(VISIT, copy["original"]) for copy in copies])
        beside = [output.split("\n")[line] for line in answer["lines"]]
        self.assertEqual(beside[:4], VISIT.replace("Node::create()", CLAIM + "(Node::create())").split("\n")[:4])

    def test_an_open_header_has_hints_and_its_edits_reach_those_who_include_it(self) -> None:
        client = self.opened(VISIT)
        client.open(self.header, NODE + "inline void poke() { Node::create()->print(); }\n")
        self.assertIn(CLAIM, self.labels(client, self.header))
        self.assertIn(CLAIM, self.labels(client))
        client.change(self.header, NODE.replace("static", "ARC_RETURNS_RETAINED static"))
        client.wait_for(lambda message: message.get("method") == "workspace/inlayHint/refresh")
        self.assertEqual(self.labels(client), ["objc_release(node)"])
        client.notify("textDocument/didClose", {"textDocument": {"uri": self.header.as_uri()}})
        self.assertIn(CLAIM, self.labels(client))

    def test_flags_come_from_the_nearest_database_as_it_is_now(self) -> None:
        for name in ["include", "build"]:
            (self.folder / name).mkdir()
        self.header.rename(self.folder / "include/node.h")
        client = self.opened(VISIT)
        self.assertIn("'node.h' file not found", client.diagnostics(self.main)[0]["message"])

        database = self.folder / "build/compile_commands.json"
        database.write_text("[{")
        client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertIn("not a compilation database", client.rewritten(self.main)["problem"])

        entry = {"directory": str(database.parent), "file": "../main.cpp",
                 "command": "g++ -I../include -fconcepts-diagnostics-depth=2 -MD -c ../main.cpp -o main.o"}
        database.write_text(json.dumps([entry]))
        client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assert_hints_fit(client, VISIT)
        unlisted = self.folder / "other.h"
        client.open(unlisted, VISIT)
        self.assertIn(CLAIM, self.labels(client, unlisted))
        self.assertEqual(list(database.parent.iterdir()), [database])

    def test_flags_on_the_command_line(self) -> None:
        text = HEAD + "bool alive(Node *__weak &node) { return NODE; }\n"
        client = self.opened(text, "--weak-load=autorelease", "--", "-DNODE=node")
        self.assertIn("objc_loadWeak(", client.rewritten(self.main)["text"])
