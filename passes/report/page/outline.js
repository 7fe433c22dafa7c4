// The list of files and functions: beside the code where there is room, and otherwise a drawer over it.
/* global clearView, elementAt, sideOf */
/* exported closeDrawer, outlineFilter, toggleOutline */

const outline = document.getElementById("outline");
const outlineFilter = outline.querySelector("input");
const outlineList = document.getElementById("entries");
const outlineLinks = [...outlineList.querySelectorAll("a")];
const roomForOutline = matchMedia("(width >= 1200px)");

function showOutline(isShown) {
  outline.hidden = !isShown;
  document.querySelector("[aria-controls=outline]").ariaExpanded = isShown;
  markCurrentEntry();
}

function toggleOutline() {
  showOutline(outline.hidden);
  // On a touch screen the keyboard would cover the list.
  if (!outline.hidden && !matchMedia("(pointer: coarse)").matches) outlineFilter.focus();
}

function closeDrawer() {
  if (!roomForOutline.matches) showOutline(false);
}

/** The last entry that begins above the view or at its top. */
function currentEntry() {
  const { top } = clearView();
  let [low, high] = [0, outlineLinks.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sideOf(elementAt(outlineLinks[middle].hash), { top, bottom: top + 30 }) <= 0) low = middle;
    else high = middle;
  }
  return outlineLinks[low];
}

function markCurrentEntry() {
  if (outline.hidden) return;
  const [previous, current] = [outlineList.querySelector("[aria-current]"), currentEntry()];
  if (!current) return;
  previous?.removeAttribute("aria-current");
  current.setAttribute("aria-current", "location");
  // The list stays still under a pointer that is using it.
  if (outline.matches(":hover")) return;
  outlineList.scrollTop = current.parentElement.offsetTop - outlineList.clientHeight / 2;
}

outlineFilter.addEventListener("input", () => {
  const matches = (entry) => entry.firstChild.title.toLowerCase().includes(outlineFilter.value.toLowerCase());
  for (const file of outlineList.children) {
    const functions = [...file.querySelectorAll("li")];
    for (const entry of functions) entry.hidden = !matches(file) && !matches(entry);
    file.hidden = !matches(file) && functions.every((entry) => entry.hidden);
  }
});
outlineFilter.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  const wanted = outlineFilter.value.toLowerCase();
  outlineLinks.find((link) => link.title.toLowerCase().includes(wanted))?.click();
});

document.addEventListener("scroll", markCurrentEntry);
roomForOutline.addEventListener("change", () => showOutline(roomForOutline.matches));
showOutline(roomForOutline.matches);
