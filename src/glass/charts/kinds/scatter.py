"""A dot for each row."""

from dataclasses import replace

import numpy as np

from glass.block.model import Scale
from glass.charts import layers, overlays, traces
from glass.charts.axes import columns
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.axes.ticks import round_steps
from glass.charts.coloring import coloring
from glass.charts.drawn import Chart
from glass.charts.legend import Entry
from glass.charts.plot import Plot
from glass.charts.points import gather
from glass.charts.readings import Field, Readings
from glass.charts.request import Floats, Request
from glass.errors import quoted

_LARGEST = 34


def draw(request: Request) -> Chart:
    block = request.block
    assert block.x
    request.limit_marks(len(request.table) * len(block.y))
    x, y = columns.dimension(request, block.x, block.scales.x), _heights(request)
    points = gather(request, x, y.showable(request), block.y, may_ramp=True, size=_sizes(request))
    points = points.where(~np.isnan(points.y.values + (points.size.values if points.size else 0)))
    areas = np.full(len(points), np.interp(np.log10(len(points)), [1, 2, 4], [100, 64, 9]))
    size_legend: list[Entry] = []
    if points.size:
        # Small dots go on top, where large ones cannot hide them.
        points = points.take(np.argsort(-points.size.values, kind="stable"))
        assert points.size
        areas, size_legend = _bubbles(request, points.size)
    looks = coloring(request, points.color, "bubble" if points.size else "point")
    margin = float(np.sqrt(areas.max())) / 2 + 2
    x, y = _spaced(points.x, margin), _spaced(points.y, margin)
    legend = [] if request.is_same(block.color, block.x) and isinstance(x, Categories) else looks.legend
    plot = Plot(request, x, y, points.facet, legend + size_legend, row_height=30)
    sizes = [Field.of(points.size)] if points.size else []
    keys, amount = [points.facet, points.color, points.x], points.y
    if isinstance(points.y, Categories) and isinstance(points.x, Quantity):
        keys, amount = [points.facet, points.color, points.y], points.x
    readings = Readings.of(keys, amount, *sizes)
    plot.add(
        layers.DOTS,
        points.facet.codes,
        {"strokeWidth": 0} if len(points) > 1000 else {},
        x=points.x.values,
        y=points.y.values,
        fill=looks.fills(),
        shape=looks.shapes(),
        size=areas.round(1),
        opacity=0.5 if len(points) > 1000 else 0.7 if points.size else 0.85,
        tip=readings.tips(),
    )
    overlays.draw_rules(plot)
    overlays.draw_trends(plot, points, looks)
    if block.labels and isinstance(amount, Quantity):
        traces.label_points(plot, points, points.y.values, amount, looks)
    return Chart(plot.canvas, readings.summary("Scatter plot"), readings)


def _heights(request: Request) -> columns.Dimension:
    block = request.block
    if (len(block.y) == 1 and not request.table.means_numbers(block.y[0])) or columns.family(
        block.scales.y
    ) in ("dates", "categories"):
        y = columns.dimension(request, request.only_y(), block.scales.y)
    else:
        y = columns.measure(request, block.y, block.scales.y)
    if isinstance(y, Quantity):
        request.warn_of_missing(y.values, y.name, block.line_of("y"))
    return y


def _sizes(request: Request) -> Quantity | None:
    if not (reference := request.block.size):
        return None
    size = columns.measure(request, [reference], Scale())
    request.warn_of_missing(size.values, size.name, reference.line)
    request.warn_of(
        size.values < 0, f"of {quoted(size.name)} below zero cannot be the size of a dot", reference.line
    )
    return replace(size, values=np.where(size.values < 0, np.nan, size.values))


def _bubbles(request: Request, size: Quantity) -> tuple[Floats, list[Entry]]:
    """Areas in proportion to the values, though never too small to see, and a legend of two round ones."""
    largest = max(float(size.values.max()), 1e-150)
    samples = np.array([next(round_steps(largest / share)) for share in (25, 2.5)])
    widths = (np.sqrt(samples / largest) * _LARGEST).tolist()
    entries = [
        Entry(text, request.color("border"), "circle", size=round(width, 1))
        for text, width in zip(size.format.short(samples), widths, strict=True)
    ]
    return np.maximum(size.values / largest * _LARGEST**2, 9), [Entry(size.name, is_joined=True), *entries]


def _spaced(dimension: columns.Dimension, margin: float) -> columns.Dimension:
    if isinstance(dimension, Categories):
        return replace(dimension, has_grid=True)
    return replace(dimension, margins=(margin, margin), from_zero=False)
