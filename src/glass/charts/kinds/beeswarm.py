"""A dot for each value, set aside just enough to be seen."""

from dataclasses import replace

from glass.charts.channels.distribution import Settings, read
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.swarm import Swarm


def make(context: ChartContext, settings: Settings) -> Chart:
    rows, horizontal = read(context, settings)
    rows = replace(rows, y=rows.y.showable(context)).present()
    swarm = Swarm.of(context, rows, labels=settings.labels, all_points=rows, is_solid=True)
    # One swarm has most room along the chart's width.
    return Chart(
        context.words.beeswarm, [swarm], True if horizontal is None and not settings.x else horizontal
    )
