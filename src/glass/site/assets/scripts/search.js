// The search box and its results.
const RESULTS_AT_ONCE = 40;
const SNIPPET = { before: 40, length: 140 };

const inBox = (selector) => document.querySelector(`.masthead .search ${selector}`);
let unlisted = [];

function say(state, count = "") {
  const status = inBox(".status");
  status.textContent = state ? status.dataset[state].replace("{count}", count) : "";
}

async function search() {
  if (!index) say("loading");
  const notes = await loadIndex().catch(() => say("failed"));
  if (!notes) return;
  // The box is read only now, since more may have been typed while the index loaded.
  const query = inBox("input").value.trim();
  unlisted = ranked(notes, query).map((found) => ({ ...found, query }));
  say(query && (unlisted.length ? "found" : "nothing"), unlisted.length);
  inBox(".results").replaceChildren();
  inBox(".panel").scrollTop = 0;
  listMore();
}

function listMore() {
  inBox(".results").append(...unlisted.splice(0, RESULTS_AT_ONCE).map(result));
}

function result({ note, patterns, query }) {
  // A note that is found by its title opens at its top.
  const isNamed = patterns.every((pattern) => has(note.folded.title, pattern));
  const { id, heading, text } = isNamed ? note.passages[0] : bestPassage(note, patterns);
  const href = new URL(`../${note.url}`, assets);
  href.searchParams.set("mark", query);
  // Not as a fragment, which the browser would scroll to in place of the match.
  if (id && !isNamed) href.searchParams.set("under", id);
  const hasOwnHeading = !isNamed && heading && heading !== note.title;
  const lines = [
    ["strong", hasOwnHeading ? `${note.title} › ${heading}` : note.title],
    ["small", note.folder.replaceAll("/", " / ")],
    ["span", snippet(text, patterns)],
  ].map(([tag, line]) => (line ? element(tag, { dir: "auto" }, ...withMarks(line, patterns)) : ""));
  return element("li", {}, element("a", { href }, ...lines));
}

// The stretch of the text that has the most terms.
function snippet(text, patterns) {
  const matches = matchesIn(text, patterns);
  let [at, most] = [0, 0];
  matches.forEach(({ start }, first) => {
    const near = matches.slice(first, first + 20).filter(({ end }) => end < start + SNIPPET.length - SNIPPET.before);
    const terms = new Set(near.map(({ pattern }) => pattern)).size || 1;
    if (terms > most) [at, most] = [start, terms];
  });
  const start = Math.max(0, at - SNIPPET.before);
  const end = start + SNIPPET.length;
  let shown = text.slice(start, end);
  if (start > 0) shown = `…${shown.replace(/^\S{0,15} |^\p{Surrogate}/u, "")}`;
  if (end < text.length) shown = `${shown.replace(/ \S{0,15}$|\p{Surrogate}$/u, "")}…`;
  return shown;
}

function withMarks(text, patterns) {
  const pieces = [];
  let reached = 0;
  for (const { start, end } of matchesIn(text, patterns)) {
    pieces.push(text.slice(reached, start), element("mark", {}, text.slice(start, end)));
    reached = end;
  }
  return [...pieces, text.slice(reached)];
}

async function steer(event) {
  if (event.isComposing) return; // An input method uses these keys to choose among its own candidates.
  const input = inBox("input");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") {
    event.target.blur();
  } else if (step) {
    event.preventDefault();
    await index;
    const stops = [input, ...inBox(".results").querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  } else if (event.key === "Enter" && event.target === input) {
    await search();
    inBox(".results a")?.click();
  } else if (event.key.length === 1 || event.key === "Backspace") {
    if (!event.ctrlKey && !event.metaKey) input.focus();
  }
}

on("focusin", ".masthead .search input", (event) => event.relatedTarget?.closest(".results") || search());
on("input", ".masthead .search input", search);
on("keydown", ".masthead .search", steer);
// Safari does not focus a link on a click, so the list would close under the pointer.
on("mousedown", ".masthead .search .panel", (event) => event.preventDefault());
// The list grows as its end comes near, by the wheel or by the keys.
document.addEventListener(
  "scroll",
  ({ target }) => {
    const isNearEnd = target.scrollHeight - target.scrollTop < 2 * target.clientHeight;
    if (target === inBox(".panel") && isNearEnd) listMore();
  },
  { capture: true },
);
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    inBox("input").focus();
  }
});
