"""The part of the canvas in which one facet's marks draw themselves."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from glass.charts.channels import Channel, Points
from glass.charts.context import ChartContext, Floats
from glass.charts.layout.canvas import Canvas
from glass.charts.layout.layer import Box, Frame, Layer
from glass.charts.scales import Axis, ColorScale

_PAIRS = (("x", "y"), ("x2", "y2"), ("xOffset", "yOffset"), ("x2Offset", "y2Offset"), ("width", "height"))
_TURNED = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


@dataclass(frozen=True)
class Panel:
    """Marks give x and y as for a vertical chart. In a horizontal one, the panel swaps them."""

    canvas: Canvas
    frame: Frame
    colors: ColorScale
    horizontal: bool = False
    is_first: bool = True
    names_series: bool = False
    """Whether the leading mark names the series itself, in place of a legend."""

    @property
    def context(self) -> ChartContext:
        return self.canvas.context

    @property
    def box(self) -> Box:
        return self.frame.box

    @property
    def x(self) -> Axis:
        axis = self.frame.y if self.horizontal else self.frame.x
        assert axis
        return axis

    @property
    def y(self) -> Axis:
        axis = self.frame.x if self.horizontal else self.frame.y
        assert axis
        return axis

    def on_screen(self, along_x: Floats, along_y: Floats) -> tuple[Floats, Floats]:
        """From the left of the canvas, and from its top."""
        return (along_y, along_x) if self.horizontal else (along_x, along_y)

    def pixels(self, points: Points[Channel]) -> tuple[Floats, Floats]:
        """Where points are on the screen."""
        offsets = self.bar_extents(points)[0] if points.dodge else 0
        return self.on_screen(self.x.pixels(points.x) + offsets, self.y.pixels(points.y))

    def bar_extents(self, points: Points[Channel]) -> tuple[Floats, float]:
        """For bars and the like, in pixels: how far each stands from its x, and how thick they are."""
        padding = self.x.channel.scale.padding
        gap = padding if padding is not None and padding < 1 else 0.22
        breadth = self.x.length_of(points.step or 1) * (1 - gap)
        count = len(points.dodge.labels) if points.dodge else 1
        natural = abs(breadth) / count * (0.93 if points.dodge else 1)
        # A few bars would otherwise be slabs, and very many too thin to see.
        thickness = min(max(natural, 0.75), 44 if self.horizontal else 110)
        if not points.dodge:
            return np.zeros(len(points)), thickness
        return ((points.dodge.values + 0.5) / count - 0.5) * breadth * thickness / natural, thickness

    def cover(self, x: Floats, y: Floats, x2: Floats, y2: Floats) -> None:
        """Tells labels to keep clear of these boxes, given in pixels along x and y."""
        self.canvas.space.add_boxes(*self.on_screen(x, y), *self.on_screen(x2, y2))

    def seam(self, width: float | Floats) -> dict[str, Any]:
        """An outline in the page's colour, which keeps marks that touch apart."""
        return {"stroke": self.context.color("background"), "strokeWidth": width}

    def add(self, layer: Layer) -> None:
        if self.horizontal:
            fields: dict[str, Any] = {_TURNED.get(name, name): each for name, each in layer.fields.items()}
            if "orient" in fields:
                fields["orient"] = "horizontal"
            layer = replace(layer, fields=fields, stack=_TURNED.get(layer.stack, ""))
        self.frame.layers.append(layer)
