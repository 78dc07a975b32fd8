"""Series stacked about a middle line, each as thick as its amount."""

from glass.block.chart import XY
from glass.charts.channels import columns, series
from glass.charts.channels.gathering import gather
from glass.charts.channels.lengths import lengths, refuse_marks_along_y
from glass.charts.channels.points import refuse_stacked_rates, summed
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.stream import Stream


def make(context: ChartContext, settings: XY) -> Chart:
    refuse_marks_along_y(context, settings)
    x = columns.channel(context, settings.x, settings.scales.x)
    rows = gather(context, settings, x, lengths(context, settings.y, settings.scales.y), settings.y)
    rows = series.in_order(context, rows, settings.line_of("x"))
    if rows.y.unit == "%":
        refuse_stacked_rates(context, summed(context, rows))
    streams = Stream.of(context, rows, "stack", labels=settings.labels).centered()
    return Chart(context.words.streamgraph, [streams])
