// Opens pages of --html in Chromium and Firefox. Puppeteer drives both, since Playwright needs a Firefox of its own.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { noOtherMachine, picture, run, scratchFolder } from "./support.js";

const folder = scratchFolder();
const installed = (program) => run("which", [program]).trim();

const launchers = {
  chromium: ({ isDark, forbidsStorage }) => ({
    browser: "chrome",
    executablePath: installed("chromium"),
    args: [
      noOtherMachine,
      `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`,
      ...(forbidsStorage ? ["--disable-local-storage"] : []),
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: ({ isDark, forbidsStorage }) => ({
    browser: "firefox",
    executablePath: installed("firefox-esr"),
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
      "dom.storage.enabled": !forbidsStorage,
    },
  }),
};

export const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
export const reportedOperations = () => JSON.parse(read("report.json")).files[0].operations;

export function fixed(source) {
  fs.writeFileSync(path.join(folder, "fixed.cpp"), source);
  run("arc-rewrite", ["--fix", "fixed.cpp"], { cwd: folder, stdio: "pipe" });
  return read("fixed.cpp");
}

/** Rewrites one source, or the `.cpp` files of a map from names to texts, and gives the page's URL. */
function writePage(sources, flags) {
  const files = typeof sources === "string" ? { "example.cpp": sources } : sources;
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const inputs = Object.keys(files).filter((name) => name.endsWith(".cpp"));
  const output = inputs.length === 1 ? ["--main-file-only", "-o", "out.cpp"] : [];
  const words = [...output, "--html", "page.html", "--report", "report.json", ...flags, ...inputs];
  run("arc-rewrite", words, { cwd: folder, stdio: "pipe" });
  return pathToFileURL(path.join(folder, "page.html")).href;
}

/** Declares a suite for each browser. A test fails on any script error, console message or request of its page. */
export function inEachBrowser(title, settings, declareTests) {
  for (const [name, launcher] of Object.entries(launchers)) {
    describe(`${title}, in ${name}`, () => {
      let browser;
      before(async () => (browser = await puppeteer.launch(launcher(settings))));
      after(() => browser.close());

      async function open(t, sources, { flags = [], width = 1280, height = 720, address = "" } = {}) {
        const url = writePage(sources, flags);
        const page = await browser.newPage();
        const problems = [];
        page.on("pageerror", (error) => problems.push(error));
        page.on("console", (message) => problems.push(message.text()));
        page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
        t.after(async () => {
          await page.evaluate(() => localStorage?.clear());
          await page.close();
          assert.deepEqual(problems, []);
        });
        await page.setViewport({ width, height });
        await page.goto(url + address);
        await settle(page);
        return page;
      }
      declareTests(open, (page, subject) => page.screenshot({ path: picture(`page-${subject}-${name}.png`) }));
    });
  }
}

/** Waits until chunks that came into view are laid out, and scrolling has been noticed. */
export const settle = (page) =>
  page.evaluate(async () => {
    for (let frames = 0; frames < 4; ++frames) await new Promise(requestAnimationFrame);
  });

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settle(page);
  }
}

export async function click(page, selector) {
  await page.click(selector);
  await settle(page);
}

export async function travel(page, steps) {
  await page.evaluate(
    (steps) =>
      new Promise((arrived) => {
        addEventListener("hashchange", () => arrived(), { once: true });
        history.go(steps);
      }),
    steps,
  );
  await settle(page);
}

export const textsOf = (page, selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));
export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const addressIn = (page) => page.evaluate(() => location.hash);
export const lit = (page, name) => page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].join("\n"), name);

/** Whether the element is inside the window with nothing over it. */
export const isSeen = (page, selector) =>
  page.$eval(selector, (element) => {
    const boxes = [...element.getClientRects()].filter((box) => box.width > 4);
    const isOnTop = ({ left, right, top, bottom }) =>
      [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
    return boxes.length > 0 && boxes.every((box) => box.left >= 0 && box.right <= innerWidth && isOnTop(box));
  });

/** The least contrast, by WCAG's formula, between any text on the page and the colour behind it. */
export const leastContrast = (page) =>
  page.evaluate(() => {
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
  });
