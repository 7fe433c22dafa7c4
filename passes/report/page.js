"use strict";

const reason = document.getElementById("reason");
const calls = [...document.querySelectorAll(".op")];
const diagnostics = [...document.querySelectorAll(".diagnostic")];

// A retain has one release for each way out, so it may have many partners.
const partners = new Map(calls.map((call) => [call, []]));
for (const call of calls) {
  const partner = document.getElementById(call.dataset.partner);
  if (!partner) continue;
  partners.get(call).push(partner);
  partners.get(partner).push(call);
}

const originalLines = new Map(
  [...document.querySelectorAll("section")].map((section) => [section, section.querySelectorAll(".original")]),
);

function rangeIn(line, from, to) {
  const range = new Range();
  range.selectNodeContents(line);
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  for (let start = 0, node; (node = walker.nextNode()); start += node.length) {
    if (from >= start && from <= start + node.length) range.setStart(node, from - start);
    if (to >= start && to <= start + node.length) range.setEnd(node, to - start);
  }
  return range;
}

function sourceOf(element) {
  const [firstLine, from, lastLine, to] = element.dataset.source.split(" ").map(Number);
  const lines = originalLines.get(element.closest("section"));
  const ranges = [];
  for (let number = firstLine; number <= Math.min(lastLine, lines.length); ++number) {
    ranges.push(rangeIn(lines[number - 1], number === firstLine ? from : 0, number === lastLine ? to : Infinity));
  }
  return ranges;
}

/** Backticks mark code. Everything is added as text, never as markup. */
function paragraph(sentence) {
  const result = document.createElement("p");
  sentence.split("`").forEach((part, index) => {
    result.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = part;
  });
  return result;
}

let lit = [];

function hide() {
  for (const element of lit) {
    element.classList.remove("current", "partner");
    element.removeAttribute("aria-describedby");
  }
  lit = [];
  CSS.highlights.delete("source");
  reason.hidden = true;
}

function show(element) {
  hide();
  if (!element) return;
  const others = partners.get(element) ?? [];
  lit = [element, ...others];
  element.classList.add("current");
  element.setAttribute("aria-describedby", reason.id);
  for (const other of others) other.classList.add("partner");
  CSS.highlights.set("source", new Highlight(...sourceOf(element)));

  const { title, reason: why, dropped } = element.dataset;
  reason.replaceChildren(paragraph(title), paragraph(why));
  if (dropped) reason.append(paragraph(`Dropped by \`-O\`: ${dropped}`));
  reason.hidden = false;
  place(element, others);
}

/** Above the element, or below it where that keeps the reason in view or off its partner. */
function place(element, others) {
  const box = element.getBoundingClientRect();
  const height = reason.offsetHeight + 6;
  const coversPartner = others.some((other) => {
    const distance = box.top - other.getBoundingClientRect().top;
    return distance > 0 && distance < height + box.height;
  });
  const isAbove = box.top > height && (!coversPartner || box.bottom + height > innerHeight);
  const left = Math.min(box.left, document.documentElement.clientWidth - reason.offsetWidth - 8);
  reason.style.left = `${scrollX + Math.max(0, left)}px`;
  reason.style.top = `${scrollY + (isAbove ? box.top - height : box.bottom + 6)}px`;
}

const explained = (target) => target?.closest("[data-reason]");

/** Focuses the element that comes after the focused one, or before it, and wraps around. */
function step(elements, isForward) {
  const side = isForward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ordered = isForward ? elements : elements.toReversed();
  (ordered.find((element) => document.activeElement.compareDocumentPosition(element) & side) ?? ordered[0])?.focus();
}

const keys = new Map([
  ["j", () => step(calls, true)],
  ["k", () => step(calls, false)],
  ["p", () => step(partners.get(document.activeElement) ?? [], true)],
  ["w", () => step(diagnostics, true)],
  ["Escape", hide],
]);

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) keys.get(event.key)?.();
});
document.addEventListener("focusin", (event) => {
  // Focus scrolls only after this event, and the reason is placed by what is in view.
  event.target.scrollIntoView({ block: "nearest" });
  show(explained(event.target));
});
document.addEventListener("focusout", hide);
// Not mouseover, which also fires when the keyboard scrolls the page under a resting pointer.
document.addEventListener("mousemove", (event) => {
  const element = explained(event.target) ?? explained(document.activeElement);
  if (element !== lit[0]) show(element);
});
// A selection stays on the side where it starts, so that copying gives code.
document.addEventListener("mousedown", (event) => {
  const side = event.target.closest(".row code")?.className;
  if (side) document.body.dataset.selecting = side;
  else delete document.body.dataset.selecting;
});

document.getElementById("theme").addEventListener("click", () => {
  const settings = document.documentElement.dataset;
  const isDark = settings.theme ? settings.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  settings.theme = isDark ? "light" : "dark";
});
