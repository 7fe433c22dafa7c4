// The box that explains a call or a closure, and the marks on its source and its partners.
/* global addressOf, clearView, isReasonDocked, linesOf, reason */
/* exported calls, explain, explained, originOf, partnersOf, placeReason */

const calls = [...document.querySelectorAll(".op")];
const mostLinks = 8;

const callsNamed = (ids) => (ids?.split(" ") ?? []).map((id) => document.getElementById(id)).filter(Boolean);
const balancedBy = (call) => [...callsNamed(call.dataset.partner), ...callsNamed(call.dataset.stores)];

// A retain has one release for each way out.
const balancers = new Map(calls.map((call) => [call, []]));
for (const call of calls) for (const balanced of balancedBy(call)) balancers.get(balanced).push(call);

const partnersOf = (element) => [...balancedBy(element), ...(balancers.get(element) ?? [])];

/** The line of the `new`, or the like, that a call balances. */
const originOf = (call) => linesOf(call, "original")[parseInt(call.dataset.origin) - 1];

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

/** Lights the original code that the element's `data-source` or `data-origin` gives. */
function highlight(element, name) {
  if (!element.dataset[name]) return;
  const [firstLine, from, lastLine, to] = element.dataset[name].split(" ").map(Number);
  const lines = linesOf(element, "original");
  const ranges = new Highlight();
  for (let number = firstLine; number <= Math.min(lastLine, lines.length); ++number) {
    ranges.add(rangeIn(lines[number - 1], number === firstLine ? from : 0, number === lastLine ? to : Infinity));
  }
  CSS.highlights.set(name, ranges);
}

function linkTo(element) {
  const link = document.createElement("a");
  link.href = addressOf(element);
  link.textContent = `line ${parseInt(element.dataset.place ?? element.previousElementSibling.dataset.number)}`;
  return link;
}

/** Backticks mark code. Everything is added as text, never as markup. Links to the places end the sentence. */
function paragraph(sentence, places = []) {
  const result = document.createElement("p");
  sentence.split("`").forEach((part, index) => {
    result.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = part;
  });
  places.slice(0, mostLinks).forEach((place, index) => result.append(index ? ", " : " ", linkTo(place)));
  if (places.length > mostLinks) result.append(` and ${places.length - mostLinks} more`);
  return result;
}

function paragraphsFor(element) {
  const { title, reason: why, balances, dropped } = element.dataset;
  const first = callsNamed(element.dataset.partner)[0] ?? originOf(element);
  const stores = callsNamed(element.dataset.stores);
  const endings = balancers.get(element) ?? [];
  return [
    paragraph(title),
    paragraph(why),
    first && paragraph(`${balances} on`, [first]),
    stores.length > 0 && paragraph("After a store, it balances that instead:", stores),
    endings.length > 0 && paragraph("Balanced on", endings),
    dropped && paragraph(`Dropped by \`-O\`: ${dropped}`),
  ].filter(Boolean);
}

/** The element that the box is about. */
let explained;

/** Fills the box, or hides it if there is no element. `placeReason` comes after any scrolling. */
function explain(element) {
  if (explained) {
    explained.removeAttribute("aria-describedby");
    for (const lit of [explained, ...partnersOf(explained)]) lit.classList.remove("current", "partner");
  }
  CSS.highlights.clear();
  explained = element;
  reason.hidden = !element;
  reason.className = "";
  if (!element) return;
  element.classList.add("current");
  element.setAttribute("aria-describedby", reason.id);
  for (const partner of partnersOf(element)) partner.classList.add("partner");
  highlight(element, "origin");
  highlight(element, "source");
  reason.replaceChildren(...paragraphsFor(element));
}

/** In view and off the element: above it, or below where that spares a partner. A docked box only changes its edge. */
function placeReason() {
  if (!explained) return;
  const box = explained.getBoundingClientRect();
  const height = reason.offsetHeight + 6;
  if (isReasonDocked()) {
    reason.classList.toggle("above", box.top < innerHeight && box.bottom > innerHeight - reason.offsetHeight + 1);
    return;
  }
  const coversPartner = partnersOf(explained).some((partner) => {
    const distance = box.top - partner.getBoundingClientRect().top;
    return distance > 0 && distance < height + box.height;
  });
  const isAbove = box.top - height > clearView().top && (!coversPartner || box.bottom + height > innerHeight);
  const top = isAbove ? box.top - height : box.bottom + 6;
  const left = Math.min(box.left, document.documentElement.clientWidth - reason.offsetWidth - 8);
  reason.style.setProperty("--left", `${scrollX + Math.max(0, left)}px`);
  reason.style.setProperty("--top", `${scrollY + top}px`);
}
