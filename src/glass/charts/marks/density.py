"""Too many dots to draw, as cells that show how many each holds."""

import math
from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import Categories, Channel, Points, Quantity, Readout, columns
from glass.charts.channels.points import groups
from glass.charts.channels.runs import run_starts
from glass.charts.context import ChartContext, Floats
from glass.charts.marks.cell import Cell
from glass.charts.scales.bins import binned, round_edges

_COLUMNS, _ROWS = 80, 50


def density(context: ChartContext, rows: Points[Channel], color_scale: Scale) -> Cell:
    """A cell is shaded by its count. With `color`, it shows its commonest series or its mean amount."""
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
    else:
        parts, examples = groups(cells.codes.astype(float), rows.color.values)
        order = examples[np.lexsort([-parts.sizes(), cells.codes[examples]])]
        color = rows.color.take(order[run_starts(cells.codes[order])])
    opacity = np.interp(np.log(count.values), (0, np.log(count.values.max() + 1)), (0.2, 1)).round(2)
    readout = Readout([facet, x, y], [count, color])
    return Cell(points=replace(points, color=color), readout=readout, rows=rows, opacity=opacity)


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
