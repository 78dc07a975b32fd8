"""How many rows fall in each stretch of a column."""

import math
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np

from glass.charts import overlays
from glass.charts.axes import columns, ticks
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.bars import Bars
from glass.charts.coloring import coloring
from glass.charts.drawn import Chart
from glass.charts.formats import DateFormat, are_whole
from glass.charts.plot import Plot
from glass.charts.points import gather, summed
from glass.charts.readings import Readings
from glass.charts.request import Floats, Request
from glass.expressions.dates import DAY


def draw(request: Request) -> Chart:
    block = request.block
    assert block.x
    overlays.decline(request, "dot", "trend")
    x = columns.dimension(request, block.x, block.scales.x)
    if isinstance(x, Categories):
        x = columns.measure(request, [block.x], block.scales.x)
    points = gather(request, x, columns.counts(len(x.values), block.scales.y), [])
    x = replace(x, values=points.x.values)
    edges = _edges(x, block.bins)
    bins = (np.searchsorted(edges, x.values, "right") - 1).clip(0, len(edges) - 2)
    named = Categories(x.name, bins.astype(float), _names(x, edges), np.arange(len(edges) - 1.0))
    points = summed(replace(points, x=named))
    request.limit_marks(len(points))
    readings = Readings.of([points.facet, points.x, points.color], points.y)

    bars, looks = Bars.of(points), coloring(request, points.color)
    span = replace(x, grain=_grain(x, edges), reach=(edges[0], edges[-1]), is_tight=True, from_zero=False)
    plot = Plot(request, span, bars.amount_axis(request, is_lying=False), points.facet, looks.legend)
    sides = edges[points.x.values.astype(int) + np.array([[0], [1]])]
    bars.draw(plot, looks, readings.tips(), sides, has_seams=True)
    return Chart(plot.canvas, readings.summary("Histogram"), readings)


def _edges(x: Quantity, wanted: int | None) -> Floats:
    """Round edges where they give the `wanted` number of bins, or about as many as suit the rows."""
    ends = np.array(sorted(x.domain()))
    low, high = x.warp.apply(np.where(np.isfinite(ends), ends, [x.values.min(), x.values.max()])).tolist()
    count = wanted or int(np.clip(2.5 * len(x.values) ** (1 / 3), 6, 60))
    is_whole = x.warp.spec["type"] == "linear" and not x.is_date and are_whole(x.values)
    if high - low <= max(abs(high) * 1e-13, 1e-150):
        half = DAY / 2 if x.is_date else max(0.5, abs(high) * 1e-9)
        return x.warp.undo(np.array([low - half, high + half]))
    if is_whole and (high - low + 1 == wanted if wanted else high - low < max(count, 24)):
        return np.arange(math.ceil(low) - 0.5, math.floor(high) + 1)
    if x.is_date:
        finest = DateFormat.of(x.values).unit
        choices = ticks.calendar(low, high + 1, (high - low) / count / 1.5, finest, outward=True)
    else:
        steps = islice(ticks.round_steps(max((high - low) / count / (1 if wanted else 1.3), is_whole)), 2)
        # Whole numbers leave their upper edge to the next bin, so the greatest needs a bin of its own.
        tops = [high + 0.5 * is_whole, high]
        choices = (ticks.multiples(step, low, top, outward=True) for step in steps for top in tops)
    fitting = (edges for edges in choices if wanted in (None, len(edges) - 1))
    return x.warp.undo(next(fitting, np.linspace(low, high, count + 1)))


def _grain(x: Quantity, edges: Floats) -> float:
    """The bins' width if it is round, so that ticks can fall on their edges."""
    step = next(ticks.round_steps(edges[1] - edges[0]))
    return step if not x.is_date and np.allclose(np.diff(edges) / step, 1) else 0


def _names(x: Quantity, edges: Floats) -> list[str]:
    if (np.diff(edges) == 1).all() and are_whole(edges + 0.5):
        return x.format.exact(edges[:-1] + 0.5)
    style = DateFormat.of(edges) if isinstance(x.format, DateFormat) else x.format
    names = [f"{start} to under {end}" for start, end in pairwise(style.exact(edges))]
    if math.isclose(x.values.max(), edges[-1], rel_tol=1e-13):
        names[-1] = names[-1].replace(" to under ", " to ")
    return names
