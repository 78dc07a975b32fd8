"""Bars: stacked, side by side or as shares, upright or lying down."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.model import Scale
from glass.charts import layers, overlays
from glass.charts.axes import columns
from glass.charts.axes.axis import WARPS
from glass.charts.axes.categories import Categories
from glass.charts.bars import Bars
from glass.charts.coloring import coloring
from glass.charts.drawn import Chart
from glass.charts.orientation import lies_down, roles
from glass.charts.plot import Plot
from glass.charts.points import as_shares, gather, side_by_side, summed, totals
from glass.charts.readings import Field, Readings
from glass.charts.request import Request


def draw(request: Request) -> Chart:
    block = request.block
    names, names_scale, amounts, amounts_scale, is_swapped = roles(request)
    y = columns.measure(request, amounts, amounts_scale)
    points = summed(gather(request, _slots(request, names, names_scale), y, amounts, block.layout != "group"))
    points = replace(points, y=points.y.positive(request))
    points = points.where(~np.isnan(points.y.values))
    request.limit_marks(len(points))
    keys, amount, share = [points.facet, points.x, points.color], points.y, []
    if block.layout == "percent":
        points = as_shares(points)
        share = [Field("Share", points.y.texts(), True)]
    readings = Readings.of(keys, amount, *share)

    is_lying = lies_down(request, points, is_swapped)
    bars = Bars.of(points, is_stacked=block.layout != "group")
    middles, breadth, abreast = side_by_side(points, block.layout == "group")
    looks = coloring(request, points.color)
    alone = 30 if len(points) < 20 else 24
    plot = Plot(
        request,
        points.x,
        bars.amount_axis(request, is_lying, has_totals=not share),
        points.facet,
        [] if request.is_same(block.color, names) and len(amounts) == 1 else looks.legend,
        is_lying=is_lying,
        row_height=is_lying * (alone if abreast == 1 else (22 if block.labels else 14) * abreast + 14),
    )
    # A few bars would otherwise be slabs, and very many too thin to see.
    pixels = plot.band() * breadth / plot.x.step
    squeeze = min(max(pixels, 0.75), 44 if is_lying else 110) / pixels
    middles = points.x.values + (middles - points.x.values) * squeeze
    sides = middles + np.array([[-0.5], [0.5]]) * breadth * squeeze
    bars.draw(plot, looks, readings.tips(), sides, has_totals=not share)
    if overlays.wanted(request, "dot"):
        ends = plot.y_axis.clip(bars.ends)
        dot = {"fill": request.color("text"), "shape": "circle", "size": 50, "opacity": 1}
        plot.add(layers.DOTS, points.facet.codes, x=middles, y=ends, tip=readings.tips(), **dot)
    if overlays.wanted(request, "trend"):
        overlays.draw_trends(plot, points if abreast > 1 else totals(points), looks)
    return Chart(plot.canvas, readings.summary("Bar chart"), readings)


def _slots(request: Request, reference: Text, scale: Scale) -> columns.Dimension:
    """Numbers and dates keep their true distances, unless that would leave mostly gaps between a few bars."""
    x = columns.dimension(request, reference, scale, may_name=True)
    if isinstance(x, Categories):
        return x
    if x.warp is not WARPS["linear"]:
        return columns.categories(request, reference, scale, may_rank=True)
    distinct = np.unique(x.values)
    gaps = np.diff(distinct[~np.isnan(distinct)])
    step, is_few = float(gaps.min()) if len(gaps) else 1, len(distinct) <= 12
    slots = float(np.ptp(distinct)) / step  # NaN if a row is blank, which only a category can be.
    if x.is_date:
        is_spaced = len(gaps) > 0 and slots < (3 * len(distinct) if is_few else 600)
    else:
        is_ranked = columns.is_sorted(request) and bool((np.diff(x.values) < 0).any())
        is_spaced = slots < 3 * len(distinct) and not is_few and not is_ranked
    if is_spaced or len(scale.domain or ()) == 2 or len(distinct) > request.limits.categories:
        return replace(x, step=step, is_tight=True, from_zero=False)
    return columns.categories(request, reference, scale, may_rank=True)
