// What is in view, and how to bring something there.
/* exported clearView, isReasonDocked, linesOf, nextOf, reason, reveal, sideOf */

const reason = document.getElementById("reason");
const chunks = [...document.querySelectorAll(".chunk")];
const linesBySection = new Map();

/** The `code` elements of one side, `original` or `rewritten`, of an element's file. */
function linesOf(element, side) {
  const section = element.closest("section");
  if (!linesBySection.has(section)) linesBySection.set(section, {});
  return (linesBySection.get(section)[side] ??= section.querySelectorAll(`.${side}`));
}

const isReasonDocked = () => getComputedStyle(reason).position === "fixed";

/** The part of the window that neither the headings nor a docked explanation cover. */
function clearView() {
  const top = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const isCovered = !reason.hidden && isReasonDocked() && !reason.classList.contains("above");
  return { top, bottom: innerHeight - (isCovered ? reason.offsetHeight : 0) };
}

/** A narrow window hides half of an unchanged row, so a line goes by its row. */
const boxed = (element) => (element.matches("code") ? element.parentElement : element);

/** -1 above the view, 0 in it, and 1 below. */
function sideOf(element, { top, bottom }) {
  // The chunk comes first: what lies in a distant one is not laid out.
  for (const part of [element.closest(".chunk") ?? element, boxed(element)]) {
    const box = part.getBoundingClientRect();
    if (box.bottom <= top) return -1;
    if (box.top >= bottom) return 1;
  }
  return 0;
}

/** The neighbour of `from` while that is in view, and otherwise the first from the view's edge on. It wraps around. */
function nextOf(elements, from, isForward) {
  const view = clearView();
  const order = isForward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const isAhead =
    from && sideOf(from, view) === 0
      ? (element) => from.compareDocumentPosition(element) & order
      : (element) => sideOf(element, view) !== (isForward ? -1 : 1);
  const ordered = isForward ? elements : elements.toReversed();
  return ordered.find(isAhead) ?? ordered[0];
}

/** A distant chunk has a guessed height. Learning the true one after a jump would move the place jumped to. */
function layOutAround(element) {
  const start = chunks.indexOf(element.closest(".chunk") ?? element.querySelector(".chunk"));
  for (const direction of [-1, 1]) {
    for (let index = start, height = 0; chunks[index] && height < 2 * innerHeight; index += direction) {
      chunks[index].style.contentVisibility = "visible";
      if (index !== start) height += chunks[index].offsetHeight;
    }
  }
}

/** Scrolls only if it must, and then leaves some lines above the element. */
function reveal(element) {
  layOutAround(element);
  if (element.matches("section")) return element.scrollIntoView();
  const view = clearView();
  const room = view.bottom - view.top;
  const row = element.closest(".row");
  // With its row, a call's original line is in view too.
  const shown = row && row.offsetHeight < room ? row : boxed(element);
  const { top, bottom, height } = shown.getBoundingClientRect();
  if (top >= view.top && bottom <= view.bottom) return;
  const lead = Math.max(0, Math.min(room / 3, room - height));
  scrollBy(0, top - view.top - lead);
}
