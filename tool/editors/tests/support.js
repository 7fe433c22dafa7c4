// What the tests of the page and of the editors share. `./dev test-editors` puts the programs on PATH.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

export const editors = path.dirname(import.meta.dirname);
export const example = fs.readFileSync(path.join(editors, "../../test-inputs/views/Inputs/example.cpp"), "utf8");
export const build = process.env.ARC_BUILD_DIR ?? path.join(editors, "../../build");
export const patience = 120_000;

export const run = (program, words, options) => execFileSync(program, words, { encoding: "utf8", ...options });

/** Holds example.cpp, and is removed at exit. */
export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "arc-editors-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  fs.writeFileSync(path.join(folder, "example.cpp"), example);
  return folder;
}

/** Where a test leaves something for people to look at. */
export function picture(name) {
  const folder = path.join(build, "pictures");
  fs.mkdirSync(folder, { recursive: true });
  return path.join(folder, name);
}

export const noOtherMachine = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

export const launchBrowser = () =>
  chromium.launch({
    executablePath: run("which", ["chromium"]).trim(),
    args: [noOtherMachine],
  });

/** Repeats a check until it no longer throws. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await setTimeout(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
