"""A line for each series between two or a few values of x, with its name and its amounts at the ends."""

from dataclasses import replace

import numpy as np

from glass.block.chart import XY, Scale
from glass.charts.channels import Points, Quantity, columns, series
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import summed
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.slope import Slope
from glass.errors import quoted


def make(context: ChartContext, settings: XY) -> Chart:
    rows = summed(context, _read(context, settings))
    if (count := len(np.unique(rows.x.values))) < 2:
        hint = "`x` names the column with the times or cases to compare, and `color` the one with the names"
        context.warn(f"{quoted(rows.x.name)} has one value, so there is no slope; {hint}", settings.x.line)
    slopes = Slope.of(
        context,
        series.in_order(context, rows, settings.line_of("x")),
        labels=settings.labels or (count <= 4 and len(rows) <= 32),
        has_dots=count <= 12,
        is_alone=not settings.facet and all(mark.type in ("rule", "text") for mark in settings.marks),
    )
    return Chart(context.words.slope_chart, [slopes])


def _read(context: ChartContext, settings: XY) -> Points[Quantity]:
    """In a table with a row for each name and a column for each time, the columns are what is compared."""
    x, scales = columns.categories(context, settings.x, settings.scales.x), settings.scales
    rows = gather(context, settings, x, columns.measure(context, settings.y, scales.y), settings.y)
    if len(settings.y) == 1 or settings.color or x.is_ordered or len(x.labels) <= 2:
        return rows
    if not settings.highlight:
        context.limits.enforce("series", len(x.labels), "the chart has {} series", settings.x.line)
    times = replace(rows.color, scale=Scale(), is_titled=False)
    return replace(rows, x=times, color=replace(rows.x, scale=scales.color))
