// Search and the theme switch. Everything else on a page works without this file.
(() => {
  const root = document.documentElement;
  const here = document.currentScript.src;
  root.classList.add("scripted");

  // Storage can be forbidden, and then the choice lasts for one page.
  try {
    if (localStorage.glassTheme) root.dataset.theme = localStorage.glassTheme;
  } catch {}

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    try {
      localStorage.glassTheme = root.dataset.theme;
    } catch {}
  }

  // Keeps the length, so that a match's place is also its place in the original.
  const fold = (text) => text.replace(/[^\0-\x7f]/g, (letter) => letter.normalize("NFD")[0].replace(/[\u1100-\u11ff]/, letter)).toLowerCase();

  let index;
  function loadIndex() {
    return (index ??= new Promise((resolve) => {
      window.glassSearch = (rows) =>
        resolve(rows.map(([url, title, names, text]) => ({ url, title, text, fields: [title, names, text].map(fold) })));
      document.head.append(element("script", { src: new URL("search.js", here) }));
    }));
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function score(note, words) {
    const points = words.map((word) => [10, 5, 1].find((_, field) => note.fields[field].includes(word)));
    return points.includes(undefined) ? 0 : points.reduce((a, b) => a + b) + (note.fields[0] === words.join(" ")) * 10;
  }

  function result(note, words) {
    const word = words.find((each) => note.fields[2].includes(each)) ?? "";
    const at = note.fields[2].indexOf(word);
    const end = at + word.length;
    const before = (at > 40 ? "…" : "") + note.text.slice(Math.max(0, at - 40), at);
    const snippet = element("span", {}, before, element("mark", {}, note.text.slice(at, end)), note.text.slice(end, end + 90));
    const href = new URL("../" + note.url, here);
    return element("li", {}, element("a", { href }, element("strong", {}, note.title), snippet));
  }

  async function search(input, list) {
    const notes = await loadIndex();
    const words = fold(input.value.normalize()).split(/\s+/).filter(Boolean);
    if (!words.length) return list.replaceChildren();
    const found = notes.map((note) => [score(note, words), note]).filter(([points]) => points);
    found.sort((a, b) => b[0] - a[0]);
    list.replaceChildren(...found.slice(0, 20).map(([, note]) => result(note, words)));
    if (!found.length) list.append(element("li", { className: "nothing" }, list.dataset.nothing));
  }

  function steer(event, input, list) {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === input && !event.isComposing) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      event.target.blur();
    }
  }

  addEventListener("DOMContentLoaded", () => {
    const box = document.querySelector(".masthead .search");
    const [input, list] = box.children;
    input.addEventListener("focus", loadIndex);
    input.addEventListener("input", () => search(input, list));
    box.addEventListener("keydown", (event) => steer(event, input, list));
    // Safari does not focus a link on a click, so the list would close under the pointer.
    list.addEventListener("mousedown", (event) => event.preventDefault());
    document.querySelector(".masthead .theme-switch").addEventListener("click", switchTheme);
    addEventListener("keydown", (event) => {
      if (event.key === "/" && !event.target.matches("input, textarea")) {
        event.preventDefault();
        input.focus();
      }
    });
  });
})();
