"""A line, its moving average, and a band two standard deviations to each side of that."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
import pandas as pd

from glass.block.chart import XY
from glass.block.section import Between
from glass.charts.channels import Categories, Points, Quantity, series
from glass.charts.channels.ordering import warn_if_backwards
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, Floats
from glass.charts.marks.envelope import EnvelopeBand
from glass.charts.marks.interval import spanning
from glass.charts.marks.line import Line
from glass.words import fill

_DEVIATIONS = 2


@dataclass(frozen=True, kw_only=True)
class Settings(XY):
    period: Annotated[int, Between(2), "How many values each average is taken over"] = 20


def make(context: ChartContext, settings: Settings) -> Chart:
    words, rows = context.words, series.read(context, settings)
    if isinstance(rows.x, Categories):
        warn_if_backwards(context, rows.x, settings.x)
    mean, deviation = map(rows.y.with_values, _rolling(rows, settings.period))
    # As channels, the two stay with their rows while the line is thinned.
    line = Line.of(context, replace(rows, y2=mean, size=deviation), labels=settings.labels)
    assert line.points.y2 and line.points.size
    middle, reach = line.points.y2.values, _DEVIATIONS * line.points.size.values
    line = replace(line, points=replace(line.points, y2=None, size=None))
    if np.isnan(middle).all():
        problem = f"no series has the {settings.period:,} values that an average needs, so there is no band"
        context.warn(f"{problem}; set a shorter `period`", context.block.line_of("period"))
        return Chart(words.bollinger_chart, [line])

    average = fill(words.moving_average, count=settings.period)
    figures = {average: middle, words.lower_band: middle - reach, words.upper_band: middle + reach}
    amounts = [line.points.y, *(rows.y.with_values(values).named(name) for name, values in figures.items())]
    band = EnvelopeBand(
        points=spanning(line.points, middle - reach, middle + reach),
        paths=line.paths,
        title=words.two_deviations,
        middle_title=average,
        color=None if rows.color.name else "muted",
    )
    assert line.readout
    line = replace(line, readout=replace(line.readout, amounts=amounts))
    return Chart(words.bollinger_chart, [line, band.take(np.flatnonzero(~np.isnan(middle)))])


def _rolling(rows: Points[Quantity], period: int) -> tuple[Floats, Floats]:
    """The mean and the population's deviation of each series' last values. Missing values are skipped."""
    values = pd.Series(rows.y.values).dropna()
    windows = values.groupby(series.lines_of(rows)[values.index]).rolling(min(period, len(rows) + 1))
    mean, deviation = np.full((2, len(rows)), np.nan)
    mean[values.index], deviation[values.index] = windows.mean(), windows.std(ddof=0)
    return mean, deviation
