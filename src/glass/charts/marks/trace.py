"""What lines and areas share: points joined along x, each with a read-out of its own."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from glass.block import Text
from glass.charts.channels import Channel, Points, Quantity, Readout, series, thinning
from glass.charts.channels.readout import shortened
from glass.charts.channels.runs import run_starts
from glass.charts.context import ChartContext, Mask, RowIndices
from glass.charts.layout import Label, Layer, Panel
from glass.charts.marks.mark import STROKES, Mark
from glass.charts.scales import ScaleNeeds

LABEL_ROOM = 26
_TIPS, _TIPS_WHEN_MANY = 400, 20
"""Tooltips that need no script take an element each. The script reads all points from their trails."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Trace(Mark):
    """The points of a series follow each other, in order of x."""

    z_index = STROKES
    symbol = "line"

    points: Points[Quantity]
    whole: Points[Quantity]
    """All the rows, of which the points may be a selection."""
    paths: RowIndices
    """The number of each point's unbroken stretch."""
    follows_gap: Mask
    """Which points come after a gap in time."""
    has_dots: bool = False

    @classmethod
    def of(cls, context: ChartContext, rows: Points[Quantity], **more: Any) -> Self:
        """The rows are in order of facet, series and x."""
        whole = replace(rows, y=rows.y.showable(context))
        points = series.thinned(context, whole)
        kept, paths, follows_gap = series.unbroken(points)
        points = points.take(kept)
        context.limit_marks(len(points))
        readout = trace_readout(points, int(np.count_nonzero(~np.isnan(whole.y.values))))
        return cls(points=points, whole=whole, paths=paths, follows_gap=follows_gap, readout=readout, **more)

    @property
    def tops(self) -> Points[Quantity]:
        """The points where they are drawn."""
        return self.points

    def x_needs(self) -> ScaleNeeds:
        return ScaleNeeds(self.points.x, is_tight=True, margins=(1.8 * LABEL_ROOM if self.labels else 0, 0))

    def with_dots(self) -> list[Mark]:
        return [replace(self, has_dots=True)]

    def trend_points(self) -> Points[Any]:
        return self.whole

    def highlight_channels(self) -> list[Channel | None]:
        return [self.points.color]

    def path_layer(self, mark: str, stack: str = "", /, **fields: Any) -> Layer:
        """A layer with an element for each stretch, whose tooltip names its series."""
        color, firsts = self.points.color, run_starts(self.paths)
        names = color.take(firsts).texts() if color.name else [self.points.y.name] * len(firsts)
        return Layer(mark, fields, tips=[shortened(name) for name in names], paths=self.paths, stack=stack)

    def draw_lines(self, panel: Panel) -> None:
        points, coloring = self.points, self.coloring(panel)
        width = self._line_width(panel.context)
        widths = width if self.is_muted is None else np.where(self.is_muted, 1, width * 1.1)
        fields = {
            "color": coloring,
            "strokeDash": coloring.dashes() or self.dash or None,
            "strokeWidth": widths,
            "order": False,
        }
        panel.add(self.path_layer("line", x=points.x, y=points.y, **fields))
        is_joined = (np.diff(self.paths) == 0) & self.is_colored[1:]
        panel.canvas.space.add_path(*panel.pixels(points), is_joined)
        if len(after := np.flatnonzero(self.follows_gap)):
            # A dotted line bridges a gap: the series goes on, but nothing is known in between.
            start, end = points.take(after - 1), points.take(after)
            ends = {"x": start.x, "y": start.y, "x2": end.x, "y2": end.y, "color": coloring.take(after)}
            dotted = {"strokeDash": (0.1, 5), "strokeCap": "round", "strokeWidth": 1.75}
            panel.add(Layer("rule", ends | dotted))

    def _line_width(self, context: ChartContext) -> float:
        """Many lines, or jagged ones, are drawn finer."""
        sizes = np.bincount(series.lines_of(self.points)[self.is_colored])
        is_dense = sizes.max(initial=0) > 200 or np.count_nonzero(sizes) > 10
        return context.theme.chart.line_width * (0.6 if is_dense else 1) * (0.75 if self.dash else 1)

    def draw_points(self, panel: Panel) -> None:
        """Dots where they are asked for or no line shows the point. The rest appear under the pointer."""
        self.add_trails(panel, *panel.pixels(self.tops))
        is_shown = (self.has_dots & self.is_colored) | (np.bincount(self.paths)[self.paths] == 1)
        is_kept = is_shown | self._has_tip() if panel.context.in_page else is_shown
        if not len(rows := np.flatnonzero(is_kept & (self.row_keys() >= 0))):
            return
        dots = self if len(rows) == len(is_kept) else self.take(rows)
        tops, coloring, is_shown = dots.tops, dots.coloring(panel), is_shown[rows]
        area = 64 if len(rows) < 200 or self.is_muted is not None else 24
        fields: dict[str, Any] = {"size": 121, "opacity": 0}
        if is_shown.any():
            fields = {"size": np.where(is_shown, area, 121), "opacity": is_shown.astype(int)}
            xs, ys = panel.pixels(tops)
            panel.canvas.space.add_dots(xs[is_shown], ys[is_shown], np.full(is_shown.sum(), area**0.5 / 2))
        fields |= panel.seam(0.75) | {"shape": coloring.shapes()}
        panel.add(dots.layer("point", x=tops.x, y=tops.y, color=coloring, **fields))

    def _has_tip(self) -> Mask:
        """Which points have a tooltip: all of them if they are few, and otherwise the peaks."""
        has_tip = np.full(len(self.points), len(self.whole) <= _TIPS)
        if len(self.whole) > _TIPS:
            points, line = self.points, series.lines_of(self.points)
            most = max(_TIPS_WHEN_MANY // (int(line[-1]) + 1) // len(points.facet.labels), 2)
            has_tip[thinning.peaks(points.x.values, points.y.values, line, most)] = True
        return has_tip

    def label_points(self, panel: Panel) -> None:
        """Above a point, or below one in a dip. Where not all fit, the extremes come first."""
        amount, coloring, (xs, ys) = self.points.y, self.coloring(panel), panel.pixels(self.tops)
        edges = np.pad(np.where(np.diff(xs) > 0, np.diff(ys) / np.maximum(np.diff(xs), 1), 0), 1)
        is_turn, is_dip = edges[:-1] * edges[1:] < 0, (edges[:-1] > 0) & (edges[1:] < 0)
        slopes = np.where(is_turn, 0, (edges[:-1] + edges[1:]) / 2)
        # Along a crowded line, only the turns are worth a number.
        is_worthy = is_turn | (np.abs(np.diff(xs, prepend=-99)) > 20) | isinstance(self.labels, Text)
        rows = np.flatnonzero(self.is_colored)
        if not len(rows):
            return
        first = [rows[amount.values[rows].argmax()], rows[amount.values[rows].argmin()], rows[-1]]
        texts = self.label_texts(amount)
        for row in dict.fromkeys(map(int, [*first, *rows[is_worthy[rows]][:2000]])):
            x, y, ink = float(xs[row]), float(ys[row]), coloring.paint(row).ink
            spots = _spots(bool(is_dip[row]), slopes[row]) if texts[row] else []
            choices = (Label([texts[row]], x, y + down, ink, align, "halo") for down, align in spots)
            panel.canvas.write_best(choices, panel.box.for_labels())


def trace_readout(points: Points[Quantity], total: int, *more: Channel) -> Readout:
    """x is the last key, by which the figures' script finds the other series at a point."""
    keys = [points.name, points.facet, points.color, points.x]
    return Readout(keys, [points.y, *more], total, points.color if points.color.name else points.facet)


def _spots(is_dip: bool, slope: float) -> list[tuple[int, str]]:
    """Where to try a label, best first: how far down, and how aligned. On a slope it leans off the line."""
    above, below = -13, 14
    leaning = [(above, "right"), (below, "left")] if slope < 0 else [(above, "left"), (below, "right")]
    sides = (below, above) if is_dip else (above, below)
    plain = [(down, align) for down in sides for align in ("center", "left", "right")]
    return leaning + plain if abs(slope) > 0.3 else plain
