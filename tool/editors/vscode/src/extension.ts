import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";
import { RewrittenPane, type RewrittenSource } from "./rewritten-pane";

let client: LanguageClient | undefined;

async function start(changedFiles: vscode.FileSystemWatcher, output: vscode.OutputChannel): Promise<void> {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("arc");
  const command = settings.get("path", "arc-lsp");
  const args = settings.get<string[]>("arguments", []);
  const options = { cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath };
  try {
    // The client's own message for a missing program does not name it.
    await promisify(execFile)(command, ["--version"], options);
  } catch {
    void vscode.window.showErrorMessage(`Could not start "${command}". Set arc.path to the arc-lsp program.`);
    return;
  }
  client = new LanguageClient(
    "arc",
    "ARC for C++",
    { command, args, options },
    {
      documentSelector: [{ scheme: "file", language: "cpp" }],
      synchronize: { fileEvents: changedFiles },
      outputChannel: output,
    },
  );
  // The client reports a failure itself.
  await client.start().catch(() => undefined);
}

async function fetchRewritten(original: vscode.Uri): Promise<RewrittenSource> {
  if (!client?.isRunning()) throw new Error("arc-lsp is not running");
  // After a reload the pane may be restored before its original.
  await vscode.workspace.openTextDocument(original);
  return (await client.sendRequest(ExecuteCommandRequest.type, {
    command: "arc.rewrittenSource",
    arguments: [client.code2ProtocolConverter.asUri(original)],
  })) as RewrittenSource;
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const changedFiles = vscode.workspace.createFileSystemWatcher(
    "**/{compile_commands.json,*.h,*.hh,*.hpp,*.hxx}",
  );
  const output = vscode.window.createOutputChannel("ARC for C++");
  await start(changedFiles, output);
  const pane = new RewrittenPane(fetchRewritten);
  context.subscriptions.push(
    changedFiles,
    output,
    pane,
    vscode.commands.registerCommand("arc.showRewrittenSource", () => pane.show()),
    vscode.commands.registerCommand("arc.restartServer", () => start(changedFiles, output)),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("arc")) await start(changedFiles, output);
    }),
  );
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
