"""A small editor: it speaks to a language server over its standard input and output."""

import json
import queue
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parents[3]
PATIENCE = 120
EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 2**31 - 1, "character": 0}}

Message = dict[str, Any]

CAPABILITIES = {
    "workspace": {"inlayHint": {"refreshSupport": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}


def position_of(text: str, needle: str) -> dict[str, int]:
    lines = text[: text.index(needle)].split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text: str, position: dict[str, int]) -> int:
    lines = text.split("\n")
    before = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: position["line"]]) + len(before)


def slice_of(text: str, span: Message) -> str:
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


class Client:
    def __init__(self, *command: str | Path) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.received: queue.Queue[Message | None] = queue.Queue()
        self.published: dict[str, Message] = {}
        self.versions: dict[Path, int] = {}
        self.last_id = 0
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self) -> None:
        assert self.process.stdout
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.received.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        self.received.put(None)

    def close(self) -> int:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self.reader.join()
        self.process.stdout.close()
        return status

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def write_body(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method: str, params: Any = None, **more: Any) -> None:
        self.write_body(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def ask(self, method: str, params: Any = None) -> int:
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        return self.last_id

    def wait_for(self, matches: Callable[[Message], bool]) -> Message:
        while message := self.received.get(timeout=PATIENCE):
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            if matches(message):
                return message
        raise AssertionError("the server has gone")

    def answer_to(self, request: int | None) -> Message:
        return self.wait_for(lambda message: "method" not in message and message["id"] == request)

    def request(self, method: str, params: Any = None) -> Any:
        answer = self.answer_to(self.ask(method, params))
        assert "result" in answer, answer
        return answer["result"]

    def initialize(self, capabilities: Message = CAPABILITIES) -> Any:
        result = self.request("initialize", {"capabilities": capabilities})
        self.notify("initialized", {})
        return result

    def open(self, path: Path, text: str) -> None:
        self.versions[path] = 1
        self.published.pop(path.as_uri(), None)
        item = {"uri": path.as_uri(), "languageId": "cpp", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, path: Path, text: str, span: Message | None = None) -> None:
        self.versions[path] += 1
        item = {"uri": path.as_uri(), "version": self.versions[path]}
        change = {"text": text, "range": span} if span else {"text": text}
        self.notify("textDocument/didChange", {"textDocument": item, "contentChanges": [change]})

    def about(self, path: Path, feature: str, **params: Any) -> Any:
        return self.request("textDocument/" + feature, {"textDocument": {"uri": path.as_uri()}, **params})

    def hints(self, path: Path) -> Any:
        return self.about(path, "inlayHint", range=EVERYWHERE)

    def rewritten(self, path: Path) -> Any:
        command = {"command": "arc.rewrittenSource", "arguments": [path.as_uri()]}
        return self.request("workspace/executeCommand", command)

    def diagnostics(self, path: Path) -> Any:
        def is_current(_: Message) -> bool:
            return bool(self.published.get(path.as_uri(), {}).get("version") == self.versions[path])

        if not is_current({}):
            self.wait_for(is_current)
        return self.published[path.as_uri()]["diagnostics"]


class ServerTest(unittest.TestCase):
    """Each test has an empty folder, whose name needs escaping in a URI."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="arc é%41 "))).resolve()
        self.main = self.folder / "main.cpp"

    def start(self, *options: str, initialize: bool = True) -> Client:
        client = Client("arc-lsp", *options)
        self.addCleanup(client.close)
        if initialize:
            client.initialize()
        return client
