"""Too many dots to draw, as cells that show how many each holds."""

import math
from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import Categories, Channel, Points, Quantity, Readout, columns
from glass.charts.channels.points import groups
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.marks.cell import Cell
from glass.charts.scales.bins import binned, round_edges
from glass.steps.groups import Groups

_COLUMNS, _ROWS = 80, 50
_GOLDEN = (math.sqrt(5) - 1) / 2


def density(context: ChartContext, rows: Points[Channel], color_scale: Scale) -> Cell:
    """A cell is shaded by its count. With `color`, it shows one of its series, or its mean amount."""
    fewer = math.sqrt(len(rows.facet.labels))
    x, x_edges = _binned(context, rows.x, _COLUMNS / fewer)
    y, y_edges = _binned(context, rows.y, _ROWS / fewer)
    cells, firsts = groups(rows.facet.values, x.values, y.values)
    context.limit_marks(cells.total)
    scale = Scale() if rows.color.name else color_scale
    count = columns.counts(context, cells.sizes(), replace(scale, type=scale.type or Text("log"), nice=False))
    x, y, facet = x.take(firsts), y.take(firsts), rows.facet.take(firsts)
    (left, right), (bottom, top) = _sides(rows.x, x, x_edges), _sides(rows.y, y, y_edges)
    points = Points(left, bottom, count, facet, right, top)
    if not rows.color.name:
        return Cell(points=points, readout=Readout([facet, x, y], [count]), rows=rows)
    if isinstance(rows.color, Quantity):
        color: Channel = rows.color.with_values(cells.over(rows.color.values).mean().to_numpy())
        shown = [color]
    else:
        color = rows.color.take(_examples(cells, rows.color.values))
        shares = np.bincount(cells.codes, rows.color.values == color.values[cells.codes]) / count.values
        shown = [color, columns.percentages(context, context.words.share, shares.round(3))]
    opacity = np.interp(np.log(count.values), (0, np.log(count.values.max() + 1)), (0.2, 1)).round(2)
    readout = Readout([facet, x, y], [count, *shown])
    return Cell(points=replace(points, color=color), readout=readout, rows=rows, opacity=opacity)


def _examples(cells: Groups, series: Floats) -> RowIndices:
    """A row for each cell, so that where series mix, each has its share of the cells.

    The commonest would hide a smaller series everywhere. Steps of the golden ratio spread evenly, and are
    the same in every build.
    """
    sizes, order = cells.sizes(), np.lexsort([series, cells.codes])
    within = np.arange(cells.total) * _GOLDEN % 1 * sizes
    rows: RowIndices = order[np.cumsum(sizes) - sizes + within.astype(np.intp)]
    return rows


def _binned(context: ChartContext, channel: Channel, wanted: float) -> tuple[Categories, Floats | None]:
    """Each row's bin, and for a quantity the bins' edges."""
    if isinstance(channel, Categories):
        return channel, None
    edges = round_edges(channel, round(wanted))
    return binned(context, channel, edges), edges


def _sides(channel: Channel, bins: Categories, edges: Floats | None) -> tuple[Channel, Channel | None]:
    if edges is None:
        return bins, None
    return channel.with_values(edges[bins.codes]), channel.with_values(edges[bins.codes + 1])
