"""A line for each series between two or a few values of x, with its name and its amounts at the ends."""

from dataclasses import dataclass

from glass.block.chart import XY
from glass.charts.channels import columns, series
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import summed
from glass.charts.chart import Chart
from glass.charts.context import Context
from glass.charts.marks.slope import Slope
from glass.errors import quoted


@dataclass(frozen=True, kw_only=True)
class Settings(XY):
    pass


def make(context: Context, settings: Settings) -> Chart:
    x = columns.categories(context, settings.x, settings.scales.x)
    y = columns.measure(context, settings.y, settings.scales.y)
    if len(x.labels) < 2:
        advice = "`x` names the column with the times or cases to compare, and `color` the one with the names"
        context.warn(f"{quoted(x.name)} has one value, so there is no slope; {advice}", settings.x.line)
    rows = summed(context, gather(context, settings, x, y, settings.y))
    slopes = Slope.of(
        context,
        series.in_order(context, rows, settings.line_of("x")),
        labels=settings.labels or (len(x.labels) <= 4 and len(rows) <= 32),
        has_dots=len(x.labels) <= 12,
        is_alone=not settings.facet and all(mark.type in ("rule", "text") for mark in settings.marks),
    )
    return Chart(context.words.slope_chart, [slopes])
