"""Tukey's boxes: the quartiles, whiskers to the last value within 1.5 box lengths, and a dot for the rest."""

import numpy as np

from glass.block import Text
from glass.charts.channels.distribution import Distribution, Settings, read
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.dot import row_dots
from glass.charts.marks.interval import IntervalBox, Tick, Whisker, spanning

_WHISKER_REACH = 1.5


def make(context: ChartContext, settings: Settings) -> Chart:
    rows, horizontal = read(context, settings)
    rows, grouped, boxes, lower, upper = distribution = Distribution.of(context, rows)
    values, box, words = rows.y.values, grouped.codes, context.words
    reach = _WHISKER_REACH * (upper - lower)
    is_within = (values >= (lower - reach)[box]) & (values <= (upper + reach)[box])
    within = grouped.where(is_within).over(values[is_within])
    least, most = np.fmin(within.min().to_numpy(), lower), np.fmax(within.max().to_numpy(), upper)
    is_shown = ~rows.y.outside(context, "cut short at its edge, or left out")

    readout = distribution.readout(context, {words.lower_whisker: least, words.upper_whisker: most})
    has_dots = any(each.type == "dot" for each in settings.marks)
    inner = row_dots(context, rows, is_shown & is_within) if has_dots else None
    names = isinstance(settings.labels, Text) and settings.labels
    low, high = sorted(boxes.y.domain())
    has_median = (boxes.y.values >= low) & (boxes.y.values <= high)
    marks = [
        IntervalBox(points=spanning(boxes, lower, upper), readout=readout, rows=inner),
        Whisker(points=spanning(boxes, least, lower)),
        Whisker(points=spanning(boxes, upper, most)),
        Tick(points=boxes.where(has_median), labels=settings.labels is True) if has_median.any() else None,
        row_dots(context, rows, is_shown & ~is_within, names),
    ]
    return Chart(words.box_plot, [mark for mark in marks if mark], horizontal)
