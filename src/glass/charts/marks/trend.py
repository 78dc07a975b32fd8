"""A least-squares line through each series, straight as the axes show it."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from glass.charts.channels import Categories, Channel, Points, Quantity
from glass.charts.channels.points import groups, rows_by_group
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.layout import Label, Layer, LegendEntry, Panel
from glass.charts.layout.labels import DOTS
from glass.charts.marks.mark import ANNOTATIONS, Mark
from glass.charts.scales import Axis, ColorScale, ColorUse


@dataclass(frozen=True, kw_only=True, eq=False)
class Trend(Mark):
    z_index = ANNOTATIONS

    @classmethod
    def of(cls, context: ChartContext, rows: Points[Any], title: str, line: int) -> Self:
        points = rows.present()
        if isinstance(points.color, Quantity) or len(points.color.labels) < 2 or not _has_spread(points):
            points = replace(points, color=Categories.unused(len(points)))
        if not _has_spread(points):
            context.warn("a trend needs two different values of `x`", line)
        return cls(points=points, title=title, color=None if points.color.name else "text")

    def color_use(self) -> ColorUse | None:
        return None

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        return []

    def highlight_channels(self) -> list[Channel | None]:
        return [self.points.color]

    def _fits(self, panel: Panel) -> tuple[RowIndices, Floats]:
        """A row of each series that has a trend, and its x, y, x2 and y2 as shares of the axes."""
        points, series = self.points, groups(self.points.color.values)[0]
        x, y = panel.x.shares(panel.x.values_of(points.x)), panel.y.shares(panel.y.values_of(points.y))
        fits = {rows[0]: _fit(x[rows], y[rows]) for rows in rows_by_group(series) if np.ptp(x[rows])}
        return np.array(list(fits), np.intp), np.array(list(fits.values())).reshape(-1, 4).T

    def draw(self, panel: Panel) -> None:
        rows, (x, y, x2, y2) = self._fits(panel)
        if len(rows):
            fields = {"x": _placed(panel.x, x), "x2": _placed(panel.x, x2)}
            fields |= {"y": _placed(panel.y, y), "y2": _placed(panel.y, y2)}
            style = {"stroke": self._inks(panel, rows), "strokeWidth": 1.75, "strokeDash": (7, 4)}
            tip = self.title or panel.context.words.trend
            panel.add(Layer("rule", fields | style, tips=[tip] * len(rows)))
            for xs, ys in zip(*_pixels(panel, np.c_[x, x2], np.c_[y, y2]), strict=True):
                panel.canvas.space.add_path(xs, ys, np.ones(1, bool))

    def _inks(self, panel: Panel, rows: RowIndices) -> list[str]:
        coloring = self.take(rows).coloring(panel)
        return [coloring.paint(index).ink for index in range(len(rows))]

    def label(self, panel: Panel) -> None:
        if not (self.title and panel.is_first):
            return
        rows, (x, y, x2, y2) = self._fits(panel)
        if len(rows):
            label = Label([self.title], 0, 0, self._inks(panel, rows)[0], role="halo")
            # From the first line's end back to its start.
            along = _pixels(panel, np.linspace(x2[0], x[0], 9), np.linspace(y2[0], y[0], 9))
            choices = (
                label._replace(x=float(left), y=float(top) + down, align=align)
                for left, top in zip(*along, strict=True)
                for align in ("right", "left")
                for down in (-16, 16)
            )
            panel.canvas.write_best(choices, panel.box.for_labels(), DOTS)


def _pixels(panel: Panel, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """Where these shares of the axes are on the screen."""
    return panel.on_screen(np.interp(xs, (0, 1), panel.x.range), np.interp(ys, (0, 1), panel.y.range))


def _has_spread(points: Points[Any]) -> bool:
    """Whether some series has two different values of x. If none has, they share one trend."""
    series, firsts = groups(points.facet.values, points.color.values)
    return bool((points.x.values != points.x.values[firsts][series.codes]).any())


def _placed(axis: Axis, shares: Floats) -> Quantity | Floats:
    """Values of the axis; or pixels, since categories have nothing between them."""
    if isinstance(axis.channel, Quantity):
        return axis.channel.with_values(axis.values_at(shares))
    return np.interp(shares, (0, 1), axis.range)


def _fit(x: Floats, y: Floats) -> list[float]:
    """The ends of the best line, within the unit square."""
    offsets = x - x.mean()
    slope = float(offsets @ (y - y.mean()) / (offsets @ offsets))
    ends = np.array([x.min(), x.max()])
    if abs(slope) > 1e-9:
        low, high = sorted(x.mean() + (np.array([0, 1]) - y.mean()) / slope)
        ends = ends.clip(low, high)
    return [float(each) for end in ends for each in (end, y.mean() + slope * (end - x.mean()))]
