"""Rectangles that tile the panel, as in a heatmap."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from glass.charts.channels import Categories, Channel, Points
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import LegendEntry, Panel
from glass.charts.marks.mark import AxisNeeds, Mark, both_ends
from glass.charts.scales import Axis, ColorScale, ColorUse, ScaleNeeds


@dataclass(frozen=True, kw_only=True, eq=False)
class Cell(Mark):
    """Along categories a cell fills its band, and along a quantity it runs to `x2` or `y2`."""

    steps: tuple[float, float] = (0, 0)
    """The usual length of a period along x and y. Cells move back by half of it, to centre on ticks."""
    opacity: Floats | None = None
    rows: Points[Any] | None = None
    """The dots whose density the cells show."""

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        points = self.points
        is_wide = not isinstance(points.x, Categories) or len(points.x.labels) > 16
        x, y = map(self._needs_along, (points.x, points.y), (points.x2, points.y2), self.steps, strict=True)
        return x, y._replace(row_height=24 if is_wide else 36, runs_down=not self.rows)

    def _needs_along(self, start: Channel, end: Channel | None, step: float) -> ScaleNeeds:
        is_tight = not self.rows and not isinstance(start, Categories)
        return ScaleNeeds(start, None if step else both_ends(start, end), False, is_tight, step)

    def color_use(self) -> ColorUse:
        return ColorUse(self.points.color, self.is_muted, fills_cells=not self.rows)

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        entries = super().legend(colors)
        return entries if self.opacity is None else [*entries, LegendEntry(colors.context.words.denser)]

    def _size(self, panel: Panel) -> tuple[float, float]:
        return _longest(panel.x, self.points.x, self.points.x2), _longest(
            panel.y, self.points.y, self.points.y2
        )

    def draw(self, panel: Panel) -> None:
        points, (width, height) = self.points, self._size(panel)
        fields: dict[str, Any] = {"x": points.x, "y": points.y, "opacity": self.opacity}
        for name, length, size, end, step, pixels in (
            ("x", "width", width, points.x2, self.steps[0], panel.x.length_of(1)),
            ("y", "height", height, points.y2, self.steps[1], panel.y.length_of(1)),
        ):
            if end is None:
                fields[length] = size
            elif step:
                lengths = end.values - fields[name].values
                fields |= {length: lengths * abs(pixels), f"{name}Offset": (lengths - step) / 2 * pixels}
            else:
                fields[f"{name}2"] = end
        if not self.rows and min(width, height) >= 4:
            fields |= panel.seam(min(1.5, width / 10, height / 10))
        panel.add(self.layer("rect", color=self.coloring(panel), **fields))

    def label(self, panel: Panel) -> None:
        if self.labels:
            self.label_inside(
                panel, self.points.color.short_texts(), *panel.pixels(self.points), *self._size(panel)
            )

    def trend_points(self) -> Points[Any] | None:
        return self.rows


def _longest(axis: Axis, start: Channel, end: Channel | None) -> float:
    return float(np.abs(axis.pixels(end) - axis.pixels(start) if end else axis.length_of(1)).max())
