"""Areas: stacked, as shares, or with `layout: group` in front of each other."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from glass.charts import layers, overlays, thinning, traces
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Note
from glass.charts.coloring import Coloring, coloring
from glass.charts.drawn import Chart
from glass.charts.plot import Plot
from glass.charts.points import Points, as_shares, groups, runs, stack, summed, sums, totals
from glass.charts.readings import Field, Readings
from glass.charts.request import Floats, NoData, Request, Rows


def draw(request: Request) -> Chart:
    is_percent = request.block.layout == "percent"
    whole = summed(traces.read(request))
    whole = replace(whole, y=whole.y.positive(request))
    is_stacked = request.block.layout != "group" and bool(np.ptp(whole.color.values))
    if is_stacked:
        amounts, has_row = _aligned(request, whole)
    else:
        amounts = traces.thinned(request, whole.take(_by_series(whole)))
        has_row = np.ones(len(amounts), bool)
    points = as_shares(amounts) if is_percent else amounts
    pile = runs(points.facet.values, points.x.values) if is_stacked else np.arange(len(points))
    bases = stack(np.nan_to_num(points.y.values), pile)
    order = _by_series(points)
    filled, path = traces.unbroken(points.take(order))
    order = order[filled]
    amounts, points = amounts.take(order), points.take(order)
    request.limit_marks(len(points))

    looks = coloring(request, points.color)
    plot, tops = _draw_areas(request, points, bases[order], path, looks, is_stacked)
    if overlays.wanted(request, "trend"):
        trending = as_shares(whole) if is_percent else whole
        overlays.draw_trends(plot, totals(trending) if is_stacked else trending, looks)

    rows = np.flatnonzero(has_row[order])
    if not len(rows):
        raise NoData
    total = int(np.count_nonzero(~np.isnan(whole.y.values)))
    rows = rows[traces.with_tips(request, points.take(rows), path[rows], total)]
    amounts, points, looks = amounts.take(rows), points.take(rows), looks.take(rows)
    share = [Field("Share", points.y.texts(), True)] if is_percent else []
    readings = Readings.of([points.facet, points.color, points.x], amounts.y, *share, total=total)
    traces.draw_points(plot, points, tops[rows], looks, readings.tips(), np.bincount(path)[path[rows]] == 1)
    if request.block.labels and is_stacked:
        _label_bands(plot, points, plot.y_axis.clip(bases[order][rows]), tops[rows], looks)
    elif request.block.labels:
        traces.label_points(plot, points, tops[rows], points.y, looks)
    return Chart(plot.canvas, readings.summary("Area chart"), readings)


def _draw_areas(
    request: Request, points: Points[Quantity], bases: Floats, path: Rows, looks: Coloring, is_stacked: bool
) -> tuple[Plot, Floats]:
    """Gives the plot, and where the top of the area is at each point."""
    margins = (0, traces.LABEL_ROOM * (request.block.labels and not is_stacked))
    y = replace(points.y, values=bases + points.y.values, from_zero=True, margins=margins)
    y.outside(request, "cut short at its edge")
    plot = Plot(request, points.x, y, points.facet, looks.legend)
    bases, tops = plot.y_axis.clip(bases), plot.y_axis.clip(y.values)
    shape = {"x": points.x.values, "y": tops, "path": path, "tip": traces.series_tips(points, path)}
    facets, fills = points.facet.codes, looks.fills()
    plot.add(layers.AREAS, facets, y2=bases, fill=fills, opacity=0.88 if is_stacked else 0.22, **shape)
    if not is_stacked:
        weight = traces.weight(request, points, looks)
        plot.add(layers.LINES, facets, stroke=fills, dash=looks.dashes(), weight=weight, **shape)
    overlays.draw_rules(plot)
    return plot, tops


def _label_bands(plot: Plot, points: Points[Quantity], bases: Floats, tops: Floats, looks: Coloring) -> None:
    """Each value within its own band, where that is thick enough."""
    facets, along = points.facet.codes, plot.x_axis.shares(points.x.values)
    ends = {along.min(): ("left", 4), along.max(): ("right", -4)}
    (xs, lower), (_, upper) = (plot.pixels(facets, points.x.values, edge) for edge in (bases, tops))
    for row, text in enumerate(points.y.format.short(points.y.values)):
        x, y, fill = float(xs[row]), float(lower[row] + upper[row]) / 2, looks.paints[looks.codes[row]].on
        align, inset = ends.get(along[row], ("center", 0))
        room = (np.inf, abs(lower[row] - upper[row]) - 6)
        plot.canvas.label(Note([text], x + inset, y, fill, align), room, plot.panels[facets[row]])


def _by_series(points: Points[Quantity]) -> Rows:
    return np.argsort(groups(points.facet.values, points.color.values)[0], kind="stable")


def _aligned(request: Request, points: Points[Quantity]) -> tuple[Points[Quantity], NDArray[np.bool_]]:
    """Every series at the same values of x, as a stack needs, and which of those points have a row.

    The others add nothing to the stack.
    """
    pile = runs(points.facet.values, points.x.values)
    firsts = np.flatnonzero(np.diff(pile, prepend=-1))
    series, examples = groups(points.color.values)
    facets, order = points.facet.codes[firsts], _by_series(points)
    most = thinning.allowance(
        request, 2 * len(firsts) * len(examples), 2 * len(examples) * (int(facets.max()) + 1)
    )
    kept = thinning.peaks(points.x.values[firsts], sums(points.y.values, pile), facets, most)
    if len(kept) < len(firsts) and most // len(examples) >= 2:
        by_series = points.take(order)
        peaks = thinning.peaks(
            by_series.x.values, by_series.y.values, traces.lines_of(by_series), most // len(examples)
        )
        kept = np.union1d(kept, pile[order[peaks]])
    request.limit_marks(len(kept) * len(examples))
    values, has_row = (np.zeros(len(kept) * len(examples), kind) for kind in (float, bool))
    is_kept = np.isin(pile, kept)
    cells = np.searchsorted(kept, pile[is_kept]) * len(examples) + series[is_kept]
    values[cells], has_row[cells] = points.y.values[is_kept], True
    aligned = points.take(np.repeat(firsts[kept], len(examples))).with_y(values)
    return replace(aligned, color=points.color.take(np.tile(examples, len(kept)))), has_row
