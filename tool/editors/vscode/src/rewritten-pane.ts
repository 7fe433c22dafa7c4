import * as path from "node:path";
import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";

/** The parts of the server's answer that the pane uses. */
export interface RewrittenSource {
  text: string;
  /** For each line of the original, the rewritten line beside it. */
  lines: number[];
  problem: string | null;
}

const scheme = "arc-rewritten";

function paneOf(original: vscode.Uri): vscode.Uri {
  const { dir, name, ext } = path.posix.parse(original.path);
  return vscode.Uri.from({ scheme, path: `${dir}/${name}.rewritten${ext}`, query: original.toString() });
}

/** A read-only view of the rewritten text, which follows the original's edits and cursor. */
export class RewrittenPane implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  /** By the original's URI. */
  private readonly sources = new Map<string, RewrittenSource>();
  private readonly currentLine = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
    after: { color: new vscode.ThemeColor("editorWarning.foreground"), margin: "0 0 0 2em" },
  });

  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    this.currentLine,
    vscode.workspace.registerTextDocumentContentProvider(scheme, this),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === scheme) this.followCursor(document.uri.query);
      else this.refresh([document.uri]);
    }),
    // The server publishes them after each run, also one that a header or new flags caused.
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      this.refresh(uris);
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      this.followCursor(textEditor.document.uri.toString());
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (uri.scheme === scheme) this.sources.delete(uri.query);
    }),
  );

  constructor(private readonly fetch: (original: vscode.Uri) => Promise<RewrittenSource>) {}

  dispose(): void {
    this.subscriptions.dispose();
  }

  async show(): Promise<void> {
    const original = vscode.window.activeTextEditor?.document;
    if (original?.uri.scheme !== "file" || original.languageId !== "cpp") {
      void vscode.window.showInformationMessage("Open a C++ file to see it rewritten.");
      return;
    }
    const document = await vscode.workspace.openTextDocument(paneOf(original.uri));
    await vscode.window.showTextDocument(document, {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
    this.followCursor(original.uri.toString());
  }

  async provideTextDocumentContent(pane: vscode.Uri): Promise<string> {
    const original = pane.query;
    let source = this.sources.get(original) ?? { text: "", lines: [], problem: null };
    try {
      source = await this.fetch(vscode.Uri.parse(original));
    } catch (error) {
      // The edit that overtook this request asks again.
      const isOvertaken = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
      if (!isOvertaken) source = { ...source, problem: (error as Error).message };
    }
    this.sources.set(original, source);
    this.followCursor(original);
    return source.text === "" && source.problem ? `// Not rewritten: ${source.problem}\n` : source.text;
  }

  private refresh(originals: readonly vscode.Uri[]): void {
    for (const original of originals) {
      if (this.sources.has(original.toString())) this.changed.fire(paneOf(original));
    }
  }

  private followCursor(original: string): void {
    const editors = vscode.window.visibleTextEditors;
    const source = this.sources.get(original);
    const editor = [vscode.window.activeTextEditor, ...editors].find((at) => at?.document.uri.toString() === original);
    if (!source || !editor) return;
    const line = source.lines[editor.selection.active.line] ?? source.lines.at(-1) ?? 0;
    const range = new vscode.Range(line, 0, line, 0);
    const contentText = source.text !== "" && source.problem ? `Out of date: ${source.problem}` : "";
    for (const pane of editors) {
      if (pane.document.uri.scheme !== scheme || pane.document.uri.query !== original) continue;
      pane.setDecorations(this.currentLine, [{ range, renderOptions: { after: { contentText } } }]);
      pane.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }
}
