"""A grid of cells, coloured by an amount, by a category, or by how many rows each holds."""

from dataclasses import replace

import numpy as np

from glass.charts import layers
from glass.charts.axes import columns
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Note
from glass.charts.coloring import coloring
from glass.charts.drawn import Chart
from glass.charts.plot import Plot
from glass.charts.points import Points, facets, groups, sums
from glass.charts.readings import Readings
from glass.charts.request import Request
from glass.errors import BlockError, quoted


def draw(request: Request) -> Chart:
    cells = _cells(request)
    color = cells.color
    readings = Readings.of([cells.facet, cells.y, cells.x], color)
    looks = coloring(request, color, "cell")
    is_wide = len(cells.x.labels) > 16 if isinstance(cells.x, Categories) else False
    plot = Plot(request, cells.x, cells.y, cells.facet, looks.legend, row_height=24 if is_wide else 36)
    x, y, panels = cells.x.values, cells.y.values, cells.facet.codes
    corners = np.array([plot.pixels(panels[:1], x[:1] + side, y[:1] + side) for side in (-0.5, 0.5)])
    across, down = np.abs(corners[1] - corners[0]).ravel().tolist()
    seam = {"stroke": request.color("background"), "strokeWidth": min(1.5, across / 10, down / 10)}
    sides = {"x": x - 0.5, "x2": x + 0.5, "y": y - 0.5, "y2": y + 0.5}
    plot.add(layers.CELLS, panels, seam, fill=looks.fills(), tip=readings.tips(), **sides)
    if request.block.labels:
        texts = color.format.short(color.values) if isinstance(color, Quantity) else color.texts()
        xs, ys = plot.pixels(panels, x, y)
        notes = zip(texts, xs.tolist(), ys.tolist(), looks.codes, strict=True)
        for text, middle_x, middle_y, code in notes:
            plot.canvas.label(
                Note([text], middle_x, middle_y, looks.paints[code].on, "center"), (across, down)
            )
    return Chart(plot.canvas, readings.summary("Heatmap"), readings)


def _cells(request: Request) -> Points[Categories]:
    block, scale = request.block, request.block.scales.color
    assert block.x
    x = columns.categories(request, block.x, block.scales.x).showable(request)
    y = columns.categories(request, request.only_y(), block.scales.y).showable(request)
    color: columns.Dimension = columns.counts(len(x.values), scale)
    if block.color and request.table.means_numbers(block.color) and columns.family(scale) != "categories":
        color = columns.measure(request, [block.color], scale)
    elif block.color:
        color = columns.categories(request, block.color, scale, "series")
    points = Points(x, y, color, facets(request)).where(~np.isnan(x.values + y.values + color.values))
    cell, examples = groups(points.facet.values, points.y.values, points.x.values)
    request.limit_marks(len(examples))
    cells = points.take(examples)
    if isinstance(color, Quantity):
        return replace(cells, color=replace(color, values=sums(points.color.values, cell)))
    if (cells.color.values[cell] != points.color.values).any():
        problem = (
            f"rows that share a cell differ in {quoted(color.name)}; combine them with an `aggregate` step"
        )
        raise BlockError(problem, block.line_of("color"))
    return cells
