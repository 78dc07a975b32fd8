"""Pies and donuts."""

import re
from dataclasses import dataclass, replace

import numpy as np

from glass.block import Text
from glass.block.chart import Colored
from glass.charts.channels import Categories, Points, Readout, columns
from glass.charts.channels.points import summed
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, NoData
from glass.charts.marks.arc import Arc
from glass.errors import quoted

_ROUNDING = 0.025
_PERCENT = re.compile(r"percent|pct|%", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Settings(Colored):
    x: Text
    y: list[Text]
    labels: bool = False


def make(context: ChartContext, settings: Settings) -> Chart:
    return Chart(context.words.pie_chart, [_slices(context, settings, hole=0)])


def make_donut(context: ChartContext, settings: Settings) -> Chart:
    return Chart(context.words.donut_chart, [_slices(context, settings, hole=0.6)])


def _slices(context: ChartContext, settings: Settings, hole: float) -> Arc:
    scales, line = settings.scales, settings.line_of("y")
    if settings.color and not context.is_same(settings.color, settings.x):
        context.warn("slices take their colours from `x`, so `color` does nothing here", settings.color.line)
    scale = replace(scales.x, domain=scales.color.domain or scales.x.domain)
    names = columns.categories(context, settings.x, scale, "series", is_axis=False, may_rank=True)
    y = columns.measure(context, [columns.only(context, settings.y, line)], scales.y)
    slices = summed(context, Points(names, y, names, Categories.unused(len(y.values))))
    problem = f"of {quoted(y.name)} below zero cannot be a slice; a bar chart can show it"
    context.warn_of(slices.y.values < 0, problem, line)
    if not (slices.y.values > 0).any():
        raise NoData
    slices = slices.where(slices.y.values >= 0)
    total = slices.y.values.sum()
    is_named_percent = not y.unit and _PERCENT.search(y.name) and abs(total / 100 - 1) > _ROUNDING
    if (y.unit == "%" or is_named_percent) and abs(total - 1) > _ROUNDING:
        problem = f"the percentages of {quoted(y.name)} add up to {y.format.short(np.array([total]))[0]}"
        context.warn(f"{problem}, but fill the circle; add a row for the rest, or draw bars", line)
    share = columns.percentages(context, context.words.share, slices.y.values / total)
    readout = Readout([slices.x], [slices.y, share])
    return Arc(points=slices, readout=readout, labels=settings.labels, hole=hole)
