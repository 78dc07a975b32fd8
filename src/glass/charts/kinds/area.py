"""Areas: stacked, as shares, or with `layout: group` in front of each other."""

from dataclasses import replace

import numpy as np

from glass.charts import layers, overlays, thinning, traces
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.coloring import coloring
from glass.charts.drawn import Chart
from glass.charts.plot import Plot
from glass.charts.points import Points, as_shares, groups, runs, stack, summed, sums
from glass.charts.readings import Field, Readings
from glass.charts.request import Request, Rows


def draw(request: Request) -> Chart:
    layout = request.block.layout
    whole = summed(traces.read(request))
    whole = replace(whole, y=whole.y.positive(request))
    is_stacked = layout != "group" and np.ptp(whole.color.values) > 0
    amounts = (
        _aligned(request, whole) if is_stacked else traces.thinned(request, whole.take(_by_series(whole)))
    )
    points = as_shares(amounts) if layout == "percent" else amounts
    pile = runs(points.facet.values, points.x.values) if is_stacked else np.arange(len(points))
    bases = stack(np.nan_to_num(points.y.values), pile)
    order, x = _by_series(points), points.x
    rows, path = traces.unbroken(points.take(order))
    amounts, points, bases = amounts.take(order[rows]), points.take(order[rows]), bases[order[rows]]
    request.limit_marks(len(points))

    y = replace(
        points.y, values=bases + points.y.values, from_zero=True, margins=(0, 26 * request.block.labels)
    )
    y.outside(request, "cut short at its edge")
    looks = coloring(request, points.color)
    x, y = overlays.reaching_rules(request, x), overlays.reaching_rules(request, y)
    plot = Plot(request, x, y, points.facet, looks.legend)
    bases, tops = (plot.y_axis.clip(each) for each in (bases, y.values))
    shape = {"x": points.x.values, "y": tops, "path": path, "tip": traces.series_tips(points, path)}
    facets, fills = points.facet.codes, looks.fills()
    plot.add(layers.AREAS, facets, y2=bases, fill=fills, opacity=0.88 if is_stacked else 0.22, **shape)
    if not is_stacked:
        weight = request.theme.chart.line_width * (0.5 if len(points) > 400 else 0.9)
        plot.add(layers.LINES, facets, stroke=fills, dash=looks.dashes(), weight=weight, **shape)
    overlays.draw_rules(plot)
    if overlays.wanted(request, "trend"):
        trending = as_shares(whole) if layout == "percent" else whole
        totals = summed(replace(trending, color=Categories.single(len(whole))))
        overlays.draw_trends(plot, totals if is_stacked else trending, looks)

    rows = traces.with_tips(request, points, path)
    amounts, points, looks = amounts.take(rows), points.take(rows), looks.take(rows)
    share = [Field("Share", points.y.texts(), True)] * (layout == "percent")
    total = max(len(rows), int(np.count_nonzero(~np.isnan(whole.y.values))))
    readings = Readings.of([points.facet, points.color, points.x], amounts.y, *share, total=total)
    traces.draw_points(plot, points, tops[rows], looks, readings.tips(), np.bincount(path)[path[rows]] == 1)
    return Chart(plot.canvas, readings.summary("Area chart"), readings)


def _by_series(points: Points[Quantity]) -> Rows:
    return np.argsort(groups(points.facet.values, points.color.values)[0], kind="stable")


def _aligned(request: Request, points: Points[Quantity]) -> Points[Quantity]:
    """Every series at the same values of x, which a stack needs. A series with no row there adds nothing."""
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
    values = np.zeros((len(kept), len(examples)))
    is_kept = np.isin(pile, kept)
    values[np.searchsorted(kept, pile[is_kept]), series[is_kept]] = points.y.values[is_kept]
    aligned = points.take(np.repeat(firsts[kept], len(examples))).with_y(values.ravel())
    return replace(aligned, color=points.color.take(np.tile(examples, len(kept))))
