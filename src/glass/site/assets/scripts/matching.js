// What a query matches. Each of its terms becomes a regular expression over folded text.

// Letters that Unicode does not take apart, and punctuation that keyboards lack.
const PLAIN = {
  ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", þ: "th", ß: "ss", æ: "ae", œ: "oe", ς: "σ",
  "‘": "'", "’": "'", ʼ: "'", "“": '"', "”": '"', "„": '"', "‐": "-", "–": "-", "—": "-", "−": "-",
};
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
// Accents, Hebrew and Arabic vowel marks, and characters that do not show.
const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670\u00ad\u200b-\u200f]/g;
// A match may not end inside a kana or a Hangul syllable, which folding takes apart.
const WHOLE_LETTER = "(?![\\u3099\\u309a\\u1160-\\u11ff])";

// The letters of scripts that put a space between words, and no prefix before them.
const LETTER = "[\\w\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{sc=Armenian}\\p{sc=Georgian}]";
const IS_LETTER = new RegExp(LETTER, "u");

function fold(text) {
  return text.normalize("NFKD").toLowerCase().replace(IGNORED, "").replace(NOT_PLAIN, (letter) => PLAIN[letter]);
}

function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

// `occurs` tells whether a pattern is found anywhere. Only a word that is not is taken for a typo.
function patternsOf(query, occurs) {
  const patterns = new Map();
  for (const [term, phrase, closingQuote] of fold(query).matchAll(/"([^"]*)("?)|[^\s"]+/g)) {
    if (phrase === undefined) patterns.set(term, wordPattern(term, occurs));
    else if (phrase.trim()) patterns.set(term, phrasePattern(phrase.trim(), closingQuote));
  }
  return [...patterns.values()];
}

// `\b` is much faster, but knows only ASCII.
function startOf(word) {
  if (/^\w/.test(word)) return "\\b";
  return IS_LETTER.test(word[0]) ? `(?<!${LETTER})` : "";
}

function phrasePattern(phrase, isClosed) {
  const end = isClosed && IS_LETTER.test(phrase.at(-1)) ? `(?!${LETTER})` : WHOLE_LETTER;
  return new RegExp(startOf(phrase) + phrase.split(/\s+/).map(literal).join("[\\s\\p{P}]+") + end, "gu");
}

function wordPattern(term, occurs) {
  const word = term.replace(/(?<=[\p{L}\p{N}])[,.;:?!]$/u, "");
  // One or two letters are inside too many words.
  const start = word.length <= 2 ? startOf(word) : "";
  const exact = new RegExp(start + literal(word) + WHOLE_LETTER, "gu");
  const bare = word.replace(/^\p{P}+|\p{P}+$/gu, "");
  if (bare && bare !== word && !occurs(exact)) return wordPattern(bare, occurs);
  const mayBeTypo = /^[\p{L}']{4,30}$/u.test(word) && !/[\u1100-\u11ff\u3040-\u9fff]/.test(word);
  return mayBeTypo && !occurs(exact) ? typoPattern([...word]) : exact;
}

// Words that start like this one, but for a letter that is missing, extra, wrong or swapped with the next.
function typoPattern(letters) {
  const spellings = letters.flatMap((letter, at) => {
    const before = letters.slice(0, at).join("");
    const after = letters.slice(at + 1);
    return [
      `${before}[\\p{L}']${letter}${after.join("")}`,
      `${before}\\p{L}?${after.join("")}`,
      before + (after[0] ?? "") + letter + after.slice(1).join(""),
    ];
  });
  const start = /\w/.test(letters[0]) ? "\\b" : "(?<!\\p{L})";
  return new RegExp(`${start}(?:${spellings.join("|")})`, "gu");
}

function has(folded, pattern) {
  return folded.search(pattern) >= 0;
}

// The matches in a text that is not folded, in order and without overlaps.
function matchesIn(text, patterns) {
  let folded = "";
  const places = [];
  for (const { 0: piece, index } of text.matchAll(/[\0-\x7f]+|[^]/gu)) {
    const plain = fold(piece);
    const isAscii = piece[0] <= "\x7f";
    for (let offset = 0; offset < plain.length; offset++) places.push(isAscii ? index + offset : index);
    folded += plain;
  }
  places.push(text.length);
  const found = patterns.flatMap((pattern) =>
    Array.from(folded.matchAll(pattern), ({ 0: match, index }) => {
      let end = index + match.length;
      while (places[end] === places[end - 1]) end++; // It ends inside a letter that folds to several, as ß does.
      return { start: places[index], end: places[end], pattern };
    }),
  );
  let reached = 0;
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => start >= reached && (reached = end));
}
