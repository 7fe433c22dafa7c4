// The page of --html, in Chromium and Firefox.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  addressIn, click, fixed, inEachBrowser, isSeen, leastContrast, lit, press, read, reportedOperations, settle, textOf,
  textsOf, travel,
} from "./page-support.js";
import { editors, example } from "./support.js";

const input = (name) => fs.readFileSync(path.join(editors, "../../test-inputs/views/Inputs", name), "utf8");
const tour = fs.readFileSync(path.join(editors, "../dev/tour.cpp"), "utf8");
const sharedHeader = Object.fromEntries(["shared.h", "quiet.cpp", "loud.cpp"].map((name) => [name, input(name)]));

const linesOf = (text) => text.replace(/^\uFEFF|\r?\n$/g, "").split(/\r?\n/);
const lineWith = (text, part) => linesOf(text).findIndex((line) => line.includes(part)) + 1;
const [head, visit, watch] = example.split(/(?=^void (?:visit|watch))/m);
const numbered = (functions, number) => functions.replace(/(?<=^void \w+)\(/gm, `${number}(`);
const repeated = (count, functions) => Array.from({ length: count }, (_, n) => numbered(functions, n)).join("");
const long = head + repeated(60, visit + watch);

const claim = '[data-place="11-call1"]';
const numberOf = (line) => `.row > a:first-child[data-number="${line}"]`;
const selectedPlace = (page) => page.$eval(".selected", (element) => element.dataset.place);
const isLight = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");

async function scrollToLine(page, line) {
  // Twice, since the chunks around it get their true heights only when they are near.
  for (let round = 0; round < 2; ++round) {
    await page.$eval(numberOf(line), (number) => number.scrollIntoView());
    await settle(page);
  }
}

function explainingTests(open, photograph) {
  test("hovering a call shows its reason, source and partners", async (t) => {
    const page = await open(t, example, { height: 900 });
    await page.hover(claim);
    assert.match(await textOf(page, "#reason"), /create.* \+0.*Balanced on line 14, line 17$/);
    assert.equal(await lit(page, "source"), "Node::create()");
    assert.deepEqual(await textsOf(page, ".partner"), ["objc_release", "objc_release"]);
    await photograph(page, "light");
    await page.hover("h1");
    assert.ok(!(await isSeen(page, "#reason")));
  });

  test("each release in the tour names what it balances, and links to it", async (t) => {
    const page = await open(t, tour);
    const places = await page.$$eval(".op.release", (releases) => releases.map((release) => release.dataset.place));
    const explanations = [];
    for (const place of places) {
      await click(page, `[data-place="${place}"]`);
      explanations.push(await textOf(page, "#reason"));
      assert.match(explanations.at(-1), /(Balances .*|balance) on line \d+/);
      await press(page, "Escape");
    }
    const captive = explanations.findIndex((text) => text.includes('Balances new Node("captive")'));
    await click(page, `[data-place="${places[captive]}"]`);
    assert.equal(await lit(page, "origin"), 'new Node("captive")');
    await photograph(page, "tour");
    await click(page, "#reason a");
    assert.match(await textOf(page, ".selected"), /new Node\("captive"\)/);
    const store = lineWith(tour, "root = nullptr");
    assert.ok(explanations.some((text) => text.endsWith(`After a store, it balances that instead: line ${store}`)));
  });

  test("all that -O dropped is struck through, and says why", async (t) => {
    const page = await open(t, input("three-returns.cpp"), { flags: ["-O"] });
    const dropped = reportedOperations().filter((operation) => operation.dropped);
    assert.equal(dropped.length, 12);
    assert.equal((await textsOf(page, "del.op")).length, 12);
    assert.equal(await page.$eval("del.op", (call) => getComputedStyle(call).textDecorationLine), "line-through");
    await page.hover("del.op");
    assert.ok((await textOf(page, "#reason")).includes(`Dropped by -O: ${dropped[0].dropped.replaceAll("`", "")}`));
    assert.deepEqual(await textsOf(page, ".rewritten"), linesOf(read("out.cpp")));
    await photograph(page, "optimised");
  });

  test("lines stand beside what they became, and a warning under its line", async (t) => {
    const page = await open(t, example);
    assert.match(await textOf(page, `${numberOf(12)} ~ .rewritten`), /Node \*watcher/);
    assert.match(await textOf(page, ".row:has(+ .diagnostic) .original"), /onChange = \^/);
    assert.match(await textOf(page, ".diagnostic"), /warning: .*\[arc-retain-cycle\]/);
  });

  test("a shared header's warning is there in either order, and its note leads to another file and back", async (t) => {
    for (const files of [sharedHeader, Object.fromEntries(Object.entries(sharedHeader).reverse())]) {
      const page = await open(t, files, { height: 400 });
      assert.equal((await textsOf(page, '[data-address="#shared.h"] .diagnostic')).length, 1);
      await click(page, ".note a");
      assert.match(await textOf(page, ".selected"), /^void loud/);
      assert.ok(await isSeen(page, ".selected"));
      await travel(page, -1);
      assert.match(await addressIn(page), /^#shared.h:\d+-warning1$/);
      assert.ok(await isSeen(page, ".diagnostic.selected > p"));
    }
  });

  test("a fix shows its place, and the code as --fix leaves it", async (t) => {
    const page = await open(t, example);
    await press(page, "w");
    await photograph(page, "warning");
    assert.equal(await page.$eval(".before a", (link) => link.hash), "#example.cpp:20");
    const [before, after] = await textsOf(page, ".hunk pre");
    assert.equal(before, linesOf(example)[19]);
    assert.equal(example.replace(before, after), fixed(example));
  });

  test("source text stays text", async (t) => {
    const call = 'find("😀</script><img src=x onerror=alert(1)>`&amp;")';
    const source = `\uFEFF#include <arc/arc.h>\r\n// </code><!-- <b>{0}</b>\r\narc::id find(const char *);\r
struct Node : arc::Object { void (^run)(); };\r\nvoid f() {\r\n\t/* é😀 */ arc::id found = ${call};\r\n}\r
void operator<(Node &, Node *node) { node->run = ^{ (void)node; /* </pre><img src=x> */ }; }`;
    const name = `<img>"a&b#%41:1 é.cpp`;
    const page = await open(t, { [name]: source });
    assert.deepEqual(await textsOf(page, ".original"), linesOf(source));
    assert.deepEqual(await textsOf(page, ".rewritten"), linesOf(read("out.cpp")));
    assert.ok((await page.title()).startsWith(name));
    assert.equal(await textOf(page, "#entries b"), name);
    assert.match(await textOf(page, ".after pre"), /<\/pre><img src=x>/);
    await press(page, "j");
    await page.reload();
    assert.equal(await lit(page, "source"), call);
    assert.match(await textOf(page, "#reason"), /<\/script>/);
    assert.deepEqual(await textsOf(page, "img"), []);
  });
}

function movingTests(open, photograph) {
  test("the keyboard reaches calls, partners and warnings", async (t) => {
    const page = await open(t, example);
    await press(page, "j", "Tab");
    assert.equal(await addressIn(page), "#example.cpp:12-call1");
    await press(page, "k", "p");
    assert.equal(await textOf(page, ":focus"), "objc_release");
    await press(page, "p");
    assert.equal(await selectedPlace(page), "11-call1");
    assert.ok(await isSeen(page, "#reason"));
    await press(page, "Escape");
    await page.hover('[data-place="12-call1"]');
    await page.hover("h1");
    assert.ok(!(await isSeen(page, "#reason")));
    await press(page, "w");
    assert.match(await textOf(page, ":focus"), /arc-retain-cycle/);
  });

  test("an address opens at its line or call, and Back and Forward retrace the steps", async (t) => {
    const line = lineWith(long, "visit50") + 1;
    const page = await open(t, long, { address: `#example.cpp:${line}-call1` });
    assert.ok((await isSeen(page, `[data-place="${line}-call1"].selected`)) && (await isSeen(page, "#reason")));
    await click(page, numberOf(line + 9));
    assert.equal(await addressIn(page), `#example.cpp:${line + 9}`);
    await click(page, '#entries a[title^="visit2("]');
    assert.match(await textOf(page, ".selected"), /visit2\(/);
    await travel(page, -1);
    assert.ok(await isSeen(page, `${numberOf(line + 9)} + .selected`));
    await travel(page, -1);
    assert.ok((await isSeen(page, `[data-place="${line}-call1"].selected`)) && (await isSeen(page, "#reason")));
    await travel(page, 2);
    assert.ok(await isSeen(page, ".original.selected"));
  });

  test("Back returns to where the page was scrolled before it had an address", async (t) => {
    const page = await open(t, long);
    await scrollToLine(page, 30);
    await click(page, '#entries a[title^="visit20("]');
    await travel(page, -1);
    assert.ok(await isSeen(page, numberOf(31)));
  });

  test("a typed address may name a rewritten line, and a stale one leads as near as it can", async (t) => {
    const page = await open(t, example);
    const selectedAt = async (address) => {
      await page.evaluate((address) => void (location.hash = address), address);
      await settle(page);
      return textsOf(page, ".selected");
    };
    assert.deepEqual(await selectedAt("example.cpp:out12"), [linesOf(read("out.cpp"))[11]]);
    assert.deepEqual(await selectedAt("example.cpp:12-call99"), [linesOf(example)[11]]);
    assert.deepEqual(await selectedAt("example.cpp:999"), await textsOf(page, "section"));
    assert.deepEqual(await selectedAt('gone%.cpp:1"]'), []);
  });

  for (const width of [1280, 390]) {
    test(`j, k and w go on from the scroll position and explain in view, ${width} px wide`, async (t) => {
      const page = await open(t, long, { width });
      await press(page, "j");
      for (const [key, name] of [["j", "visit40"], ["k", "visit20"], ["w", "visit30"]]) {
        const line = lineWith(long, name);
        await scrollToLine(page, line);
        await press(page, key);
        const distance = parseInt(await selectedPlace(page)) - line;
        assert.ok(distance > 0 && distance <= { j: 1, k: 36, w: 10 }[key], `${key} went ${distance} lines`);
        assert.ok(await isSeen(page, key === "w" ? ".selected > p" : ".selected"), key);
        assert.ok(key === "w" || (await isSeen(page, "#reason")), key);
      }
      for (let count = 0; count < 20; ++count) {
        await press(page, "j");
        assert.ok((await isSeen(page, ".selected")) && (await isSeen(page, "#reason")), await selectedPlace(page));
      }
    });
  }

  test("the outline stays at hand, follows the scrolling, and finds a function", async (t) => {
    const page = await open(t, { "a/main.cpp": long, "b/main.cpp": `${head}void join() {}\n` });
    assert.deepEqual(await textsOf(page, "#entries b"), ["a/main.cpp", "b/main.cpp"]);
    assert.equal((await textsOf(page, "#entries li li")).length, 121);
    await scrollToLine(page, lineWith(long, "visit45") + 2);
    assert.equal(await textOf(page, "[aria-current]"), "visit45()");
    assert.ok(await isSeen(page, "[aria-current]"));
    await photograph(page, "outline");
    await page.type("#outline input", "join");
    assert.deepEqual(await textsOf(page, "#entries li li:not([hidden])"), ["join()"]);
    await press(page, "Enter");
    assert.equal(await addressIn(page), "#b/main.cpp:10");
    assert.ok(await isSeen(page, ".selected"));
  });

  test("390 px hold the page, its drawer and its buttons", async (t) => {
    const page = await open(t, { [`${"long-name-".repeat(9)}.cpp`]: example }, { width: 390, height: 760 });
    const overflowing = () =>
      page.$$eval("html, header, .chunk", (all) => all.filter((box) => box.scrollWidth > box.clientWidth).length);
    assert.equal(await overflowing(), 0);
    await click(page, '[data-key="j"]');
    for (const part of [".selected", `${numberOf(11)} + code`, "#reason"]) assert.ok(await isSeen(page, part), part);
    assert.equal(await overflowing(), 0);
    await photograph(page, "narrow");
    await click(page, '[data-key="o"]');
    await photograph(page, "narrow-outline");
    await click(page, '#entries a[title^="watch"]');
    assert.ok(await isSeen(page, ".original.selected"));
    await photograph(page, "narrow-warning");
  });

  test("5,000 lines have the report's calls, and the last is one key away", async (t) => {
    const source = head + repeated(556, visit);
    assert.ok(linesOf(source).length >= 5000);
    const page = await open(t, source);
    assert.deepEqual((await textsOf(page, ".op")).sort(), reportedOperations().map(({ call }) => call).sort());
    await press(page, "j", "k");
    assert.equal(parseInt(await selectedPlace(page)), linesOf(source).length - 1);
    assert.ok((await isSeen(page, ".selected")) && (await isSeen(page, "#reason")));
  });
}

inEachBrowser("The page", {}, (open, photograph) => {
  explainingTests(open, photograph);
  movingTests(open, photograph);

  test("the chosen theme outlives a reload, and both are legible", async (t) => {
    const page = await open(t, example, { address: "#example.cpp:11-call1" });
    for (const isLightNow of [true, false, true]) {
      await page.reload();
      assert.equal(await isLight(page), isLightNow);
      assert.ok((await leastContrast(page)) >= 4.5);
      await click(page, "#theme");
    }
  });
});

inEachBrowser("On a dark desktop that forbids storage", { isDark: true, forbidsStorage: true }, (open, photograph) => {
  test("the page follows the desktop, and its theme and keys work", async (t) => {
    const page = await open(t, example, { height: 900 });
    assert.ok(await page.evaluate(() => !localStorage));
    assert.ok(!(await isLight(page)));
    await press(page, "j");
    assert.ok(await isSeen(page, "#reason"));
    await photograph(page, "dark");
    await click(page, "#theme");
    assert.ok(await isLight(page));
  });
});
