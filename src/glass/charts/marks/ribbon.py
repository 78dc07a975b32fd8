"""A band between two series, such as a forecast's low and high."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from glass.charts.channels import Channel, Points, series, thinning
from glass.charts.context import ChartContext, RowIndices
from glass.charts.layout import Layer, LegendEntry, Panel
from glass.charts.marks.mark import BACKDROP, AxisNeeds, Mark, both_ends, range_readout
from glass.charts.scales import ColorScale, ColorUse, ScaleNeeds
from glass.color import Paint

_OPACITY = 0.2


@dataclass(frozen=True, kw_only=True, eq=False)
class Ribbon(Mark):
    """From `y` to `y2`. The points of a series follow each other, in order of x."""

    z_index = BACKDROP

    paths: RowIndices

    @classmethod
    def of(cls, context: ChartContext, rows: Points[Any], **more: Any) -> Self:
        """A missing end breaks it. A long one is thinned to the peaks of both its edges."""
        points = rows.take(series.order_of(rows))
        assert points.y2
        line = series.lines_of(points)
        most = thinning.allowance(context, len(points), int(line[-1]) + 1)
        low, high = (
            thinning.peaks(points.x.values, edge.values, line, most) for edge in (points.y, points.y2)
        )
        points = points.take(np.union1d(low, high))
        assert points.y2
        kept, paths, _ = series.unbroken(points.with_y(points.y.values + points.y2.values))
        context.limit_marks(len(kept))
        return cls(points=points.take(kept), paths=paths, readout=range_readout(points.take(kept)), **more)

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        points = self.points
        return ScaleNeeds(points.x, is_tight=True), ScaleNeeds(points.y, both_ends(points.y, points.y2))

    def highlight_channels(self) -> list[Channel | None]:
        return [self.points.color]

    def color_use(self) -> ColorUse | None:
        return super().color_use() if self.points.color.name else None

    def _color(self, colors: ColorScale) -> Paint:
        """Without a colour or series of its own, it takes the colour of the chart's first series."""
        return colors.paint_of(self.color) if self.color else colors.first

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        paint = self._color(colors)
        return [LegendEntry(self.title, paint.fill, "square", opacity=_OPACITY * 1.3)] if self.title else []

    def draw(self, panel: Panel) -> None:
        points = self.points
        assert points.y2
        tip = self.title or f"{points.y.name} – {points.y2.name}"
        color = self.coloring(panel) if points.color.name else self._color(panel.colors).fill
        fields = {"x": points.x, "y": points.y, "y2": points.y2, "color": color}
        fields |= {"orient": "vertical", "opacity": _OPACITY}
        panel.add(Layer("area", fields, tips=[tip] * len(np.unique(self.paths)), paths=self.paths))
        if len(alone := np.flatnonzero(np.bincount(self.paths)[self.paths] == 1)):
            lone = self.take(alone)
            ends = {"x": lone.points.x, "y": lone.points.y, "y2": lone.points.y2}
            paint = lone.coloring(panel) if points.color.name else color
            panel.add(Layer("rule", ends | {"color": paint, "strokeWidth": 8, "opacity": 2 * _OPACITY}))
        middles = (panel.y.pixels(points.y) + panel.y.pixels(points.y2)) / 2
        self.add_trails(panel, *panel.on_screen(panel.x.pixels(points.x), middles))
        for edge in (points.y, points.y2):
            pixels = panel.on_screen(panel.x.pixels(points.x), panel.y.pixels(edge))
            panel.canvas.space.add_path(*pixels, np.diff(self.paths) == 0)
