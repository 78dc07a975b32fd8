"""What a link can point at within a note: headings, and blocks marked `^id`."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from glass.syntax.text import plain_text
from glass.syntax.values import PREFIX, with_values

_BLOCK_ID = re.compile(r"(?:^|(?<=[\s\]]))(\^[A-Za-z0-9-]+)[ \t]*\Z")


class Anchor(NamedTuple):
    id: str
    text: str
    level: int
    """A heading's level, or 0 for a block."""
    block_id: str = ""
    """The `^id` that a heading ends in."""
    source: str = ""
    """The Markdown of a heading that has a link, by which Obsidian names it."""


def anchors_plugin(parser: MarkdownIt) -> None:
    # A `^id` line ends a table or a quote, so that it is not read as one more row.
    parser.block.ruler.before("lheading", "block_id", _id_line, {"alt": ["paragraph", "blockquote"]})
    parser.core.ruler.before("inline", "block_ids", _name_blocks)
    parser.core.ruler.push("heading_ids", _name_headings)


def slug(text: str) -> str:
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in re.sub("['’]", "", text))
    return "-".join(unicodedata.normalize("NFC", "".join(kept)).lower().split())


def anchors_of(tokens: list[Token]) -> tuple[Anchor, ...]:
    return tuple(
        _heading_anchor(token, tokens[index + 1])
        if token.type == "heading_open"
        else Anchor(str(token.attrs["id"]), "", 0)
        for index, token in enumerate(tokens)
        if "id" in token.attrs
    )


def _heading_anchor(heading: Token, inline: Token) -> Anchor:
    level, block_id = int(heading.tag[1]), heading.meta.get("block_id", "")
    source = inline.content if "[" in inline.content else ""
    return Anchor(str(heading.attrs["id"]), plain_text(inline), level, block_id, source)


class AnchorIndex:
    def __init__(self, anchors: tuple[Anchor, ...]) -> None:
        self._anchors = anchors
        self._positions: dict[tuple[str, str], list[int]] = defaultdict(list)
        for position, anchor in enumerate(anchors):
            self._positions["text", anchor.text].append(position)
            self._positions["id", anchor.id].append(position)
            if anchor.level:
                self._positions["bare", anchor.id.replace("-", "")].append(position)
            if PREFIX in anchor.text:
                self._positions["id", slug(anchor.text)].append(position)
            if anchor.source:
                self._positions["id", slug(anchor.source)].append(position)
            if anchor.block_id:
                self._positions["id", anchor.block_id].append(position)
                # Obsidian's own link to such a heading has the id as its last word.
                self._positions["id", slug(f"{anchor.text} {anchor.block_id}")].append(position)

    def find(self, reference: str) -> Anchor | None:
        """`Heading`, `Heading#Subheading` or `^id`. Case and punctuation only break ties."""
        position = -1
        parts = [reference] if ("text", reference) in self._positions else reference.split("#")
        for part in filter(None, map(str.strip, parts)):
            name = part.lower() if part[0] == "^" else slug(part)
            matches = (
                self._first_after(position, "text", part)
                or self._first_after(position, "id", name) + self._first_after(position, "id", part.lower())
                # GitHub's own slugs drop the punctuation that ours turns into hyphens.
                or self._first_after(position, "bare", name.replace("-", ""))
            )
            if not matches:
                return None
            position = min(matches)
        return self._anchors[position] if position >= 0 else None

    def _first_after(self, position: int, kind: str, name: str) -> list[int]:
        positions = self._positions.get((kind, name), [])
        index = bisect_right(positions, position)
        return positions[index : index + 1]


def section(tokens: list[Token], anchor: Anchor) -> list[Token]:
    """A heading with all that stands under it, or one block."""
    start = next(index for index, token in enumerate(tokens) if token.attrs.get("id") == anchor.id)
    first, depth = tokens[start], 0
    for end in range(start, len(tokens)):
        token = tokens[end]
        is_peer = token.type == "heading_open" and depth == 0 and end > start and token.tag <= first.tag
        depth += token.nesting
        if anchor.level and (is_peer or depth < 0 or token.type == "footnote_block_open"):
            return tokens[start:end]
        if not anchor.level and depth == 0:
            return tokens[start : end + 1]
    return tokens[start:]


def _id_line(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if state.src[start : start + 1] != "^" or state.is_code_block(line):
        return False
    match = _BLOCK_ID.match(state.src[start : state.eMarks[line]])
    if match and not silent:
        state.push("block_id", "", 0).content = match[1]
        state.line = line + 1
    return bool(match)


def _name_blocks(state: StateCore) -> None:
    """Gives each `^id` to the block that it ends, or that stands above it. A list item takes its text's."""
    open_blocks: list[Token] = []
    previous: Token | None = None
    taken = set()
    for token in state.tokens:
        named, name = None, ""
        if token.type == "block_id":
            named, name = previous or (open_blocks[-1] if open_blocks else None), token.content
        elif token.type == "inline" and open_blocks[-1].type in ("paragraph_open", "heading_open"):
            match = _BLOCK_ID.search(token.content) if "^" in token.content else None
            if match:
                named, name = open_blocks[-1], match[1]
                token.content = token.content[: match.start()].rstrip()
        if named and named.type == "paragraph_open":
            parents = [block for block in open_blocks if block is not named]
            named = parents[-1] if parents and parents[-1].type == "list_item_open" else named
        if named and name.lower() not in taken:
            taken.add(name.lower())
            named.attrs["id"] = name.lower()
        if token.nesting == 1:
            open_blocks.append(token)
            previous = None
        elif token.nesting == -1:
            previous = open_blocks.pop()
        elif token.type != "block_id":
            previous = token
    state.tokens[:] = [token for token in state.tokens if token.type != "block_id"]


def _name_headings(state: StateCore) -> None:
    repeats: Counter[str] = Counter()
    for index, token in enumerate(state.tokens):
        if token.type == "heading_open":
            token.meta["block_id"] = token.attrs.get("id", "")
            # A link to the heading should outlast a change in its values.
            words = with_values(state.tokens[index + 1], lambda *_: " ")
            name = stem = slug(plain_text(words)) or "section"
            while name in repeats:
                repeats[stem] += 1
                name = f"{stem}-{repeats[stem]}"
            repeats[name] = 0
            token.attrs["id"] = name
