"""A grid of cells, coloured by an amount, by a category, or by how many rows each holds."""

from dataclasses import dataclass, replace

import numpy as np

from glass.block import Text
from glass.block.chart import Layered
from glass.charts.channels import Channel, Points, Quantity, Readout, columns
from glass.charts.channels.gathering import facets
from glass.charts.channels.periods import periods_or_categories
from glass.charts.channels.points import check_rates, groups, sums
from glass.charts.chart import Chart
from glass.charts.context import Context
from glass.charts.marks.cell import Cell
from glass.errors import BlockError, quoted


@dataclass(frozen=True, kw_only=True)
class Settings(Layered):
    x: Text
    y: list[Text]
    labels: bool = False


def make(context: Context, settings: Settings) -> Chart:
    x, x2, x_step = periods_or_categories(context, settings.x, settings.scales.x)
    y, y2, y_step = periods_or_categories(
        context, columns.only(context, settings.y, settings.line_of("y")), settings.scales.y
    )
    rows = Points(x, y, _color(context, settings), facets(context, settings), x2, y2)
    rows = rows.where(~np.isnan(x.values + y.values + rows.color.values))
    grouped, firsts = groups(rows.facet.values, rows.y.values, rows.x.values)
    context.limit_marks(grouped.total)
    cells = rows.take(firsts)
    if isinstance(rows.color, Quantity):
        cells = replace(cells, color=rows.color.with_values(sums(rows.color, grouped)))
        check_rates(context, rows.color, grouped, cells.color.values, settings.line_of("color"))
    elif (cells.color.values[grouped.codes] != rows.color.values).any():
        problem = f"rows that share a cell differ in {quoted(rows.color.name)}"
        raise BlockError(f"{problem}; combine them with an `aggregate` step", settings.line_of("color"))
    readout = Readout([cells.facet, cells.y, cells.x], [cells.color])
    return Chart(
        context.words.heatmap,
        [Cell(points=cells, readout=readout, steps=(x_step, y_step), labels=settings.labels)],
    )


def _color(context: Context, settings: Settings) -> Channel:
    scale = settings.scales.color
    if not settings.color:
        return columns.counts(context, len(context.table), scale)
    if context.table.means_numbers(settings.color) and columns.family(scale) != "categories":
        return columns.measure(context, [settings.color], scale)
    return columns.categories(context, settings.color, scale, "series", is_axis=False)
