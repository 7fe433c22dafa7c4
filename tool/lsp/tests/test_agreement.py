"""The rewritten text, the report, the page and the hints list the same operations."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from lsp_client import ROOT, ServerTest, offset_of

# Independent of the rewriter's own table, except for the names that do not start with `objc_`.
CALL = re.compile(
    rb"\b(objc_\w+|arc::(?:temporary|take|WriteBack|WriteBackLater|claimOffer|throwObject|lend|moveStrong|heapBlock)"
    rb"|(?<= = )arc::asWeak|ARC_BORROW"
    rb"|ARC_(?:HOLD|HOLD_CONSUMED|CLAIM|ADOPT|OWN|CAPTURE|RETAINED|AUTORELEASING|OFFER|RETURN_LOCAL|RETURN_MOVED"
    rb"|THROWN))[(<]")
EVERY_CALL = ROOT / "test-inputs/views/Inputs/every-call.cpp"
FLAGS = ["--", "-std=c++20", f"-I{ROOT}/test-inputs/include"]


def label_of(operation: Any) -> str:
    return "dropped " * bool(operation["dropped"]) + "guard " * bool(operation["guard"]) + str(operation["call"])


class AgreementTest(ServerTest):
    def check_text(self, text: bytes, original: bytes, operations: list[Any]) -> None:
        for operation in operations:
            span = operation["rewritten"]
            self.assertEqual(text[span["begin"]["offset"]:span["end"]["offset"]].decode(), operation["call"])
        self.assertEqual(len({operation["rewritten"]["begin"]["offset"] for operation in operations}), len(operations))
        inserted = Counter(CALL.findall(text)) - Counter(CALL.findall(original))
        self.assertEqual(inserted, Counter(operation["call"].encode() for operation in operations))

    def check(self, source: Path, *options: str) -> set[str]:
        report, page = self.folder / "report.json", self.folder / "page.html"
        command = ["arc-rewrite", "-w", "--main-file-only", f"--report={report}", f"--html={page}", str(source)]
        text = subprocess.run([*command, *options, *FLAGS], check=True, stdout=subprocess.PIPE).stdout
        text = text.split(b"\n#if !defined(ARC_REWRITTEN_")[0]
        original = source.read_bytes()
        file = json.loads(report.read_bytes())["files"][0]
        listed = file["operations"]
        operations = [operation for operation in listed if not operation["dropped"]]
        dropped = [operation for operation in listed if operation["dropped"]]
        self.assertEqual(bool(dropped), "-O" in options)
        self.assertTrue(all(operation["reason"] for operation in listed))
        self.assertFalse(any(operation["rewritten"] for operation in dropped))
        self.assertEqual(file["rewrittenText"], text.decode())
        self.check_text(text, original, operations)

        section = page.read_text().split("</section>")[0]
        for tag, shown in [("ins", operations), ("del", dropped)]:
            self.assertEqual(Counter(re.findall(rf'<{tag} [^>]*data-title="([\w:]+)', section)),
                             Counter(operation["call"] for operation in shown))

        client, buffer = self.start(*options, *FLAGS), original.decode()
        client.open(source, buffer)
        hints = [(len(buffer[:offset_of(buffer, hint["position"])].encode()), hint["label"].split("(")[0])
                 for hint in client.hints(source)]
        self.assertEqual(hints, [(operation["site"]["offset"], label_of(operation)) for operation in listed])
        self.assertEqual(client.rewritten(source)["text"], text.decode())
        client.close()
        return {operation["call"] for operation in operations}

    def test_every_call(self) -> None:
        calls = self.check(EVERY_CALL)
        self.assertEqual(len([call for call in calls if call.startswith("objc_")]), 17)
        self.assertTrue(calls.issuperset(["arc::temporary", "arc::WriteBack", "arc::asWeak", "ARC_HOLD"]))

    def test_optimised(self) -> None:
        self.assertLessEqual({"arc::lend", "ARC_BORROW", "arc::moveStrong"}, self.check(EVERY_CALL, "-O"))

    def test_other_modes(self) -> None:
        self.assertTrue(self.check(EVERY_CALL, "--weak-load=autorelease", "--line-directives"))

    def test_crlf_and_a_byte_order_mark(self) -> None:
        self.main.write_bytes(b"\xef\xbb\xbf" + EVERY_CALL.read_bytes().replace(b"\n", b"\r\n"))
        self.assertTrue(self.check(self.main))
