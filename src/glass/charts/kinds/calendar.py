"""A calendar, whose days are coloured by an amount, by a category, or by how many rows each has."""

import math
from dataclasses import dataclass, replace

import numpy as np

from glass.block import Text
from glass.block.chart import Faceted
from glass.charts.channels import Categories, Points, Quantity, Readout, columns
from glass.charts.channels.cells import cell_colors, combined, plain_if_single
from glass.charts.channels.gathering import facets
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, NoData
from glass.charts.marks.days import Days
from glass.errors import BlockError, quoted
from glass.expressions.dates import DAY
from glass.formats import DateFormat

_KNOWN_DAYS = range(-719_162, 2_932_897)
"""The years 1 to 9999."""


@dataclass(frozen=True, kw_only=True)
class Settings(Faceted):
    x: Text
    labels: bool = False


def make(context: ChartContext, settings: Settings) -> Chart:
    x = _dates(context, settings)
    rows = Points(
        x, Categories.unused(len(x.values)), cell_colors(context, settings), facets(context, settings)
    )
    cells = combined(context, settings, rows, "day")
    mark = Days(
        points=plain_if_single(settings, cells),
        readout=Readout([cells.facet, cells.x], [cells.color]),
        labels=settings.labels,
        days=_days(context, settings, x, len(rows.facet.labels)),
    )
    return Chart(context.words.calendar, [mark])


def _dates(context: ChartContext, settings: Settings) -> Quantity:
    """The start of each row's day."""
    if context.table.column(settings.x).cells.isna().all():
        raise NoData
    x = columns.channel(context, settings.x, settings.scales.x)
    if not isinstance(x, Quantity) or not isinstance(x.format, DateFormat):
        problem = f"a calendar needs dates for `x`, such as 2026-03-01, but {quoted(x.name)} has"
        example = next(filter(None, x.texts()), "")
        hint = "give their `dateFormat` under `data`, or name another column"
        raise BlockError(f"{problem} {quoted(example)}; {hint}", settings.x.line)
    context.warn_of_missing(x.values, x.name, settings.x.line)
    return replace(x, values=np.floor(x.values / DAY) * DAY, format=replace(x.format, period="day")).showable(
        context
    )


def _days(context: ChartContext, settings: Settings, x: Quantity, panels: int) -> range:
    """From the first date to the last, or between the ends that the block sets."""
    found = np.nanmin(x.values), np.nanmax(x.values)
    ends = sorted(own if math.isfinite(own) else end for own, end in zip(x.domain(), found, strict=True))
    days = range(int(ends[0] // DAY), int(ends[1] // DAY) + 1)
    span = " to ".join(x.format.exact(np.array(ends)))
    if days[0] not in _KNOWN_DAYS or days[-1] not in _KNOWN_DAYS:
        raise BlockError(f"a calendar shows the years 1 to 9999, not {span}; mend that date", settings.x.line)
    what = f"a calendar from {span} would have {{}} cells (a `filter` step gives fewer)"
    context.limits.enforce("marks", len(days) * panels, what, settings.x.line)
    return days
