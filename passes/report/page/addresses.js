// Addresses: `#a.cpp` is a file, `#a.cpp:14` a line, `#a.cpp:out20` a rewritten line, and `#a.cpp:14-call2` a call.
/* global linesOf */
/* exported addressOf, elementAt */

function decoded(address) {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

const sectionsByAddress = new Map(
  [...document.querySelectorAll("section")].map((section) => [decoded(section.dataset.address), section]),
);

/** Of a line's `code`, or of anything with a `data-place`. */
function addressOf(element) {
  const side = element.matches(".rewritten") ? "out" : "";
  const place = element.dataset.place ?? side + element.previousElementSibling.dataset.number;
  return `${element.closest("section").dataset.address}:${place}`;
}

/** A call that is gone since the address was made gives its line, and a line that is gone gives its file. */
function elementAt(address) {
  const whole = decoded(address);
  if (sectionsByAddress.has(whole)) return sectionsByAddress.get(whole);
  const [, file, place, out, line] = whole.match(/^(.*):((out)?(\d+)[-\w]*)$/s) ?? [];
  const section = sectionsByAddress.get(file);
  if (!section) return undefined;
  const named = place.includes("-") ? section.querySelector(`[data-place="${place}"]`) : null;
  return named ?? linesOf(section, out ? "rewritten" : "original")[line - 1] ?? section;
}

// A line number becomes a link when it is pointed at, which spares a long page many thousands of them.
document.addEventListener("pointerover", ({ target }) => {
  if (!target.matches("[data-number]")) return;
  target.href = addressOf(target.nextElementSibling);
  target.tabIndex = -1;
});
