// The search index, and which of its notes fit a query best. site/search.py writes its rows.
const POINTS = { title: 16, names: 8, heading: 6, folder: 3, text: 1 };

let index;

function loadIndex() {
  return (index ??= new Promise((resolve, reject) => {
    window.glassSearch = (rows) => resolve(rows.map(noteOf));
    const onerror = () => {
      index = undefined;
      reject(new Error("The search index did not load."));
    };
    document.head.append(element("script", { src: new URL("search.js", assets), onerror }));
  }));
}

function noteOf([url, title, folder, names, rows]) {
  const passages = rows.map(([id, heading, text]) => ({
    id, heading, text, folded: { heading: fold(heading), text: fold(text) },
  }));
  const joined = (field) => passages.map(({ folded }) => folded[field]).join("\0");
  const folded = {
    title: fold(title), names: fold(names), heading: joined("heading"), folder: fold(folder), text: joined("text"),
  };
  return { url, title, folder, passages, folded };
}

// A term counts once, for the best field that has it, and for half as much again at the start of a word.
function points(fields, pattern) {
  for (const field in fields) {
    let best = 0;
    for (const { index } of has(fields[field], pattern) ? fields[field].matchAll(pattern) : []) {
      if (!IS_LETTER.test(fields[field][index - 1] ?? "")) return POINTS[field] * 1.5;
      best = POINTS[field];
    }
    if (best) return best;
  }
  return 0;
}

// The notes that have every term, best first.
function ranked(notes, query) {
  const patterns = patternsOf(query, (pattern) => notes.some(({ folded }) => points(folded, pattern)));
  const words = fold(query).replaceAll('"', " ").trim().split(/\s+/).join(" ");
  const found = [];
  for (const note of patterns.length ? notes : []) {
    if (!patterns.every((pattern) => points(note.folded, pattern))) continue;
    let score = patterns.reduce((sum, pattern) => sum + points(note.folded, pattern), 0);
    if (note.folded.title === words) score += POINTS.title;
    if (note.passages.some(({ folded }) => folded.heading === words)) score += POINTS.heading;
    // Words that stand together as they were typed count for more than the same words apart.
    if (patterns.length > 1) score += points(note.folded, phrasePattern(words));
    found.push({ note, patterns, score });
  }
  return found.sort((a, b) => b.score - a.score);
}

// The first passage with the most terms, and among those one with them in its heading.
function bestPassage(note, patterns) {
  let [best, most] = [note.passages[0], 0];
  for (const passage of note.passages) {
    const each = patterns.map((pattern) => points(passage.folded, pattern)).filter(Boolean);
    const score = each.reduce((sum, value) => sum + 1000 + value, 0);
    if (score > most) [best, most] = [passage, score];
  }
  return best;
}

// `glass watch` leaves a page as it is when another note is saved.
addEventListener("glass:rebuilt", () => (index = undefined));
