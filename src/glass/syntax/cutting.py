"""Cutting parts out of a note's text, while keeping track of its lines."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

LINE_END = re.compile(r"\r\n?|\n")
_REST_OF_LINE = re.compile(r"[ \t]*(\r\n?|\n|\Z)")
_NEEDS_A_GAP = re.compile(r"-{3,}[ \t]*(?:[\r\n]|\Z)|> ?\[!")
"""Right under text, a rule would make it a heading, and a callout would join the one above."""


class Cut(NamedTuple):
    start: int
    end: int
    warning: str = ""
    """Set for a cut that may remove more than the writer meant."""


class Visible(NamedTuple):
    text: str
    lines: list[int]
    """For each line that is left, its index among the original lines."""
    warnings: list[tuple[int, str]]
    """Each with the index of its original line."""

    @classmethod
    def whole(cls, text: str) -> Visible:
        return cls(text, list(range(count_line_ends(text) + 2)), [])

    def without(self, find: Callable[[str], Iterable[Cut]]) -> Visible:
        """The text without the cuts. A cut that fills its lines removes them too, so tables stay whole."""
        text, cuts = self.text, list(find(self.text))
        if not cuts:
            return self
        starts, kept, position, warnings = line_starts(text), [], 0, list(self.warnings)
        gone: set[int] = set()
        for start, end, warning in cuts:
            first, last = bisect_right(starts, start) - 1, bisect_right(starts, end) - 1
            gone.update(range(first + 1, last + 1))
            if warning:
                warnings.append((self.lines[first], warning))
            rest = _REST_OF_LINE.match(text, end)
            fills_lines = rest and starts[first] >= position and not text[starts[first] : start].strip(" \t>")
            if rest and fills_lines and not _NEEDS_A_GAP.match(text, rest.end()):
                start, end = starts[first], rest.end()
                gone.add(first)
            kept.append(text[position:start])
            position = end
        lines = [line for index, line in enumerate(self.lines) if index not in gone]
        return Visible("".join(kept) + text[position:], lines, warnings)


def count_line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_END.finditer(text))]
