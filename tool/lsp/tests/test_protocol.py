"""The server's life cycle, and what it does with messages that are wrong."""

import subprocess

from lsp_client import EVERYWHERE, Client, ServerTest


class ProtocolTest(ServerTest):
    def error_of(self, client: Client, request: int | None) -> int:
        return int(client.answer_to(request)["error"]["code"])

    def assert_alive(self, client: Client) -> None:
        client.open(self.main, "int x;\n")
        self.assertEqual(client.rewritten(self.main)["problem"], None)

    def test_life_cycle(self) -> None:
        client = self.start(initialize=False)
        self.assertEqual(self.error_of(client, client.ask("textDocument/hover")), -32002)
        self.assertEqual(client.initialize()["capabilities"]["positionEncoding"], "utf-16")
        self.assertEqual(self.error_of(client, client.ask("textDocument/rename")), -32601)
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(self.error_of(client, client.ask("textDocument/hover")), -32600)
        client.notify("exit")
        self.assertEqual(client.process.wait(60), 0)

    def test_ends_when_the_editor_goes_in_mid_message(self) -> None:
        client = self.start()
        client.write(b'Content-Length: 50\r\n\r\n{"id":')
        self.assertEqual(client.close(), 1)

    def test_malformed_bodies(self) -> None:
        client = self.start()
        deep = b"[" * 200000 + b"]" * 200000
        for body, code in [(b"", -32700), (b'{"id": 1', -32700), (b'"\xff"', -32700), (b"[]", -32600), (b"7", -32600),
                           (b'{"method": 3}', -32600), (deep, -32600)]:
            client.write_body(body)
            self.assertEqual(self.error_of(client, None), code, body[:20])
        client.write_body(b'{"id": 99, "method": "textDocument/hover", "params": {"textDocument": {"uri": %s}}}' % deep)
        self.assertEqual(self.error_of(client, 99), -32602)
        self.assert_alive(client)

    def test_malformed_headers(self) -> None:
        client = self.start()
        for header in [b"Content-Length: x", b"Content-Length: -1", b"Content-Length: 99999999999999", b"Hello"]:
            client.write(header + b'\r\n\r\n{"method": "lost"}')
            self.assertEqual(self.error_of(client, None), -32700, header)
        body = b'{"id": 99, "method": "none"}'
        client.write(b"content-length: %d\nContent-Type: application/json\n\n%s" % (len(body), body))
        self.assertEqual(self.error_of(client, 99), -32601)
        self.assert_alive(client)

    def test_wrong_parameters(self) -> None:
        client = self.start()
        client.open(self.main, "int x;\n")
        item = {"uri": self.main.as_uri()}
        for params in [None, {}, {"textDocument": item}, {"textDocument": item, "position": {"line": "one"}}]:
            self.assertEqual(self.error_of(client, client.ask("textDocument/hover", params)), -32602)
            client.notify("textDocument/didChange", params)
            client.notify("textDocument/didOpen", params)
        self.assertIsNone(client.about(self.main, "hover", position={"line": -4, "character": 10**12}))
        self.assertIsNone(client.hints(self.folder / "never-opened.cpp"))
        client.notify("textDocument/didOpen", {"textDocument": {"uri": "untitled:1", "text": "int x;"}})
        self.assert_alive(client)

    def test_skips_what_is_cancelled_or_overtaken(self) -> None:
        # The server reads its database from this pipe, and so is busy for as long as the test needs.
        client = self.start()
        pipe = self.folder / "compile_commands.json"
        subprocess.run(["mkfifo", pipe], check=True)
        client.open(self.main, "int x;\n")
        with pipe.open("w") as database:
            pipe.unlink()
            params = {"textDocument": {"uri": self.main.as_uri()}, "range": EVERYWHERE}
            cancelled = client.ask("textDocument/inlayHint", params)
            client.notify("$/cancelRequest", {"id": cancelled})
            client.change(self.main, "int y;\n")
            overtaken = client.ask("textDocument/inlayHint", params)
            client.change(self.main, "int z;\n")
            # More than a pipe holds, so everything before it has been read when this returns.
            client.notify("$/padding", " " * 2**21)
            database.write("[]")
        self.assertEqual(self.error_of(client, cancelled), -32800)
        self.assertEqual(self.error_of(client, overtaken), -32801)
        self.assertIn("int z;", client.rewritten(self.main)["text"])

    def test_survives_a_crash_of_the_parser(self) -> None:
        client = self.start()
        client.open(self.main, "int x;\n#pragma clang __debug crash\n")
        self.assertIn("crashed", client.rewritten(self.main)["problem"])
        self.assert_alive(client)

    def test_wrong_usage(self) -> None:
        for arguments in [["main.cpp"], ["--html", "page.html"], ["--no-such-option"], ["--clientProcessId"]]:
            run = subprocess.run(["arc-lsp", *arguments], capture_output=True, input=b"")
            self.assertEqual((run.returncode, run.stdout), (2, b""))
