"""A line for each series."""

from glass.block.chart import XY
from glass.charts.channels import series
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.line import Line


def make(context: ChartContext, settings: XY) -> Chart:
    lines = Line.of(context, series.read(context, settings), labels=settings.labels)
    return Chart(context.words.line_chart, [lines])
