"""The leading bars at each time, played in turn."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Colored, Scale
from glass.block.section import Between
from glass.charts.channels import Categories, Points, Quantity, Readout, columns
from glass.charts.channels.gathering import colors
from glass.charts.channels.lengths import lengths
from glass.charts.channels.ordering import warn_if_backwards
from glass.charts.channels.points import groups, summed
from glass.charts.channels.roles import AxisRoles
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.race import Race
from glass.errors import BlockError, quoted

_MOST_FRAMES = 50


@dataclass(frozen=True, kw_only=True)
class Settings(Colored):
    x: Text
    y: list[Text]
    time: Annotated[Text, "A column with a frame for each value"]
    bars: Annotated[int, Between(1, 30), "How many of the leaders to show"] = 10


def make(context: ChartContext, settings: Settings) -> Chart:
    rows = _read(context, settings)
    times = np.unique(rows.facet.values)
    # A file cannot play, so it holds the last frame alone.
    count = min(len(times), _MOST_FRAMES) if context.in_page else 1
    times = times[np.linspace(len(times) - 1, 0, count).round().astype(np.intp)[::-1]]
    rows = rows.where(np.isin(rows.facet.values, times))
    rows = rows.take(np.lexsort([-rows.y.values, -rows.facet.values]))
    frames = np.searchsorted(times, rows.facet.values)
    places = np.arange(len(rows)) - np.searchsorted(-frames, -frames)
    is_shown = places < settings.bars
    rows, frames, places = rows.where(is_shown), frames[is_shown], places[is_shown]

    # A bar for each name that is ever shown. Its first row is its latest.
    firsts = np.sort(groups(rows.x.values)[1])
    bar_of = dict(zip(rows.x.values[firsts].tolist(), range(len(firsts)), strict=True))
    bars = np.array([bar_of[name] for name in rows.x.values.tolist()])
    amounts, ranks = np.zeros((len(firsts), count)), np.full((len(firsts), count), -1)
    amounts[bars, frames], ranks[bars, frames] = rows.y.values, places
    race = Race(
        points=replace(rows.take(firsts), facet=Categories.unused(len(firsts))),
        readout=Readout([rows.facet, rows.x, rows.color], [rows.y]),
        keys=firsts,
        amounts=amounts,
        ranks=ranks,
        times=rows.facet.with_values(times).texts(),
    )
    return Chart(context.words.bar_race, [race])


def _read(context: ChartContext, settings: Settings) -> Points[Quantity]:
    """One point for each time and name, with the time as its facet."""
    roles = AxisRoles.of(context, settings, settings.x, settings.y)
    x = columns.categories(context, roles.names, roles.names_scale).showable(context)
    y = lengths(context, [columns.only(context, roles.amounts, settings.line_of("y"))], roles.amounts_scale)
    time = columns.categories(context, settings.time, Scale(), is_axis=False)
    warn_if_backwards(context, time, settings.time)
    time = time.with_values(np.where(time.among([context.words.blank]), np.nan, time.values))
    context.warn_of_missing(time.values, time.name, settings.time.line)
    rows = Points(x, y, colors(context, settings), time).present()
    rows = summed(context, rows.where(~np.isnan(rows.facet.values)))
    if len(repeats := groups(rows.facet.values, rows.x.values)[0].repeats()):
        name = quoted(rows.x.take(repeats[:1]).texts()[0])
        problem = (
            f"{name} has several values of {quoted(rows.color.name)} at one time, but a bar has one colour"
        )
        raise BlockError(f"{problem}; remove `color` to add them up", settings.line_of("color"))
    return rows
