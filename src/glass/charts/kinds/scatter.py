"""A dot for each row, or where there are too many, their density."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import XY, Scale
from glass.charts.channels import Channel, Points, Quantity, columns
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import groups
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.density import density
from glass.charts.marks.dot import Dot
from glass.errors import quoted

_LEAST_COUNTED = 30


@dataclass(frozen=True, kw_only=True)
class Settings(XY):
    size: Annotated[Text | None, "A column that sets each dot's area"] = None


def make(context: ChartContext, settings: Settings) -> Chart:
    points = read(context, settings)
    if len(points) > context.limits.marks:
        for key in settings.lines.keys() & {"size", "name", "labels"}:
            context.warn(
                f"so many dots are drawn as their density, where `{key}` does nothing", settings.lines[key]
            )
        return Chart(context.words.scatter_plot, [density(context, points, settings.scales.color)])
    if settings.lines.keys().isdisjoint(("size", "name", "labels", "marks", "highlight")):
        points = _sized_by_count(context, points)
    return Chart(context.words.scatter_plot, [Dot.of(context, points, labels=settings.labels)])


def _sized_by_count(context: ChartContext, points: Points[Channel]) -> Points[Channel]:
    """Where most dots would hide each other, as ratings do, each spot has one dot for all its rows."""
    if len(points) < _LEAST_COUNTED or isinstance(points.color, Quantity):
        return points
    grouped, firsts = groups(points.facet.values, points.color.values, points.x.values, points.y.values)
    counts = grouped.sizes()
    if 2 * len(firsts) > len(points) or counts.max() < 3 * counts.min():
        return points
    return replace(points.take(firsts), size=columns.counts(context, counts))


def read(context: ChartContext, settings: Settings) -> Points[Channel]:
    x, y = columns.channel(context, settings.x, settings.scales.x), _heights(context, settings)
    size = sizes(context, settings.size) if settings.size else None
    return gather(context, settings, x, y.showable(context), settings.y, may_ramp=True, size=size).present()


def _heights(context: ChartContext, settings: Settings) -> Channel:
    scale, line = settings.scales.y, settings.line_of("y")
    are_amounts = len(settings.y) > 1 or context.table.means_numbers(settings.y[0])
    y: Channel
    if are_amounts and columns.family(scale) not in ("dates", "categories"):
        y = columns.measure(context, settings.y, scale)
    else:
        y = columns.channel(context, columns.only(context, settings.y, line), scale)
    if isinstance(y, Quantity):
        context.warn_of_missing(y.values, y.name, line)
    return y


def sizes(context: ChartContext, reference: Text) -> Quantity:
    size = columns.measure(context, [reference], Scale())
    context.warn_of_missing(size.values, size.name, reference.line)
    context.warn_of(
        size.values < 0, f"of {quoted(size.name)} below zero cannot be the size of a dot", reference.line
    )
    return size.with_values(np.where(size.values < 0, np.nan, size.values))
