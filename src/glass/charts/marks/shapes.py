"""Rectangles, circles and links at the pixels that a layout gives, in place of those that axes would.

Each function gives a layer with an element for each of the mark's rows. `style` holds more of Vega-Lite's
mark properties, such as `color`, for all rows or for each.
"""

from typing import Any

import numpy as np

from glass.charts.context import Floats
from glass.charts.layout import Layer
from glass.charts.marks.mark import Mark

# Vega-Lite has no path mark. A symbol may be any path, and at this size one of its units is a pixel.
AS_PATH = {"x": 0, "y": 0, "size": 4, "opacity": 1}


def rects(mark: Mark, x: Floats, y: Floats, x2: Floats, y2: Floats, **style: Any) -> Layer:
    corners = {"x": x.round(2), "y": y.round(2), "x2": x2.round(2), "y2": y2.round(2)}
    return mark.layer("rect", **corners, **style)


def circles(mark: Mark, x: Floats, y: Floats, radii: Floats, **style: Any) -> Layer:
    place = {"x": x.round(2), "y": y.round(2), "size": ((2 * radii) ** 2).round(2), "opacity": 1}
    return mark.layer("point", **(place | style))


def links(mark: Mark, paths: list[str], **style: Any) -> Layer:
    """SVG paths, stroked in their `color`."""
    return mark.layer("point", **(AS_PATH | {"shape": paths, "filled": False, "fill": "none"} | style))


def regions(mark: Mark, paths: list[str], **style: Any) -> Layer:
    """Closed SVG paths, filled with their `color`."""
    return mark.layer("point", **(AS_PATH | {"shape": paths} | style))


def curves(x: Floats, y: Floats, x2: Floats, y2: Floats) -> list[str]:
    """Paths that leave one point and reach the other horizontally, as those of Vega's `linkpath` do."""
    numbers = np.round([x, y, (x + x2) / 2, x2, y2], 2).T.tolist()
    return ["M{0:g},{1:g}C{2:g},{1:g} {2:g},{4:g} {3:g},{4:g}".format(*each) for each in numbers]
