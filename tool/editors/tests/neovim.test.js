// Neovim in a terminal of its own, with the configuration that the manual gives.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { editors, eventually, picture, run, scratchFolder } from "./support.js";

const folder = scratchFolder();
const manual = fs.readFileSync(path.join(editors, "../../docs/editors.md"), "utf8");
const configuration = manual.match(/```lua\n(.*?)```/s)[1].replace("/path/to/editors", editors);
fs.writeFileSync(path.join(folder, "init.lua"), configuration);

const env = { ...process.env, HOME: folder, LC_ALL: "C.UTF-8" };
const tmux = (...words) => run("tmux", ["-S", path.join(folder, "tmux"), ...words], { cwd: folder, env });
const screen = () => tmux("capture-pane", "-p");
const sees = (pattern) => eventually(() => assert.match(screen(), pattern));
const type = (...keys) => tmux("send-keys", ...keys);

tmux("new-session", "-d", "-x", "200", "-y", "60", "nvim", "-n", "-u", "init.lua", "example.cpp");
after(() => tmux("kill-server"));

test("shows hints, and their reasons", async () => {
  await sees(/Node \*node = objc_retainAutoreleasedReturnValue Node::create\(\);/);
  type("/Node::create", "Enter", "K");
  await sees(/returns \+0/);
});

test("shows the rewritten source, which follows edits and the cursor", async () => {
  type(":ArcRewritten", "Enter");
  await sees(/│ +objc_initWeak\(&watcher, node\);/);
  // tmux ends a command at a word that ends in a semicolon.
  type("o", "Node *added = node; // new", "Escape");
  await sees(/│ +Node \*added = objc_retain\(node\);/);
  type(":echo 'beside:' win_execute(win_getid(2), 'print')->trim()", "Enter");
  await sees(/beside: Node \*added = objc_retain/);

  type("I", "half(", "Escape");
  await sees(/Not rewritten: /);
  type("u");
  await eventually(() => assert.doesNotMatch(screen(), /Not rewritten/));
});

test("shows a warning and applies its fix", async () => {
  type("]d", "C-w", "d");
  await sees(/this makes a retain cycle/);
  fs.writeFileSync(picture("neovim.txt"), screen());
  type("gra");
  await sees(/1: .*weak/);
  type("1", "Enter");
  await sees(/__weak.* weakNode =/);
  await eventually(() => assert.doesNotMatch(screen(), /^W /m));
});
