"""Lines across parallel axes, which it draws itself. A missing value breaks its line."""

import math
from dataclasses import dataclass

import numpy as np

from glass.charts.channels import Channel
from glass.charts.context import ChartContext
from glass.charts.layout import Box, Panel
from glass.charts.layout.parallel import HorizontalAxes, ParallelAxes, VerticalAxes
from glass.charts.marks.mark import STROKES, Mark
from glass.charts.marks.shapes import links

_MOST_BOLD = 30
"""Past so many highlighted lines, they are as thin as the others."""
_RING = "m-3,0a3,3 0 1 0 6,0a3,3 0 1 0 -6,0"


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile(Mark):
    z_index = STROKES
    symbol = "line"

    dimensions: list[Channel]
    """With the rows of all facets, which `row_keys` index."""
    horizontal: bool | None
    """Whether the axes run from left to right. With None they do if their titles would not fit above."""

    def highlight_channels(self) -> list[Channel | None]:
        return [self.points.color, self.points.name, *self.dimensions]

    def _axes(self, context: ChartContext, box: Box) -> ParallelAxes:
        dimensions = [each if each.scale.shared else each.take(self.row_keys()) for each in self.dimensions]
        vertical = VerticalAxes(context, dimensions, box)
        is_horizontal = not vertical.has_room() if self.horizontal is None else self.horizontal
        return HorizontalAxes(context, dimensions, box) if is_horizontal else vertical

    def height(self, context: ChartContext, width: float) -> float:
        return self._axes(context, Box(0, 0, width, 0)).wanted_height()

    def draw(self, panel: Panel) -> None:
        axes, keys, coloring = self._axes(panel.context, panel.box), self.row_keys(), self.coloring(panel)
        pairs = zip(axes.axes, self.dimensions, strict=True)
        pixels = np.transpose([axes.pixels(axis, each.values[keys]) for axis, each in pairs])
        # The more lines there are, the thinner and fainter.
        crowd = np.full(len(keys), np.log10(len(self.dimensions[0].values)))
        opacities = np.interp(crowd, [1, 2, 3, 4], [0.9, 0.55, 0.2, 0.05]).round(2)
        widths = np.interp(crowd, [1, 2.5], [2, 1]).round(1)
        if self.is_muted is not None and np.count_nonzero(~self.is_muted) <= _MOST_BOLD:
            opacities[~self.is_muted], widths[~self.is_muted] = 1, 2.5
        stroke = {"strokeCap": "round", "strokeJoin": "round", "strokeDash": coloring.dashes()}
        paths = [_path(axes, row) for row in pixels.tolist()]
        panel.add(links(self, paths, color=coloring, opacity=opacities, strokeWidth=widths, **stroke))

    def label(self, panel: Panel) -> None:
        self._axes(panel.context, panel.box).draw(panel.canvas)


def _path(axes: ParallelAxes, pixels: list[float]) -> str:
    """A value with no neighbour is a ring, since a dot would be lost on its axis."""
    path, is_drawing = "", False
    for place, pixel, following in zip(axes.places, pixels, [*pixels[1:], math.nan], strict=True):
        if is_present := not math.isnan(pixel):
            point = "{:.1f},{:.1f}".format(*axes.point(place, pixel))
            path += f"L{point}" if is_drawing else f"M{point}{_RING if math.isnan(following) else 'h0'}"
        is_drawing = is_present
    return path
