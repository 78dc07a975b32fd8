"""A legend that flows like a line of text. Vega's own keeps to a grid, and cannot wrap a long label."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glass.charts.text import LINE, widest, wrap

_GAP = 14
_SWATCH = 11
_PATHS = {"line": "M-1,0H1", "strip": "M-1,-{0}H1V{0}H-1Z"}


class Entry(NamedTuple):
    label: str
    fill: str = ""
    """Empty for words with no swatch."""
    shape: str = ""
    """One of Vega's, or `line`, or `strip` for one step of a ramp."""
    dash: Sequence[int] = ()
    size: float = _SWATCH
    is_joined: bool = False
    """Whether it belongs with the entry that follows."""

    @property
    def swatch_width(self) -> float:
        return 0 if not self.fill else (26 if self.dash else 16) if self.shape == "line" else self.size

    def swatch(self, x: float, y: float) -> dict[str, object]:
        """The row of data for a symbol whose left edge is at `x`."""
        is_line = self.shape == "line"
        return {
            "x": x + self.swatch_width / 2,
            "y": y,
            "shape": _PATHS.get(self.shape, self.shape).format(round(_SWATCH / self.size, 2)),
            "size": self.swatch_width**2,
            "fill": None if is_line else self.fill,
            "stroke": self.fill if is_line or self.shape == "strip" else None,
            "dash": self.dash if is_line else [],
            "weight": 2.5 if is_line else 0.5,
        }


class Placed(NamedTuple):
    entry: Entry
    x: float
    y: float
    """The middle of its first line."""
    text_x: float
    lines: list[str]


def flow(entries: list[Entry], room: float) -> tuple[list[Placed], float]:
    """Where each entry goes, and the height of them all."""
    placed: list[Placed] = []
    top = 0.0
    for row in _rows(entries, room):
        first = max(LINE, *(item.entry.size for item in row))
        placed += (item._replace(y=top + first / 2) for item in row)
        top += first + LINE * (max(len(item.lines) for item in row) - 1) + 4
    return placed, top


def _rows(entries: list[Entry], room: float) -> Iterator[list[Placed]]:
    row: list[Placed] = []
    x = 0.0
    for entry in entries:
        if not entry.label and not entry.fill:
            continue
        follows_strip = bool(row) and row[-1].entry.shape == "strip"
        indent = entry.swatch_width + 5 * bool(entry.label and (entry.fill or follows_strip))
        lines = wrap(entry.label, room - indent, 3)
        width = indent + widest(lines)
        if row and x + width + 170 * entry.is_joined > room:
            yield row
            row, x = [], 0
        row.append(Placed(entry, x, 0, x + indent, lines))
        x += width + (5 if entry.is_joined else _GAP * bool(entry.label))
    if row:
        yield row
