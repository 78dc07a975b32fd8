"""Areas: stacked, as shares, or with `layout: group` in front of each other."""

from dataclasses import dataclass

from glass.block.chart import XY
from glass.charts.channels import series
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.area import Area
from glass.charts.marks.bar import Layout


@dataclass(frozen=True, kw_only=True)
class Settings(XY):
    layout: Layout | None = None


def make(context: ChartContext, settings: Settings) -> Chart:
    areas = Area.of(context, series.read(context, settings), settings.layout, labels=settings.labels)
    return Chart(context.words.area_chart, [areas])
