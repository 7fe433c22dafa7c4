// The reader's choice of theme. It runs before the body is read, so that the other theme never flashes.

const themeKey = "arc-rewrite-theme";
const pageSettings = document.documentElement.dataset;

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage may be forbidden or full. The choice then lasts until the page is left.
  }
}

withStorage((storage) => (pageSettings.theme = storage.getItem(themeKey) ?? ""));

document.addEventListener("click", (event) => {
  if (!event.target.closest("#theme")) return;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  pageSettings.theme = (pageSettings.theme || systemTheme) === "dark" ? "light" : "dark";
  withStorage((storage) => storage.setItem(themeKey, pageSettings.theme));
});
