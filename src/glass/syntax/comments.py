"""`%%comments%%` and HTML comments. They are cut from the text before it is parsed, so none can show."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.token import Token

from glass.syntax.parser import PARSER

LINE_END = re.compile(r"\r\n?|\n")
_LANDMARK = re.compile(r"\\[\\`<]|`+|%%|<!--")
_REST_OF_LINE = re.compile(r"[ \t]*(\r\n?|\n|\Z)")


class Visible(NamedTuple):
    text: str
    lines: list[int]
    """For each line that is left, its index among the original lines."""


class _Leaf(NamedTuple):
    start: int
    end: int
    is_code: bool


def without_comments(text: str) -> Visible:
    """All else is kept to the byte. A comment with lines to itself takes them along, so tables stay whole."""
    line_starts = [0, *(match.end() for match in LINE_END.finditer(text))]
    kept, position = [], 0
    gone: set[int] = set()
    for start, end in _comments(text, line_starts):
        first, last = bisect_right(line_starts, start) - 1, bisect_right(line_starts, end) - 1
        gone.update(range(first + 1, last + 1))
        rest = _REST_OF_LINE.match(text, end)
        if rest and line_starts[first] >= position and not text[line_starts[first] : start].strip(" \t>"):
            start, end = line_starts[first], rest.end()
            gone.add(first)
        kept.append(text[position:start])
        position = end
    lines = [line for line in range(len(line_starts) + 1) if line not in gone]
    return Visible("".join(kept) + text[position:], lines)


def _comments(text: str, line_starts: list[int]) -> Iterator[tuple[int, int]]:
    if "%%" not in text and "<!--" not in text:
        return
    leaves, position, masked = _leaves(text, line_starts), 0, text
    while landmark := _LANDMARK.search(text, position):
        start, position = landmark.span()
        leaf = _leaf_at(leaves, start)
        if leaf.is_code:
            position = leaf.end
        elif landmark[0][0] == "`":
            closer = re.compile(f"(?<!`){landmark[0]}(?!`)").search(text, position, leaf.end)
            position = closer.end() if closer else position
        elif end := _end_of_comment(text, landmark, leaf):
            yield start, end
            position = end
            # A fence that was opened within the comment hides nothing after it.
            if (last := _leaf_at(leaves, end - 1)).is_code and last.start > start and end < len(text):
                masked = masked[:start] + re.sub("[`~]", "x", masked[start:end]) + masked[end:]
                leaves = _leaves(masked, line_starts)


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
    return [
        _Leaf(offsets[token.map[0]], offsets[token.map[1]], token.type in ("fence", "code_block"))
        for token in tokens
        if token.map and token.nesting == 0
    ]


def _leaf_at(leaves: list[_Leaf], position: int) -> _Leaf:
    index = bisect_right(leaves, position, key=lambda leaf: leaf.start) - 1
    return leaves[index] if index >= 0 and position < leaves[index].end else _Leaf(position, position, False)
