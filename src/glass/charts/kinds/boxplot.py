"""Tukey's boxes: the quartiles, whiskers to the last value within 1.5 box lengths, and a dot for the rest."""

from dataclasses import replace

import numpy as np
import pandas as pd

from glass.charts import layers, overlays
from glass.charts.axes import columns
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Note
from glass.charts.coloring import Coloring, coloring
from glass.charts.drawn import Chart
from glass.charts.orientation import lies_down, roles
from glass.charts.plot import Plot
from glass.charts.points import Points, gather, groups, side_by_side
from glass.charts.readings import Field, Readings
from glass.charts.request import Floats, Request, Rows


def draw(request: Request) -> Chart:
    overlays.decline(request, "trend")
    points, is_swapped = _read(request)
    box, examples = groups(points.facet.values, points.x.values, points.color.values)
    request.limit_marks(len(examples))
    values = points.y.values
    quartiles = pd.Series(values).groupby(box).quantile(np.array([0.25, 0.5, 0.75]))
    lower, median, upper = np.asarray(quartiles, np.float64).reshape(-1, 3).T
    reach = 1.5 * (upper - lower)
    is_within = (values >= (lower - reach)[box]) & (values <= (upper + reach)[box])
    least, most = lower.copy(), upper.copy()
    np.minimum.at(least, box[is_within], values[is_within])
    np.maximum.at(most, box[is_within], values[is_within])

    boxes = points.take(examples).with_y(median)
    figures = {
        "Lower quartile": lower,
        "Upper quartile": upper,
        "Lower whisker": least,
        "Upper whisker": most,
    }
    fields = [Field(name, boxes.y.format.exact(figure), True) for name, figure in figures.items()]
    fields.append(Field("Rows", [f"{rows:,}" for rows in np.bincount(box).tolist()], True))
    medians = replace(boxes.y, name=f"Median {boxes.y.name}")
    readings = Readings.of([boxes.facet, boxes.x, boxes.color], medians, *fields)

    looks, is_lying = coloring(request, boxes.color), lies_down(request, boxes, is_swapped)
    middles, breadth, abreast = side_by_side(boxes)
    points.y.outside(request, "cut short at its edge, or left out")
    y = replace(points.y, margins=(5, 5))
    legend = [] if looks.legend and boxes.color.texts() == boxes.x.texts() else looks.legend
    plot = Plot(
        request,
        boxes.x,
        y,
        boxes.facet,
        legend,
        is_lying=is_lying,
        row_height=is_lying * ((52 if request.block.labels else 26) * abreast + 18),
    )
    half = min(breadth * 0.85, (24 if is_lying else 64) / plot.band()) / 2
    lower, median, upper, least, most = map(plot.y_axis.clip, (lower, median, upper, least, most))
    facets, fills = boxes.facet.codes, looks.fills()
    sides = {"x": middles - half, "x2": middles + half}
    style = {"fillOpacity": 0.3, "stroke": {"expr": "datum.fill"}, "strokeWidth": 1.25}
    plot.add(layers.BARS, facets, style, y=lower, y2=upper, fill=fills, tip=readings.tips(), **sides)
    for start, end in ((least, lower), (upper, most)):
        plot.add(layers.WHISKERS, facets, x=middles, x2=middles, y=start, y2=end, stroke=fills, weight=1.5)
    plot.add(layers.WHISKERS, facets, y=median, y2=median, stroke=fills, weight=3, **sides)
    dotted = np.arange(len(box)) if overlays.wanted(request, "dot") else np.flatnonzero(~is_within)
    _draw_dots(plot, points.take(dotted), box[dotted], middles, looks)
    overlays.draw_rules(plot)
    if request.block.labels:
        xs, ys = plot.pixels(facets, middles - half * (1 if is_lying else -1), median)
        (right, down), align = ((0, -9), "center") if is_lying else ((5, 0), "left")
        for row, text in enumerate(boxes.y.format.short(boxes.y.values)):
            note = Note(
                [text], float(xs[row]) + right, float(ys[row]) + down, request.color("text"), align, "halo"
            )
            plot.canvas.label(note, box=plot.panels[facets[row]].for_labels())
    return Chart(plot.canvas, readings.summary("Box plot"), readings)


def _read(request: Request) -> tuple[Points[Quantity], bool]:
    block = request.block
    amounts, amounts_scale, is_swapped = block.y, block.scales.y, False
    x = replace(Categories.single(len(request.table)), scale=block.scales.x)
    if block.x:
        names, names_scale, amounts, amounts_scale, is_swapped = roles(request)
        x = columns.categories(request, names, names_scale, may_rank=True)
    points = gather(request, x, columns.measure(request, amounts, amounts_scale).positive(request), amounts)
    return points.where(~np.isnan(points.y.values)), is_swapped


def _draw_dots(plot: Plot, points: Points[Quantity], box: Rows, middles: Floats, looks: Coloring) -> None:
    shares = plot.y_axis.shares(points.y.values)
    rows = np.flatnonzero((shares >= 0) & (shares <= 1))
    if len(rows) > 500:
        # Of dots on one spot, only one can be seen.
        rows = rows[groups(box[rows].astype(float), np.round(shares[rows] * 300))[1]]
    plot.request.limit_marks(len(rows) + len(middles))
    points, box = points.take(rows), box[rows]
    tips = Readings.of([points.facet, points.x, points.color], points.y).tips()
    dot = {"shape": "circle", "size": 40, "opacity": 0.8, "fill": looks.take(box).fills(), "tip": tips}
    plot.add(layers.DOTS, points.facet.codes, x=middles[box], y=points.y.values, **dot)
