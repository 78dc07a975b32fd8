// A page that is opened from a search result marks the query's words, and shows the best match.
const BLOCKS = "p, li, dd, td, th, pre, div, summary, figcaption, text, text > tspan, h1, h2, h3, h4, h5, h6";
const NOT_SEARCHED = "script, style, title, desc, [hidden], figure.glass details";

// The article's text, with the nodes that hold it and where each starts.
function articleText() {
  const walker = document.createTreeWalker(document.querySelector("main article"), NodeFilter.SHOW_TEXT);
  const pieces = [];
  let [text, lastBlock] = ["", null];
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(NOT_SEARCHED)) continue;
    const block = node.parentElement.closest(BLOCKS);
    if (block !== lastBlock) text += " ";
    lastBlock = block;
    pieces.push({ node, start: text.length });
    text += node.data;
  }
  return { text, pieces };
}

function markMatches(query) {
  const { text, pieces } = articleText();
  const folded = fold(text);
  const matches = matchesIn(text, patternsOf(query, (pattern) => has(folded, pattern)));
  const marks = [];
  // From the end, so that splitting a node does not move the matches that are still to come.
  let last = pieces.length - 1;
  for (const { start, end, pattern } of matches.reverse()) {
    while (pieces[last].start >= end) last--;
    for (let at = last; at >= 0 && pieces[at].start + pieces[at].node.length > start; at--) {
      const mark = wrap(pieces[at].node, Math.max(0, start - pieces[at].start), end - pieces[at].start);
      if (mark) marks.push({ mark, pattern });
    }
  }
  return marks.reverse();
}

function wrap(node, start, end) {
  if (!node.data.slice(start, end).trim()) return null;
  const isDrawn = node.parentElement instanceof SVGElement;
  const mark = isDrawn ? document.createElementNS(node.parentElement.namespaceURI, "tspan") : element("mark");
  mark.classList.add("found");
  if (end < node.length) node.splitText(end);
  const match = node.splitText(start);
  match.replaceWith(mark);
  mark.append(match);
  return mark;
}

// Under the heading that the result names, the first block with the most terms.
function bestMark(marks, heading) {
  const headings = [...document.querySelectorAll("main article :is(h1, h2, h3, h4, h5, h6)[id]")];
  const next = heading && headings[headings.indexOf(heading) + 1];
  const isAfter = (node, mark) => node.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING;
  const blocks = new Map();
  for (const { mark, pattern } of marks) {
    if ((heading && !isAfter(heading, mark)) || (next && isAfter(next, mark))) continue;
    const block = mark.closest("tr, svg") ?? mark.closest(BLOCKS);
    if (!blocks.has(block)) blocks.set(block, { mark, terms: new Set() });
    blocks.get(block).terms.add(pattern);
  }
  return [...blocks.values()].sort((a, b) => b.terms.size - a.terms.size)[0]?.mark;
}

addEventListener("DOMContentLoaded", () => {
  const asked = new URLSearchParams(location.search);
  if (!asked.has("mark")) return;
  const heading = document.getElementById(asked.get("under") ?? "");
  const mark = bestMark(markMatches(asked.get("mark")), heading) ?? heading;
  // Without the query, a reload stays where the reader is, and a copied address is the note's own.
  history.replaceState(null, "", location.pathname + location.hash);
  for (let outer = mark; (outer = outer?.parentElement.closest("details")); ) outer.open = true;
  mark?.scrollIntoView({ block: "center", inline: "nearest" });
});
