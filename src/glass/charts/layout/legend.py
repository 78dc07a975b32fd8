"""A legend that flows like a line of text. Vega's own keeps to a grid, and cannot wrap a long label."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from glass.charts.channels import Categories, Quantity
from glass.charts.scales import ColorScale, SizeScale
from glass.charts.scales.color import DASHES, SHAPES
from glass.charts.text import widest, wrap
from glass.color import is_clear
from glass.words import fill

_GAP = 14
_SWATCH = 11
_PATHS = {"line": "M-1,0H1", "strip": "M-1,-{0}H1V{0}H-1Z"}

Swatch = dict[str, object]


class LegendEntry(NamedTuple):
    label: str
    fill: str = ""
    """Empty for words with no swatch."""
    shape: str = ""
    """One of Vega's, or `line`, or `strip` for one step of a ramp."""
    dash: Sequence[int] = ()
    size: float = _SWATCH
    opacity: float = 1
    is_joined: bool = False
    """Whether it belongs with the entry that follows."""
    is_notice: bool = False
    """Whether it tells of rows that are not drawn, which `legend: false` must not hide."""

    @property
    def swatch_width(self) -> float:
        return 0 if not self.fill else (26 if self.dash else 16) if self.shape == "line" else self.size

    def swatch(self, x: float, y: float) -> Swatch:
        """The properties of a symbol whose left edge is at `x`."""
        is_line = self.shape == "line"
        return {
            "x": x + self.swatch_width / 2,
            "y": y,
            "shape": _PATHS.get(self.shape, self.shape).format(round(_SWATCH / self.size, 2)),
            "size": self.swatch_width**2,
            "opacity": self.opacity,
            "fill": None if is_line else self.fill,
            "stroke": self.fill if is_line or self.shape == "strip" else None,
            "strokeDash": self.dash if is_line else [],
            "strokeWidth": 2.5 if is_line else 0.5,
        }


def series_entries(
    colors: ColorScale, channel: Categories, symbol: str, opacity: float = 1
) -> list[LegendEntry]:
    """`symbol` is a shape, or `line` or `point` for the series' own dash or shape."""
    entries = []
    for label in channel.labels:
        if label in colors.series:
            code, pattern = colors.series[label]
            shape = SHAPES[pattern] if symbol == "point" else symbol
            if not is_clear(color := colors.palette[code].fill):
                entries.append(LegendEntry(label, color, shape, DASHES[pattern], opacity=opacity))
    # Numbers, and true or false, say nothing without the column's name.
    is_bare = not any(map(str.isalpha, channel.labels[0].replace("true", "").replace("false", "")))
    return [LegendEntry(channel.name), *entries] if channel.scale.label or is_bare else entries


def ramp_entries(colors: ColorScale, opacity: float = 1) -> list[LegendEntry]:
    assert colors.ramp
    axis, codes, blank, zero = colors.ramp
    amount = axis.channel
    assert isinstance(amount, Quantity)
    words, fills = colors.context.words, [colors.palette[code].fill for code in codes]
    title = fill(words.log_scale, name=amount.title).strip() if amount.is_log else amount.title
    steps = [LegendEntry("", each, "strip", (), 120 // len(fills), opacity) for each in fills]
    entries = strip_entries(title, steps, amount.with_values(np.array(axis.domain)))
    if zero is not None:
        [text] = amount.with_values(np.zeros(1)).short_texts()
        entries.append(LegendEntry(text, colors.palette[zero].fill, "square"))
    if blank is not None:
        entries.append(LegendEntry(words.blank, colors.palette[blank].fill, "square"))
    return entries


def strip_entries(title: str, steps: list[LegendEntry], ends: Quantity) -> list[LegendEntry]:
    low, high = ends.short_texts()
    return [LegendEntry(title), LegendEntry(low, is_joined=True), *steps, LegendEntry(high)]


def size_entries(sizes: SizeScale, color: str) -> list[LegendEntry]:
    samples = sizes.samples()
    widths = np.sqrt(sizes.areas(samples.values)).round(1).tolist()
    pairs = zip(samples.short_texts(), widths, strict=True)
    dots = [LegendEntry(text, color, "circle", size=width) for text, width in pairs]
    return [LegendEntry(samples.name, is_joined=True), *dots]


class PlacedEntry(NamedTuple):
    entry: LegendEntry
    x: float
    text_x: float
    lines: list[str]


def rows(entries: Sequence[LegendEntry], room: float) -> Iterator[list[PlacedEntry]]:
    row: list[PlacedEntry] = []
    x = 0.0
    for entry in entries:
        if not entry.label and not entry.fill:
            continue
        follows_strip = bool(row) and row[-1].entry.shape == "strip"
        indent = entry.swatch_width + (5 if entry.label and (entry.fill or follows_strip) else 0)
        lines = wrap(entry.label, room - indent, 3)
        width = indent + widest(lines)
        if row and x + width + (170 if entry.is_joined else 0) > room:
            yield row
            row, x = [], 0
        row.append(PlacedEntry(entry, x, x + indent, lines))
        x += width + (5 if entry.is_joined else _GAP if entry.label else 0)
    if row:
        yield row
