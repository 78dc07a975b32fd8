"""A line for each row, across an axis for each column."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Faceted, Scale
from glass.charts.channels import Categories, Channel, Points, Quantity, Readout, columns, gathering
from glass.charts.channels.dimensions import check_dimensions
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, NoData
from glass.charts.marks.profile import Profile
from glass.errors import BlockError, quoted


@dataclass(frozen=True, kw_only=True)
class Settings(Faceted):
    dimensions: Annotated[list[Text], "Two columns or more, each with an axis of its own"]
    name: Annotated[Text | None, "A column that names each row in its read-out"] = None
    horizontal: bool | None = None


def make(context: ChartContext, settings: Settings) -> Chart:
    check_dimensions(context, settings.dimensions)
    what = "the chart would have {} lines (a `filter` or `aggregate` step gives fewer)"
    context.limits.enforce("links", len(context.table), what, settings.line_of("dimensions"))
    dimensions = [_dimension(context, settings, reference) for reference in settings.dimensions]
    rows = np.flatnonzero(~np.isnan(np.stack([each.values for each in dimensions])).all(axis=0))
    if not len(rows):
        raise NoData
    unused = Categories.unused(len(context.table))
    name = columns.names(context, settings.name) if settings.name else None
    color, facet = gathering.colors(context, settings, []), gathering.facets(context, settings)
    points = Points(unused, unused, color, facet, name=name).take(rows)
    dimensions = [each.take(rows) for each in dimensions]
    readout = Readout(points.keys, dimensions)
    profile = Profile(points=points, readout=readout, dimensions=dimensions, horizontal=settings.horizontal)
    return Chart(context.words.parallel_coordinates, [profile])


def _dimension(context: ChartContext, settings: Settings, reference: Text) -> Channel:
    """`scales.y` is for all the columns of numbers, but each keeps its own title."""
    is_numbers = context.table.means_numbers(reference)
    channel = columns.channel(
        context, reference, replace(settings.scales.y, label=None) if is_numbers else Scale()
    )
    if context.table.column(reference).values.isna().all():
        problem = f"{quoted(reference)} is missing in every row; take it out of `dimensions`"
        raise BlockError(problem, reference.line)
    return channel.showable(context) if isinstance(channel, Quantity) else channel
