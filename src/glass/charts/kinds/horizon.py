"""A low row for each series, its area cut into bands that lie on each other."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Layered
from glass.block.section import Between
from glass.charts.channels import columns, series
from glass.charts.channels.gathering import gather
from glass.charts.channels.lengths import lengths, refuse_marks_along_y
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.horizon import Horizon
from glass.charts.scales.ticks import steps_beside


@dataclass(frozen=True, kw_only=True)
class Settings(Layered):
    x: Text
    y: Annotated[list[Text], "One column or several"]
    bands: Annotated[int, Between(1, 6), "How many bands the greatest amount is cut into"] = 3


def make(context: ChartContext, settings: Settings) -> Chart:
    refuse_marks_along_y(context, settings)
    x = columns.channel(context, settings.x, settings.scales.x)
    y = lengths(context, settings.y, settings.scales.y, is_signed=True)
    rows = series.in_order(context, gather(context, settings, x, y, settings.y), settings.line_of("x"))
    greatest = float(np.nanmax(np.abs(rows.y.values))) or 1
    band = next(steps_beside(greatest / settings.bands, y.unit))
    return Chart(context.words.horizon_chart, [Horizon.of(context, rows, band=band, words=context.words)])
