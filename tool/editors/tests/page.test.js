// The page of --html, in Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { example, launchBrowser, picture, run, scratchFolder } from "./support.js";

const folder = scratchFolder();
const browser = await launchBrowser();
after(() => browser.close());

/** Rewrites the source and opens its page, offline. The test fails on any script error or request. */
async function open(t, source, { name = "example.cpp", flags = [], ...settings } = {}) {
  fs.writeFileSync(path.join(folder, name), source);
  const words = ["--main-file-only", "-o", "out.cpp", "--html", "page.html", "--report", "report.json", ...flags, name];
  run("arc-rewrite", words, { cwd: folder, stdio: "pipe" });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true, ...settings });
  const address = pathToFileURL(path.join(folder, "page.html")).href;
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url() === address || problems.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(address);
  return page;
}

const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
const linesOf = (text) => text.replace(/^\uFEFF|\r?\n$/g, "").split(/\r?\n/);
const litSource = (page) => page.evaluate(() => [...(CSS.highlights.get("source") ?? [])].join("\n"));
const focusedLine = (page) => page.evaluate(() => document.activeElement.closest("code").textContent.trim());

/** The least contrast, by WCAG's formula, between any text on the page and the colour behind it. */
function leastContrast() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (color) => {
    canvas.fillStyle = color;
    canvas.fillRect(0, 0, 1, 1);
    const linear = (byte) => (byte <= 10 ? byte / 3295 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (element) => {
    const color = getComputedStyle(element).backgroundColor;
    return color === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : color;
  };
  const ratios = [...document.querySelectorAll("body :not(script)")].map(
    (element) => luminance(getComputedStyle(element).color) / luminance(behind(element)),
  );
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}

for (const colorScheme of ["light", "dark"]) {
  test(`hovering a call shows its reason, source and partners, in ${colorScheme}`, async (t) => {
    const page = await open(t, example, { colorScheme, viewport: { width: 1280, height: 900 } });
    await page.locator(".op", { hasText: "objc_retainAutoreleasedReturnValue" }).hover();
    assert.match(await page.getByRole("tooltip").innerText(), /create.* \+0/);
    assert.equal(await litSource(page), "Node::create()");
    assert.deepEqual(await page.locator(".partner").allTextContents(), ["objc_release", "objc_release"]);
    assert.ok((await page.evaluate(leastContrast)) >= 4.5);
    await page.screenshot({ path: picture(`page-${colorScheme}.png`) });

    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal((await paper()) === "rgb(255, 255, 255)", colorScheme === "light");
    await page.getByRole("button", { name: "Light / dark" }).click();
    assert.equal((await paper()) === "rgb(255, 255, 255)", colorScheme === "dark");
    assert.ok(await page.getByRole("tooltip").isHidden());
  });
}

test("lines stand beside what they became, and a warning under its line", async (t) => {
  const page = await open(t, example);
  const row = page.locator(".row", { has: page.locator(".original", { hasText: "__weak watcher" }) });
  assert.match(await row.locator(".rewritten").innerText(), /Node \*watcher/);
  assert.match(await page.locator(".row:has(+ .diagnostic) .original").innerText(), /onChange = \^/);
  assert.match(await page.locator(".diagnostic").innerText(), /warning: .*\[arc-retain-cycle\]/);
});

test("the keyboard reaches calls, partners and warnings", async (t) => {
  const page = await open(t, example);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  assert.match(await focusedLine(page), /Node::create/);
  assert.ok(await page.getByRole("tooltip").isVisible());
  await page.keyboard.press("p");
  assert.equal(await focusedLine(page), "objc_release(node);");
  await page.keyboard.press("k");
  assert.equal(await focusedLine(page), "objc_destroyWeak(&watcher);");
  await page.keyboard.press("j");
  await page.keyboard.press("p");
  assert.match(await focusedLine(page), /Node::create/);
  await page.keyboard.press("Escape");
  assert.ok(await page.getByRole("tooltip").isHidden());
  await page.keyboard.press("w");
  assert.match(await page.locator(":focus").innerText(), /arc-retain-cycle/);
});

test("what -O dropped is struck through where it would stand, and says why", async (t) => {
  const page = await open(t, example, { flags: ["-O"], viewport: { width: 1280, height: 900 } });
  const dropped = JSON.parse(read("report.json")).files[0].operations.filter((operation) => operation.dropped);
  const struck = page.locator("del.op");
  assert.equal(await struck.count(), dropped.length);
  assert.equal(await struck.first().evaluate((call) => getComputedStyle(call).textDecorationLine), "line-through");
  assert.equal(await page.locator("del.op ~ .op").first().innerText(), "arc::heapBlock");
  await struck.first().hover();
  const reason = await page.getByRole("tooltip").innerText();
  assert.ok(reason.includes(`Dropped by -O: ${dropped[0].dropped.replaceAll("`", "")}`), reason);
  assert.deepEqual(await page.locator(".rewritten").allTextContents(), linesOf(read("out.cpp")));
  await page.screenshot({ path: picture("page-optimised.png") });
});

test("source text stays text", async (t) => {
  const call = 'find("😀</script><img src=x onerror=alert(1)>`&amp;")';
  const source = `\uFEFF#include <arc/arc.h>\r\n// </code><!-- <b>{0}</b>\r\narc::id find(const char *);\r
void f() {\r\n\t/* é😀 */ arc::id found = ${call};\r\n}`;
  const page = await open(t, source, { name: `<i>"a&b".cpp` });
  assert.deepEqual(await page.locator(".original").allTextContents(), linesOf(source));
  assert.deepEqual(await page.locator(".rewritten").allTextContents(), linesOf(read("out.cpp")));
  assert.match(await page.title(), /^<i>"a&b".cpp/);
  await page.keyboard.press("j");
  assert.equal(await litSource(page), call);
  assert.match(await page.getByRole("tooltip").innerText(), /<\/script>/);
  assert.equal(await page.locator("img").count(), 0);
});

test("5,000 lines have the report's calls, and the last is one key away", async (t) => {
  const [head, visit] = example.split(/(?=^void (?:visit|watch))/m);
  const source = head + Array.from({ length: 556 }, (_, n) => visit.replace("visit", `visit${n}`)).join("");
  assert.ok(linesOf(source).length >= 5000);
  const page = await open(t, source);
  const calls = JSON.parse(read("report.json")).files[0].operations.map((operation) => operation.call);
  assert.deepEqual((await page.locator(".op").allTextContents()).sort(), calls.sort());
  await page.keyboard.press("k");
  const { y } = await page.getByRole("tooltip").boundingBox();
  assert.ok(y > 0 && y < 720);
  assert.equal(await litSource(page), "}");
  await page.screenshot({ path: picture("page-long.png") });
});
