"""Solid bars that need not start at zero: candles, tasks, steps and stages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from glass.charts.channels import Categories, Points
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import Label, Panel
from glass.charts.layout.labels import NOTHING
from glass.charts.marks.interval import Whisker
from glass.charts.marks.mark import BACKDROP, AxisNeeds, Mark, both_ends
from glass.charts.scales import ScaleNeeds
from glass.charts.text import LINE, widest, wrap

_SHORTEST = 1.5


@dataclass(frozen=True, kw_only=True, eq=False)
class Span(Mark):
    """From `y` to `y2`."""

    texts: NDArray[np.object_] | None = None
    """A label for each row, which stands beyond its `y2`."""
    labels_inside: bool = False
    """Whether a label that fits within its bar stands there."""
    has_seams: bool = False
    """Whether bars may touch end to end."""
    thickest: float = np.inf
    zero: bool = False
    error_ends: Floats | None = None
    """Where labels stand, if not at the bars' ends."""
    is_stacked: bool = False
    """Whether each bar's length is its amount, as in a waterfall."""

    def bases(self) -> Floats:
        return self.points.y.values if self.is_stacked else super().bases()

    def identities(self) -> Iterator[tuple[str, ...]]:
        """Without the colour, since only this mark has rises, falls and totals."""
        return replace(self.points, color=Categories.unused(len(self.points))).identities()

    def with_labels_beyond(self, ranges: Points[Any]) -> Self:
        if not (self.is_stacked and ranges.y2 and self.points.y2):
            return self
        ends = self.points.y2.values
        return replace(self, error_ends=self.beyond(ranges, ends, ends >= self.points.y.values))

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        points, room = self.points, 4.0
        ends = both_ends(points.y, points.y2)
        if self.texts is not None and not self.labels_inside:
            room = (widest(self.texts.tolist()) if horizontal else LINE) * context.zoom + 8
        margins = (room if ends.min() < 0 or not self.zero else 0, room)
        row_height = 24 * len(points.dodge.labels) + 8 if points.dodge else 32
        is_tight = not isinstance(points.x, Categories)
        x = ScaleNeeds(points.x, None, False, is_tight, points.step, row_height=row_height)
        return x, ScaleNeeds(points.y.with_values(ends), zero=self.zero, margins=margins)

    def bar_extents(self, panel: Panel) -> tuple[Floats, float]:
        offsets, thickness = panel.bar_extents(self.points)
        return offsets, min(thickness, self.thickest)

    def extents(self, panel: Panel) -> tuple[Floats, Floats]:
        assert self.points.y2
        return panel.y.pixels(self.points.y), panel.y.pixels(self.points.y2)

    def draw(self, panel: Panel) -> None:
        points, context = self.points, panel.context
        (offsets, thickness), (y, y2) = self.bar_extents(panel), self.extents(panel)
        fields: dict[str, Any] = {"x": points.x, "y": points.y, "y2": points.y2, "width": thickness}
        fields |= {"xOffset": offsets if points.dodge else None, "orient": "vertical"}
        if (is_short := np.abs(y2 - y) < _SHORTEST).any():
            # A bar of no length, such as a day that closed as it opened, is still seen.
            more = np.where(is_short, np.where(y2 < y, -_SHORTEST, _SHORTEST) / 2, 0)
            fields |= {"yOffset": -more, "y2Offset": more}
        if self.has_seams:
            fields |= panel.seam(np.where(is_short, 0, 0.75))
        if thickness >= 6:
            fields["cornerRadius"] = context.theme.chart.corner_radius
        panel.add(self.layer("bar", color=self.coloring(panel), **fields))
        x = panel.x.pixels(points.x) + offsets
        panel.cover(x - thickness / 2, y, x + thickness / 2, y2)

    def label(self, panel: Panel) -> None:
        if self.texts is None:
            return
        (offsets, thickness), (starts, ends) = self.bar_extents(panel), self.extents(panel)
        if self.error_ends is not None:
            ends = panel.y.pixels(self.points.y.with_values(self.error_ends))
        xs, coloring = panel.x.pixels(self.points.x) + offsets, self.coloring(panel)
        for row in np.flatnonzero(self.texts != "").tolist():
            x, start, end = float(xs[row]), float(starts[row]), float(ends[row])
            label = Label(wrap(self.texts[row], 200, 1), x, x, panel.context.color("text"), "center", "halo")
            inside = label._replace(x=(start + end) / 2, fill=coloring.paint(row).on, role="")
            room = abs(end - start) - 6, thickness + 2
            if not panel.horizontal:
                self._write_over(panel, label._replace(y=end + (13 if end > start else -12)))
            elif not self.labels_inside:
                _write_beside(panel, label, start, end)
            elif not (
                panel.canvas.write(inside, room, always=True) or _write_beside(panel, label, start, end)
            ):
                panel.canvas.write(inside, room)

    def _write_over(self, panel: Panel, label: Label) -> None:
        """A label may be wider than its bar's slot, if no other bar is in the way."""
        box = panel.box.for_labels()
        if not panel.canvas.write(label, box=box, over=NOTHING, always=True):
            panel.canvas.write(label, (abs(panel.x.length_of(self.points.step)) + 4, np.inf), box)


def _write_beside(panel: Panel, label: Label, start: float, end: float) -> Label | None:
    gap = 7 if end != start else 14  # A bar of no length may have a dot on it.
    after = label._replace(x=max(start, end) + gap, align="left")
    before = label._replace(x=min(start, end) - gap, align="right")
    choices = (after, before) if end >= start else (before, after)
    return panel.canvas.write_best(choices, panel.box.for_labels(), NOTHING)


@dataclass(frozen=True, kw_only=True, eq=False)
class Connector(Whisker):
    """A stroke behind the marks that it joins."""

    z_index = BACKDROP

    margin: float = 0
    """Pixels to keep free beyond its ends, for their labels."""

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        return None, ScaleNeeds(self.points.y, margins=(self.margin, self.margin))
