"""Rows as the cells that they colour: those of a heatmap, a calendar's days, a map's regions."""

from dataclasses import replace

import numpy as np

from glass.block.chart import Colored
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.points import Points, check_rates, groups, sums
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext
from glass.errors import BlockError, quoted


def cell_colors(context: ChartContext, settings: Colored) -> Channel:
    """An amount or a category for each row. Without `color`, each row counts as 1."""
    scale = settings.scales.color
    if not settings.color:
        return columns.counts(context, np.ones(len(context.table)), scale)
    if context.table.means_numbers(settings.color) and columns.family(scale) != "categories":
        return columns.measure(context, [settings.color], scale)
    return columns.categories(context, settings.color, scale, "series", is_axis=False)


def combined(context: ChartContext, settings: Colored, rows: Points[Channel], noun: str) -> Points[Channel]:
    """One point for each facet, y and x. Amounts are summed, and categories must agree."""
    rows = rows.where(~np.isnan(rows.x.values + rows.y.values + rows.color.values))
    grouped, firsts = groups(rows.facet.values, rows.y.values, rows.x.values)
    context.limit_marks(grouped.total)
    cells, line = rows.take(firsts), settings.line_of("color")
    if isinstance(rows.color, Quantity):
        cells = replace(cells, color=rows.color.with_values(sums(rows.color, grouped)))
        check_rates(context, rows.color, grouped, cells.color.values, line)
    elif (cells.color.values[grouped.codes] != rows.color.values).any():
        problem = f"rows that share a {noun} differ in {quoted(rows.color.name)}"
        raise BlockError(f"{problem}; combine them with an `aggregate` step", line)
    if rows.name and cells.name and (cells.name.values[grouped.codes] != rows.name.values).any():
        return replace(cells, name=None)  # One row's name must not stand for the sum of several.
    return cells


def plain_if_single(settings: Colored, cells: Points[Channel]) -> Points[Channel]:
    """Counts that are all one need no ramp: the cells only show where there is a row."""
    is_plain = not settings.color and (cells.color.values == 1).all()
    return replace(cells, color=Categories.unused(len(cells))) if is_plain else cells
