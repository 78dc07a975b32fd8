"""Lines, named at their ends where that is clearer than a legend."""

from dataclasses import replace

import numpy as np

from glass.charts import layers, overlays, traces
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Note
from glass.charts.coloring import Coloring, coloring
from glass.charts.drawn import Chart
from glass.charts.plot import Plot
from glass.charts.points import Points
from glass.charts.readings import Readings
from glass.charts.request import Request, Rows
from glass.charts.spreading import spread
from glass.charts.text import BOLD, LINE, widest


def draw(request: Request) -> Chart:
    whole = traces.read(request)
    whole = replace(whole, y=whole.y.showable(request))
    points = traces.thinned(request, whole)
    rows, path = traces.unbroken(points)
    points = points.take(rows)
    request.limit_marks(len(points))
    looks = coloring(request, points.color, "line")
    ends = _named_ends(request, points, looks)
    room = traces.LABEL_ROOM * request.block.labels
    x = replace(points.x, margins=(1.8 * room, 0)) if isinstance(points.x, Quantity) else points.x
    y = replace(points.y, margins=(0, room))
    plot = Plot(
        request,
        x,
        y,
        points.facet,
        [] if len(ends) else looks.legend,
        right=_names_width(request, looks) if len(ends) else 0,
    )
    plot.add(
        layers.LINES,
        points.facet.codes,
        x=points.x.values,
        y=points.y.values,
        path=path,
        stroke=looks.fills(),
        dash=looks.dashes(),
        weight=traces.weight(request, points, looks),
        tip=traces.series_tips(points, path),
    )
    _name_ends(plot, points.take(ends), looks.take(ends))
    overlays.draw_rules(plot)
    overlays.draw_trends(plot, whole, looks)
    total = int(np.count_nonzero(~np.isnan(whole.y.values)))
    rows = traces.with_tips(request, points, path, total)
    points, looks = points.take(rows), looks.take(rows)
    readings = Readings.of([points.facet, points.color, points.x], points.y, total=total)
    is_alone = np.bincount(path)[path[rows]] == 1
    traces.draw_points(plot, points, points.y.values, looks, readings.tips(), is_alone)
    if request.block.labels:
        traces.label_points(plot, points, points.y.values, points.y, looks)
    return Chart(plot.canvas, readings.summary("Line chart"), readings)


def _named_ends(request: Request, points: Points[Quantity], looks: Coloring) -> Rows:
    """The last point of each line, if a few lines with short names all run to the right edge."""
    assert isinstance(points.color, Categories)
    ends = np.flatnonzero(np.diff(traces.lines_of(points), append=-1))
    scales, x = request.block.scales, points.x
    is_plain = not (points.facet.name or scales.color.lines or scales.x.lines.keys() & {"reverse", "domain"})
    is_few = len(ends) == len(looks.legend) == len(points.color.labels) and 1 < len(ends) <= 6
    is_roomy = _names_width(request, looks) < request.width / 5 and (request.block.height or 400) >= 300
    is_apart = (x.values[ends] == x.values.max()).all() and not any(mark.x for mark in request.block.marks)
    return ends if is_plain and is_few and is_roomy and is_apart else ends[:0]


def _names_width(request: Request, looks: Coloring) -> float:
    return widest([entry.label for entry in looks.legend]) * BOLD * request.zoom + 18


def _name_ends(plot: Plot, ends: Points[Quantity], looks: Coloring) -> None:
    if not len(ends):
        return
    panel = plot.panels[0]
    xs, ys = plot.pixels(ends.facet.codes, ends.x.values, ends.y.values)
    places = spread(ys.tolist(), LINE * plot.request.zoom, panel.top, panel.bottom - 4)
    for name, x, y, place, code in zip(
        ends.color.texts(), xs.tolist(), ys.tolist(), places, looks.codes, strict=True
    ):
        paint = looks.paints[code]
        plot.canvas.notes.append(Note([name], panel.right + 14, place, paint.ink, weight=700))
        if abs(place - y) > 5:
            plot.canvas.stroke((x + 3, y), (panel.right + 11, place), paint.fill, 1, tip=name)
