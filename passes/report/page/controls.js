// The selection, and what moves it: keys, the pointer, links and the browser's history.
/* global addressOf, calls, closeDrawer, elementAt, explain, explained, nextOf, originOf, outlineFilter, partnersOf,
   placeReason, reason, reveal, toggleOutline */

const diagnostics = [...document.querySelectorAll(".diagnostic")];
const explainable = (element) => element?.closest("[data-reason]") ?? undefined;

/** A file, line, call, closure or diagnostic. */
let selected;

function select(element) {
  selected?.classList.remove("selected");
  selected = element;
  element?.classList.add("selected");
  explain(explainable(element));
  if (!element) return;
  if (element.hasAttribute("tabindex")) element.focus({ preventScroll: true });
  else document.activeElement.blur();
  reveal(element);
  placeReason();
}

/** Makes the element the place that the address bar shows, and that Back returns to. */
function keepAddress(element) {
  if (!element?.dataset.place) return;
  history.replaceState(null, "", addressOf(element));
  history.scrollRestoration = "manual";
}

function arrive() {
  const element = elementAt(location.hash);
  // Where the address names no place, Back returns to the scroll position.
  history.scrollRestoration = element ? "manual" : "auto";
  select(element);
}

/** Adds a step to the history. */
function go(address) {
  if (address !== location.hash) history.pushState(null, "", address);
  arrive();
}

function step(elements, isForward) {
  const next = nextOf(elements, selected, isForward);
  if (next) select(next);
}

function goToPartner() {
  const call = explained ?? explainable(selected);
  const partner = call && (originOf(call) ?? nextOf(partnersOf(call), call, true));
  if (!partner) return;
  keepAddress(call);
  go(addressOf(partner));
}

function dismiss() {
  closeDrawer();
  document.activeElement.blur();
  explain(undefined);
}

const steps = new Map([
  ["j", () => step(calls, true)],
  ["k", () => step(calls, false)],
  ["w", () => step(diagnostics, true)],
  ["W", () => step(diagnostics, false)],
]);
const commands = new Map([...steps, ["p", goToPartner], ["o", toggleOutline], ["Escape", dismiss]]);

function isCommand(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  return commands.has(event.key) && (event.target !== outlineFilter || event.key === "Escape");
}

document.addEventListener("keydown", (event) => {
  if (!isCommand(event)) return;
  event.preventDefault();
  commands.get(event.key)();
  // Browsers limit how often the address may change, so a key that is held down changes it on its release.
  if (steps.has(event.key) && !event.repeat) keepAddress(selected);
});
document.addEventListener("keyup", (event) => {
  if (event.key === "Tab" || (isCommand(event) && steps.has(event.key))) keepAddress(selected);
});

// Tab moves the focus. The pointer's turn comes with its click, since scrolling now would move the call from under it.
document.addEventListener("focusin", ({ target }) => {
  if (target !== selected && explainable(target) && !target.matches(":active")) select(target);
});

function follow(link) {
  keepAddress(reason.contains(link) ? explained : link.closest(".diagnostic"));
  closeDrawer();
  go(link.hash);
  // A function is read from its start.
  if (link.closest("#outline")) (selected.closest(".row") ?? selected).scrollIntoView();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const key = target.closest("[data-key]")?.dataset.key;
  if (key) {
    commands.get(key)();
    if (steps.has(key)) keepAddress(selected);
  } else if (target.closest("a[href]")) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow(target.closest("a"));
  } else if (target.closest("main")) {
    closeDrawer();
    if (explainable(target)) go(addressOf(explainable(target)));
    else if (explainable(selected)) select(undefined);
  }
});

// Not mouseover, which also fires when the keyboard scrolls the page under a resting pointer.
let hovered;
document.addEventListener("mousemove", ({ target }) => {
  if (reason.contains(target) || explainable(target) === hovered) return;
  hovered = explainable(target);
  const element = hovered ?? explainable(document.activeElement);
  if (element === explained) return;
  explain(element);
  reason.classList.toggle("passing", element !== selected);
  placeReason();
});

// Selected text stays on the side where it starts, so that copying gives code.
document.addEventListener("mousedown", ({ target }) => {
  const side = target.closest(".row code")?.classList[0];
  if (side) document.body.dataset.selecting = side;
  else delete document.body.dataset.selecting;
});

new ResizeObserver(placeReason).observe(document.body);
addEventListener("hashchange", arrive);
arrive();
