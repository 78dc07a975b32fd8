"""`%%comments%%` and HTML comments. They are cut from the text before it is parsed, so none can show."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.token import Token

from glass.syntax.parser import PARSER

LINE_END = re.compile(r"\r\n?|\n")
_LANDMARK = re.compile(r"\\[\\`<]|\]\([^\s()%<]*\)|`+|%%|<!--")
_CELL_END = re.compile(r"(?<!\\)\|")
# What people indent without meaning code.
_INDENTED_PROSE = re.compile(r"\s*([-*+] |\d+\. |%%|<!--)")
_REST_OF_LINE = re.compile(r"[ \t]*(\r\n?|\n|\Z)")


class Visible(NamedTuple):
    text: str
    lines: list[int]
    """For each line that is left, its index among the original lines."""
    unclosed: int | None
    """The index of the line on which a comment opens and hides all the rest."""


class _Leaf(NamedTuple):
    start: int
    end: int
    is_code: bool
    is_row: bool = False


def without_comments(text: str) -> Visible:
    """All else is kept to the byte. A comment with lines to itself takes them along, so tables stay whole."""
    line_starts = [0, *(match.end() for match in LINE_END.finditer(text))]
    kept, position, unclosed = [], 0, None
    gone: set[int] = set()
    for start, end in _comments(text, line_starts):
        first, last = bisect_right(line_starts, start) - 1, bisect_right(line_starts, end) - 1
        gone.update(range(first + 1, last + 1))
        if not text.endswith(("%%", "-->"), start + 2, end):
            unclosed = first
        rest = _REST_OF_LINE.match(text, end)
        if rest and line_starts[first] >= position and not text[line_starts[first] : start].strip(" \t>"):
            start, end = line_starts[first], rest.end()
            gone.add(first)
        kept.append(text[position:start])
        position = end
    lines = [line for line in range(len(line_starts) + 1) if line not in gone]
    return Visible("".join(kept) + text[position:], lines, unclosed)


def _comments(text: str, line_starts: list[int]) -> Iterator[tuple[int, int]]:
    if "%%" not in text and "<!--" not in text:
        return
    leaves, position, masked, fresh_looks = _leaves(text, line_starts), 0, text, 0
    while landmark := _LANDMARK.search(text, position):
        start, position = landmark.span()
        leaf = _leaf_at(leaves, start)
        if leaf.is_code:
            position = leaf.end
        elif landmark[0][0] == "`":
            cell_end = _CELL_END.search(text, position, leaf.end) if leaf.is_row else None
            limit = cell_end.start() if cell_end else leaf.end
            closer = re.compile(f"(?<!`){landmark[0]}(?!`)").search(text, position, limit)
            position = closer.end() if closer else position
        elif end := _end_of_comment(text, landmark, leaf):
            yield start, end
            position = end
            # A fence that was opened within the comment hides nothing after it.
            if (last := _leaf_at(leaves, end - 1)).is_code and last.start > start and end < len(text):
                masked = masked[:start] + re.sub("[`~]", "x", masked[start:end]) + masked[end:]
                fresh_looks += 1
                # Each look parses the whole note. Taking all for prose instead can only hide more.
                leaves = _leaves(masked, line_starts) if fresh_looks < 20 else []


def _end_of_comment(text: str, opener: re.Match[str], leaf: _Leaf) -> int | None:
    closer = {"%%": "%%", "<!--": "-->"}.get(opener[0])
    if closer is None:
        return None
    if (found := text.find(closer, opener.start() + 2)) >= 0:
        return found + len(closer)
    is_mid_sentence = closer == "-->" and text[leaf.start : opener.start()].strip(" \t>")
    return None if is_mid_sentence else len(text)


def _leaves(text: str, line_starts: list[int]) -> list[_Leaf]:
    """The stretches of code and of prose, in order."""
    tokens: list[Token] = []
    PARSER.block.parse(LINE_END.sub("\n", text), PARSER, {}, tokens)
    offsets = [*line_starts, len(text)]
    leaves = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.map and token.nesting == 0:
            is_indented_code = token.type == "code_block" and not _INDENTED_PROSE.match(token.content)
            is_row = before is not None and before.tag in ("td", "th")
            start, end = offsets[token.map[0]], offsets[token.map[1]]
            leaves.append(_Leaf(start, end, token.type == "fence" or is_indented_code, is_row))
    return leaves


def _leaf_at(leaves: list[_Leaf], position: int) -> _Leaf:
    index = bisect_right(leaves, position, key=lambda leaf: leaf.start) - 1
    return leaves[index] if index >= 0 and position < leaves[index].end else _Leaf(position, position, False)
