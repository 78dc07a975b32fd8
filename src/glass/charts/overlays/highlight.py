"""`highlight`: the named series, bars or dots keep their colour, and all others are grey."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.charts.channels import Categories
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.mark import Mark
from glass.errors import unknown


def highlighted(context: ChartContext, names: list[Text], chart: Chart) -> Chart:
    channels = [channel for mark in chart.marks for channel in _channels(mark)]
    for name in names:
        if all(channel.find(name) is None for channel in channels):
            known = dict.fromkeys(label for channel in channels for label in channel.labels[:1000])
            hint = "" if known else "; say what it names with `color` or `name`"
            context.warn(unknown("name to highlight", name, known) + hint, name.line)
    return replace(chart, marks=[_muted(mark, list(names)) for mark in chart.marks])


def _channels(mark: Mark) -> list[Categories]:
    channels = [] if mark.is_annotation else mark.highlight_channels()
    return [channel for channel in channels if isinstance(channel, Categories) and channel.name]


def _muted(mark: Mark, names: list[str]) -> Mark:
    """A mark that has none of the names, such as a line over highlighted bars, stays as it is."""
    found = [channel.among(names) for channel in _channels(mark)]
    return mark.muted(~np.any(found, axis=0)) if np.any(found) else mark
