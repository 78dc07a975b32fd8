"""Bars: stacked, side by side or as shares, upright or horizontal."""

from dataclasses import dataclass

from glass.block.chart import XY
from glass.charts.channels import columns
from glass.charts.channels.gathering import gather
from glass.charts.channels.roles import AxisRoles, slots
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.bar import Bar, Layout


@dataclass(frozen=True, kw_only=True)
class Settings(XY):
    layout: Layout | None = None
    horizontal: bool | None = None


def make(context: ChartContext, settings: Settings) -> Chart:
    roles = AxisRoles.of(context, settings, settings.x, settings.y)
    y = columns.measure(context, roles.amounts, roles.amounts_scale)
    x = slots(context, settings, roles.names, roles.names_scale)
    rows = gather(context, settings, x, y, roles.amounts, may_ramp=settings.layout != "group")
    bars = Bar.of(context, rows, settings.layout, labels=settings.labels)
    return Chart(context.words.bar_chart, [bars], roles.horizontal(settings.horizontal))
