// The light/dark switch. Storage can be forbidden, and then the choice lasts for one page.
function applyTheme() {
  try {
    if (localStorage.glassTheme) root.dataset.theme = localStorage.glassTheme;
  } catch {}
}

on("click", ".masthead .theme-switch", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.glassTheme = root.dataset.theme;
  } catch {}
});

applyTheme();
// Back may bring a page out of the browser's memory, and another tab may change the choice.
addEventListener("pageshow", applyTheme);
addEventListener("storage", applyTheme);
