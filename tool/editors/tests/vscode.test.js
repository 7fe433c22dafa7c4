// The packaged extension, installed into code-server and used through Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { build, eventually, launchBrowser, patience, picture, run, scratchFolder } from "./support.js";

const project = scratchFolder();
const home = scratchFolder();
const env = { ...process.env, HOME: home, EXTENSIONS_GALLERY: "{}" };
// Of the built-in extensions, only these two: the others slow the start, and some try to send telemetry.
const builtIn = path.join(run("which", ["code-server"]).trim(), "../../share/code-server/lib/vscode/extensions");
for (const name of ["cpp", "theme-defaults"]) {
  fs.cpSync(path.join(builtIn, name), path.join(home, "built-in", name), { recursive: true });
}
const data = ["--user-data-dir", home, "--builtin-extensions-dir", path.join(home, "built-in")];
run("code-server", [...data, "--install-extension", path.join(build, "arc-rewrite.vsix")], { env });
fs.mkdirSync(path.join(home, "User"), { recursive: true });
fs.writeFileSync(
  path.join(home, "User/settings.json"),
  JSON.stringify({
    "telemetry.telemetryLevel": "off",
    "workbench.enableExperiments": false,
    "window.title": "${activeEditorShort}",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "editor.quickSuggestions": { other: "off" },
    "files.autoSave": "off",
  }),
);
fs.mkdirSync(path.join(project, ".vscode"));
fs.writeFileSync(path.join(project, ".vscode/settings.json"), JSON.stringify({ "arc.path": `${build}/bin/arc-lsp` }));

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1700, height: 870 } });
page.setDefaultTimeout(patience);
const options = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
const server = spawn("code-server", [...data, ...options, "--disable-workspace-trust"], { env, detached: true });

before(async () => {
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  const address = await eventually(() => log.match(/http:\/\/127\.0\.0\.1:\d+/)[0]);
  await page.goto(`${address}/?folder=${project}`);
  await page.getByRole("treeitem", { name: "example.cpp" }).dblclick();
});

after(async () => {
  await browser.close();
  process.kill(-server.pid);
  await once(server, "exit");
});

const original = page.locator('.monaco-editor[data-uri$="/example.cpp"]');
const pane = page.locator('.monaco-editor[data-uri^="arc-rewritten:"]');
const textOf = async (part) => (await part.innerText()).replaceAll("\u00A0", " ");
const sees = (part, pattern) => eventually(async () => assert.match(await textOf(part), pattern));
const lineWith = (editor, text) => editor.locator(".view-line", { hasText: text });

const marksLine = (text) =>
  eventually(async () => {
    const marked = await pane.locator('.view-overlays [class*="TextEditorDecorationType"]').first().boundingBox();
    assert.equal(marked.y, (await lineWith(pane, text).boundingBox()).y);
  });

const isOutOfDate = () =>
  pane.locator(".view-line span").evaluateAll((spans) =>
    spans.some((span) => getComputedStyle(span, "::after").content.includes("Out of date")),
  );

test("shows hints, and their reasons", async () => {
  await sees(original, /node = objc_retainAutoreleasedReturnValue\W+Node::create/);
  await lineWith(original, "node =").getByText("create", { exact: true }).hover();
  await sees(original, /returns \+0/);
});

test("shows the rewritten source, which follows edits and the cursor", async () => {
  await page.getByRole("button", { name: "Show rewritten source" }).click();
  await sees(pane, /objc_initWeak\(&watcher, node\);/);
  await page.keyboard.press("Control+b");
  await lineWith(original, "Node::create").click({ position: { x: 2, y: 5 } });
  await page.keyboard.press("End");
  await page.keyboard.type("\nNode *added = node;");
  await sees(pane, /Node \*added = objc_retain\(node\);/);
  await marksLine("*added");

  await page.keyboard.type("?");
  await eventually(async () => assert.ok(await isOutOfDate()));
  await page.keyboard.press("Backspace");
  await eventually(async () => assert.ok(!(await isOutOfDate())));
});

test("shows a warning and applies its fix", async () => {
  await original.locator(".squiggly-warning").first().waitFor();
  await page.keyboard.press("F8");
  await sees(original, /arc-retain-cycle/);
  await marksLine("objc_storeStrong");
  await page.screenshot({ path: picture("vscode-warning.png") });
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget").getByText(/weak/).first().waitFor();
  await page.keyboard.press("Enter");
  await sees(original, /__weak.* weakNode = objc_initWeak/);
  await original.locator(".squiggly-warning").waitFor({ state: "detached" });
  await sees(pane, /objc_initWeak\(&weakNode/);
  await page.screenshot({ path: picture("vscode-fixed.png") });
});
