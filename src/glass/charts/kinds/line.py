"""A line for each series."""

from dataclasses import dataclass

from glass.block.chart import XY
from glass.charts.channels import series
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.line import Line


@dataclass(frozen=True, kw_only=True)
class Settings(XY):
    pass


def make(context: ChartContext, settings: Settings) -> Chart:
    lines = Line.of(context, series.read(context, settings), labels=settings.labels)
    return Chart(context.words.line_chart, [lines])
