"""Outlines around the places where dots lie densest."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from glass.charts.channels import Channel, Points
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import LegendEntry, Panel
from glass.charts.marks.dot import Dot
from glass.charts.marks.mark import AxisNeeds, Mark
from glass.charts.marks.shapes import regions
from glass.charts.scales import ColorScale, ScaleNeeds


@dataclass(frozen=True, kw_only=True, eq=False)
class Contours(Mark):
    """A row for each level of each series, from the outside in. Their fills add up."""

    all_rings: list[list[Floats]]
    """Indexed by `row_keys`. A ring is a row of x and a row of y."""
    opacity: float
    rows: Points[Channel]
    """What the contours are drawn around."""
    dots: Dot | None = None
    """What `marks: [dot]` adds."""

    @property
    def rings(self) -> list[list[Floats]]:
        return [self.all_rings[key] for key in self.row_keys().tolist()]

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        xs, ys = np.concatenate([ring for rings in self.rings for ring in rings], axis=1)
        return ScaleNeeds(self.points.x, xs, zero=False), ScaleNeeds(self.points.y, ys, zero=False)

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        return [*super().legend(colors), LegendEntry(colors.context.words.denser)]

    def draw(self, panel: Panel) -> None:
        paths = ["".join(self._path(panel, ring) for ring in rings) for rings in self.rings]
        style = {"fillOpacity": self.opacity, "strokeOpacity": 0.7, "strokeWidth": 1, "strokeJoin": "round"}
        panel.add(regions(self, paths, color=self.coloring(panel), stroke=self.coloring(panel), **style))

    def _path(self, panel: Panel, ring: Floats) -> str:
        xs = panel.x.pixels(self.points.x.with_values(ring[0])).round(1).tolist()
        ys = panel.y.pixels(self.points.y.with_values(ring[1])).round(1).tolist()
        return "M" + "L".join(f"{x:g},{y:g}" for x, y in zip(xs, ys, strict=True)) + "Z"

    def with_dots(self) -> list[Mark]:
        return [self, self.dots] if self.dots else [self]

    def trend_points(self) -> Points[Any]:
        return self.rows
