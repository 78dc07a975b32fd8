"""Kernel density estimates, which Vega works out: a curve along one axis, or contours over two."""

import re
from typing import NamedTuple

import numpy as np

from glass.charts import engine
from glass.charts.channels.quantity import Quantity
from glass.charts.context import Floats, RowIndices

_STEPS = 4
"""Samples of an estimate to each bandwidth."""
_TAIL = 2.5
"""The bandwidths beyond the last value at which a curve has all but reached zero."""
_MOST_VALUES, _MOST_IN_ALL = 2000, 50_000
"""A larger group is reduced to this many quantiles; the second limit is for all groups together."""
_RING = re.compile("M([^Z]*)Z")


def bandwidth(values: Floats, dimensions: int, finest: float) -> float:
    """Silverman's rule of thumb, but no less than the share `finest` of the values' range."""
    lower, upper = np.quantile(values, [0.25, 0.75])
    spread = min(values.std(), (upper - lower) / 1.34) or values.std()
    return float(max(0.9 * spread * len(values) ** (-1 / (4 + dimensions)), finest * np.ptp(values)))


def bounds(quantity: Quantity) -> tuple[float, float]:
    """How far an estimate may spread. Values on one side of zero, or below 100%, stay there."""
    if quantity.is_log or quantity.is_date:
        return -np.inf, np.inf
    most = quantity.values.max()
    upper = 0 if most <= 0 else 1 if quantity.unit == "%" and most <= 1 else np.inf
    return 0 if quantity.values.min() >= 0 else -np.inf, upper


class Curve(NamedTuple):
    values: Floats
    densities: Floats


def curves(samples: list[Floats], tails: tuple[float, float] | None) -> list[Curve]:
    """Each has an area of about 1. A sample whose values are all equal has a density of 0 there.

    A curve ends at the least and the greatest value, or with `tails` a little beyond, but within those.
    """
    widths = [bandwidth(each, 1, finest=0.01) if np.ptp(each) else 1.0 for each in samples]
    most = min(_MOST_VALUES, max(_MOST_IN_ALL // len(samples), 50))
    # Vega takes one bandwidth for all groups, so each group's values are divided by its own.
    rows = [
        {"group": group, "value": value}
        for group, (sample, width) in enumerate(zip(samples, widths, strict=True))
        for value in ((_at_most(sample, most) - sample.min()) / width).tolist()
    ]
    reach = np.ceil(max(np.ptp(sample) / width for sample, width in zip(samples, widths, strict=True)))
    steps = {"extent": [-3, reach + 3], "steps": (reach + 6) * _STEPS}
    kde = {"type": "kde", "field": "value", "groupby": ["group"], "bandwidth": 1, **steps}
    found = engine.transform([{"name": "rows", "values": rows, "transform": [kde]}], ["value", "density"])
    places, densities = (np.array(found[field], float).reshape(len(samples), -1) for field in found)
    made = []
    for sample, width, place, density in zip(samples, widths, places, densities, strict=True):
        least, greatest = ends = float(sample.min()), float(sample.max())
        if least == greatest:
            made.append(Curve(np.array(ends), np.zeros(2)))
            continue
        if tails:
            ends = max(least - _TAIL * width, tails[0]), min(greatest + _TAIL * width, tails[1])
        values = np.linspace(*ends, max(round((ends[1] - ends[0]) / width * _STEPS), 12))
        made.append(Curve(values, np.interp((values - least) / width, place, density) / width))
    return made


def _at_most(sample: Floats, count: int) -> Floats:
    if len(sample) <= count:
        return sample
    return np.sort(sample)[((np.arange(count) + 0.5) / count * len(sample)).astype(np.intp)]


class Contour(NamedTuple):
    rings: list[Floats]
    """Each is a row of x and a row of y. Holes run the other way round."""
    rows: int
    """How many of the points lie inside."""


def contours(points: Floats, shares: list[float]) -> list[Contour]:
    """Around the densest parts that hold about these shares of the `points`: a row of x and one of y."""
    least = points.min(axis=1, keepdims=True)
    cell = np.array([[bandwidth(each, 2, finest=0.02) / _STEPS] for each in points])
    cells = np.rint((points - least) / cell).astype(np.intp) + 3 * _STEPS
    width, height = (cells.max(axis=1) + 3 * _STEPS + 1).tolist()
    grid = _blurred(cells, width, height)
    at_points = np.sort(grid[cells[1], cells[0]])[::-1]
    # A little below a point's own density, so that the contour passes around it.
    levels = np.unique(at_points[np.ceil(np.array(shares) * len(at_points)).astype(np.intp) - 1] * 0.995)
    surface = {"grid": {"width": grid.shape[1], "height": grid.shape[0], "values": grid.ravel().tolist()}}
    steps = [
        {"type": "isocontour", "field": "grid", "thresholds": levels.tolist()},
        {"type": "geopath", "field": "contour"},
    ]
    paths = engine.transform([{"name": "grid", "values": [surface], "transform": steps}], ["path"])["path"]
    made = []
    for level, path in zip(levels.tolist(), paths, strict=True):
        rings = (np.array(re.split("[L,]", ring), float).reshape(-1, 2).T for ring in _RING.findall(path))
        # The value of a cell lies at its middle.
        placed = [least + (ring - 0.5 - 3 * _STEPS) * cell for ring in rings]
        made.append(Contour(placed, int(np.count_nonzero(at_points >= level))))
    return made


def _blurred(cells: RowIndices, width: int, height: int) -> Floats:
    """The density in each cell of a grid, by row and column."""
    filled, counts = np.unique(cells[1] * width + cells[0], return_counts=True)
    rows = [
        {"x": cell % width, "y": cell // width, "count": count}
        for cell, count in zip(filled.tolist(), counts.tolist(), strict=True)
    ]
    kde = {"type": "kde2d", "x": "x", "y": "y", "weight": "count", "size": [width, height], "cellSize": 1}
    data = {"name": "rows", "values": rows, "transform": [kde | {"bandwidth": [_STEPS, _STEPS]}]}
    fields = ["grid.values", "grid.width", "grid.x1", "grid.y1"]
    [values], [padded], [left], [top] = engine.transform([data], fields).values()
    grid = np.array(values.split(","), float).reshape(-1, int(padded))
    return grid[int(top) : int(top) + height, int(left) : int(left) + width]
