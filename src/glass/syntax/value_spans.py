"""Finding `dg:` spans in Markdown text, and writing their values into it."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from glass.syntax.cutting import line_starts
from glass.syntax.prose import Prose, leaves_of
from glass.syntax.values import PREFIX, expression_in

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SPAN = rf"`\s*{PREFIX}[^`]+`(?!`)"


class ValueSpan(NamedTuple):
    expression: str
    start: int
    end: int
    line: int
    """Counted from 0."""


def spans_in(text: str) -> list[ValueSpan]:
    if PREFIX not in text:
        return []
    prose, starts, spans = Prose(text, leaves_of(text)), line_starts(text), []
    for found in prose.find(_SPAN):
        leaf, code = prose.leaf_at(found.start()), found[0][1:-1]
        expression = expression_in("`", code.replace("\\|", "|") if leaf.kind == "row" else code)
        if expression and leaf.kind != "html" and found.end() <= leaf.end:
            spans.append(ValueSpan(expression, *found.span(), bisect_right(starts, found.start()) - 1))
    return spans


def split_lines(text: str) -> list[str]:
    """The lines with their ends. Unlike `str.splitlines`, it splits only where Markdown does."""
    return _LINE.findall(text)


def lines_with_values(
    text: str, spans: list[ValueSpan], markdown_of: Callable[[ValueSpan], str]
) -> list[str]:
    """A span that is wrapped joins its lines, and leaves empty strings so that others keep their indexes."""
    lines, starts = split_lines(text), line_starts(text)
    for span in reversed(spans):
        first, last = span.line, bisect_right(starts, span.end) - 1
        before, after = lines[first][: span.start - starts[first]], text[span.end : span.end + 1]
        value = markdown_of(span)
        # A number that opens a line and ends a sentence would start a list.
        if value.isdecimal() and after in (".", ")") and not before.strip(" \t>-*+"):
            value = f"&#{ord(value[0])};{value[1:]}"
        joined = before + value + lines[last][span.end - starts[last] :]
        lines[first : last + 1] = [joined, *[""] * (last - first)]
    return lines
