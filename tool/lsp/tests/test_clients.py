"""Editors that can do less or more, and what happens outside the editor."""

import subprocess

from lsp_client import EVERYWHERE, Client, Message, ServerTest, position_of
from test_features import CLAIM, CYCLE, NODE, VISIT


class ClientTest(ServerTest):
    def opened(self, text: str, capabilities: Message) -> Client:
        (self.folder / "node.h").write_text(NODE)
        client = self.start(initialize=False)
        client.initialize(capabilities)
        client.open(self.main, text)
        return client

    def test_the_format_that_the_editor_prefers(self) -> None:
        for formats, kind in [([], "plaintext"), (["plaintext", "markdown"], "plaintext"),
                              (["html", "markdown", "plaintext"], "markdown")]:
            client = self.opened(VISIT, {"textDocument": {"hover": {"contentFormat": formats}}})
            contents = client.about(self.main, "hover", position=position_of(VISIT, "create"))["contents"]
            self.assertEqual((contents["kind"], client.hints(self.main)[0]["tooltip"]["kind"]), (kind, kind))
            self.assertIn(CLAIM, contents["value"])

    def test_an_editor_that_declares_nothing(self) -> None:
        client = self.opened(CYCLE, {})
        [warning] = client.diagnostics(self.main)
        self.assertNotIn("relatedInformation", warning)
        self.assertIn("\nnote: ", warning["message"])
        self.assertEqual(client.about(self.main, "codeAction", range=EVERYWHERE), [])

    def test_a_fix_as_a_command(self) -> None:
        client = self.opened(CYCLE, {"workspace": {"applyEdit": True}})
        command = client.about(self.main, "codeAction", range=EVERYWHERE)[0]
        self.assertEqual(set(command), {"title", "command", "arguments"})
        client.ask("workspace/executeCommand", command)
        request = client.wait_for(lambda message: message.get("method") == "workspace/applyEdit")
        self.assertIn("__weak", str(request["params"]["edit"]["changes"][self.main.as_uri()]))
        client.change(self.main, "\n" + CYCLE)
        self.assertEqual(client.answer_to(client.ask("workspace/executeCommand", command))["error"]["code"], -32801)

    def test_only_the_kinds_of_action_that_are_asked_for(self) -> None:
        client = self.opened(CYCLE, {"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}})
        self.assertEqual(client.about(self.main, "codeAction", range=EVERYWHERE, context={"only": ["source"]}), [])
        action = client.about(self.main, "codeAction", range=EVERYWHERE, context={"only": ["quickfix"]})[0]
        self.assertEqual(set(action), {"title", "kind", "diagnostics", "edit"})

    def test_asks_to_hear_of_changed_files(self) -> None:
        client = self.opened("", {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        request = client.wait_for(lambda message: message.get("method") == "client/registerCapability")
        self.assertEqual(request["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles")

    def test_a_header_changes_on_disk_and_the_editor_says_nothing(self) -> None:
        client = self.opened(VISIT, {"workspace": {"inlayHint": {"refreshSupport": True}}})
        self.assertEqual(len(client.hints(self.main)), 2)
        (self.folder / "node.h").write_text(NODE.replace("static", "ARC_RETURNS_RETAINED static"))
        client.wait_for(lambda message: message.get("method") == "workspace/inlayHint/refresh")
        self.assertEqual(len(client.hints(self.main)), 1)
        # Of the same size, and most likely in the same second.
        (self.folder / "node.h").write_text(NODE.replace("static", "/*C_RETURNS_RETAIN*/ static"))
        self.assertEqual(len(client.hints(self.main)), 2)

    def test_ends_with_the_editor(self) -> None:
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            clients = [self.start(f"--clientProcessId={editor.pid}"), self.start("--clientProcessId", str(editor.pid)),
                       self.start(initialize=False)]
            clients[-1].request("initialize", {"processId": editor.pid, "capabilities": {}})
            self.assertEqual([client.process.poll() for client in clients], [None] * 3)
        self.assertEqual([client.process.wait(60) for client in clients], [1] * 3)
