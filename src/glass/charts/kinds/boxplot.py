"""Tukey's boxes: the quartiles, whiskers to the last value within 1.5 box lengths, and a dot for the rest."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Named, Scale
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import Points, groups
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout
from glass.charts.channels.roles import Roles
from glass.charts.chart import Chart
from glass.charts.context import Context, Mask
from glass.charts.marks.dot import Dot
from glass.charts.marks.interval import Box, Tick, Whisker, spanning
from glass.charts.scales.axis import transform_of
from glass.words import fill

_WHISKER_REACH = 1.5


@dataclass(frozen=True, kw_only=True)
class Settings(Named):
    x: Text | None = None
    y: Annotated[list[Text], "One column or several"]
    horizontal: bool | None = None


def make(context: Context, settings: Settings) -> Chart:
    rows, horizontal = read(context, settings)
    grouped, firsts = groups(rows.facet.values, rows.x.values, rows.color.values)
    context.limit_marks(grouped.total)
    values, box, words = rows.y.values, grouped.codes, context.words
    quartiles = grouped.over(values).quantile(np.array([0.25, 0.5, 0.75]))
    lower, median, upper = np.asarray(quartiles, np.float64).reshape(-1, 3).T
    reach = _WHISKER_REACH * (upper - lower)
    is_within = (values >= (lower - reach)[box]) & (values <= (upper + reach)[box])
    within = grouped.where(is_within).over(values[is_within])
    least, most = np.fmin(within.min().to_numpy(), lower), np.fmax(within.max().to_numpy(), upper)
    is_shown = ~rows.y.outside(context, "cut short at its edge, or left out")

    boxes = replace(rows.take(firsts), name=None).dodged().with_y(median)
    rows = replace(rows, dodge=boxes.dodge and boxes.dodge.take(box))
    figures = {
        fill(words.median_of, name=boxes.y.name): median,
        words.lower_quartile: lower,
        words.upper_quartile: upper,
    }
    figures |= {words.lower_whisker: least, words.upper_whisker: most}
    amounts = [boxes.y.with_values(figure).named(name) for name, figure in figures.items()]
    sizes = columns.counts(context, 0, Scale()).with_values(grouped.sizes().astype(float)).named(words.rows)
    inner = (
        _dots(context, rows, is_shown & is_within)
        if any(each.type == "dot" for each in settings.marks)
        else None
    )
    marks = [
        Box(points=spanning(boxes, lower, upper), readout=Readout(boxes.keys, [*amounts, sizes]), rows=inner),
        Whisker(points=spanning(boxes, least, lower)),
        Whisker(points=spanning(boxes, upper, most)),
        Tick(points=boxes, labels=settings.labels is True),
        _dots(
            context, rows, is_shown & ~is_within, labels=isinstance(settings.labels, Text) and settings.labels
        ),
    ]
    return Chart(words.box_plot, [mark for mark in marks if mark], horizontal)


def read(context: Context, settings: Settings) -> tuple[Points[Quantity], bool | None]:
    """The rows, with the categories that they are grouped by as x, and whether the chart is horizontal."""
    amounts, scale, horizontal = settings.y, settings.scales.y, settings.horizontal
    x = replace(Categories.unused(len(context.table)), scale=settings.scales.x)
    if settings.x:
        roles = Roles.of(context, settings, settings.x, settings.y)
        amounts, scale, horizontal = roles.amounts, roles.amounts_scale, roles.horizontal(horizontal)
        x = columns.categories(context, roles.names, roles.names_scale, may_rank=True)
    y = columns.measure(context, amounts, scale).positive(context)
    return replace(gather(context, settings, x, y, amounts).present(), step=1), horizontal


def _dots(
    context: Context, rows: Points[Quantity], is_wanted: Mask, labels: bool | Text = False
) -> Dot | None:
    if not is_wanted.any():
        return None
    dots = rows.where(is_wanted)
    if len(dots) > 500:
        # Of dots on one spot, only one can be seen.
        heights = transform_of(dots.y.scale).apply(dots.y.values)
        spots = np.round((heights - heights.min()) / (np.ptp(heights) or 1) * 300)
        dots = dots.take(groups(dots.facet.values, dots.x.values, dots.color.values, spots)[1])
    return Dot.of(context, dots, area=40, labels=labels)
