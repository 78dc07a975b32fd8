"""Violins and ridgelines: the smoothed density of each group's values."""

import numpy as np

from glass.charts.channels.distribution import Distribution, Settings, read
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.dot import Dot
from glass.charts.marks.interval import Whisker, spanning
from glass.charts.marks.mark import Mark
from glass.charts.marks.violin import Ridge, Violin


def make(context: ChartContext, settings: Settings) -> Chart:
    rows, horizontal = read(context, settings)
    distribution = Distribution.of(context, rows)
    violins, medians = Violin.of(context, settings, distribution), distribution.medians
    quartiles = Whisker(points=spanning(medians, distribution.lower, distribution.upper), width=5)
    marks: list[Mark] = [violins, quartiles]
    low, high = sorted(medians.y.domain())
    if len(shown := np.flatnonzero((low <= medians.y.values) & (medians.y.values <= high))):
        marks.append(Dot(points=medians, readout=violins.readout, color="text", is_solid=True).take(shown))
    return Chart(context.words.violin_plot, marks, horizontal)


def make_ridgeline(context: ChartContext, settings: Settings) -> Chart:
    rows, horizontal = read(context, settings)
    ridges = Ridge.of(context, settings, Distribution.of(context, rows, may_dodge=False))
    return Chart(context.words.ridgeline_plot, [ridges], horizontal is not False)
