"""Where a note's text is prose or raw HTML, and where it is code, in which no sign has a meaning."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it.common.html_re import open_tag
from markdown_it.token import Token

from glass.syntax.cutting import LINE_END, line_starts
from glass.syntax.parser import PARSER
from glass.syntax.references import WIKILINK

_CELL_END = re.compile(r"(?<!\\)\|")
# What people indent without meaning code.
_INDENTED_PROSE = re.compile(r"\s*([-*+] |\d+\. |%%|<!--)")
_OPENS_WITH_A_COMMENT = re.compile(r"\s*<!--")
# A backtick within one of these opens no code span.
_AUTOLINK = r"<[A-Za-z][\w+.-]+:[^\s<>]*>"
_LINK_END = r"""\]\((?:<[^<>\n]*>|[^\s()]*+)(?:\s++(?:"[^"]*"|'[^']*'))?\)"""
_FORMULA = r"\$\$[^$]++\$\$|(?<!\d)\$(?!\s)[^$]++(?<![\s\\])\$(?!\d)"
_OPAQUE = re.compile("|".join([open_tag, _AUTOLINK, _LINK_END, _FORMULA, WIKILINK.pattern]))
_SYNTAX = r"\\[\\`<\[$]|(?P<ticks>`+)|[<$]|\]\(|\[\["


class Leaf(NamedTuple):
    """A block that holds no other block."""

    start: int
    end: int
    kind: Literal["prose", "row", "html", "code"]


class Prose:
    """Reads a text from its start to its end. A reader may move `position` forward to pass over a part."""

    def __init__(self, text: str, leaves: list[Leaf]) -> None:
        self.text = text
        self.position = 0
        self.leaves = leaves
        self._cell_ends = [match.start() for match in _CELL_END.finditer(text)]
        self._ticks: dict[int, list[int]] = defaultdict(list)
        for run in re.finditer("`+", text):
            self._ticks[len(run[0])].append(run.start())

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        """The matches that are neither in code nor escaped."""
        landmarks, opaque_end = re.compile(f"(?P<wanted>{pattern})|{_SYNTAX}"), 0
        while found := landmarks.search(self.text, self.position):
            start, self.position = found.span()
            leaf = self.leaf_at(start)
            if leaf.kind == "code":
                self.position = leaf.end
            elif found["wanted"]:
                yield found
            elif leaf.kind == "html" or start < opaque_end:
                self.position = found.end("ticks") if found["ticks"] else start + 1
            elif found["ticks"]:
                self.position = self._end_of_code_span(found, leaf)
            elif opaque := _OPAQUE.match(self.text, start, leaf.end):
                opaque_end = opaque.end()

    def leaf_at(self, position: int) -> Leaf:
        index = bisect_right(self.leaves, position, key=lambda leaf: leaf.start) - 1
        if index >= 0 and position < self.leaves[index].end:
            return self.leaves[index]
        return Leaf(position, position, "prose")

    def _end_of_code_span(self, opener: re.Match[str], leaf: Leaf) -> int:
        """If nothing closes the span, this is the end of its opening backticks."""
        limit = _next(self._cell_ends, opener.end(), leaf.end) if leaf.kind == "row" else leaf.end
        closer = _next(self._ticks[len(opener[0])], opener.end(), limit)
        return closer + len(opener[0]) if closer < limit else opener.end()


def leaves_of(text: str) -> list[Leaf]:
    tokens: list[Token] = []
    PARSER.block.parse(LINE_END.sub("\n", text), PARSER, {}, tokens)
    offsets = [*line_starts(text), len(text)]
    return [
        Leaf(offsets[token.map[0]], offsets[token.map[1]], _kind(token, before))
        for before, token in zip([None, *tokens], tokens, strict=False)
        if token.map and token.nesting == 0
    ]


def _kind(token: Token, before: Token | None) -> Literal["prose", "row", "html", "code"]:
    if token.type == "fence" or (token.type == "code_block" and not _INDENTED_PROSE.match(token.content)):
        return "code"
    # What follows an opening comment is Markdown again once that has been cut.
    if token.type == "html_block" and not _OPENS_WITH_A_COMMENT.match(token.content):
        return "html"
    return "row" if before is not None and before.tag in ("td", "th") else "prose"


def _next(positions: list[int], start: int, limit: int) -> int:
    index = bisect_left(positions, start)
    return min(positions[index], limit) if index < len(positions) else limit
