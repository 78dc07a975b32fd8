"""From a start to an end for each row: a Gantt chart for dates, and a dumbbell chart for numbers."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Named
from glass.charts.channels import Categories, Points, Quantity, Readout, columns
from glass.charts.channels.gathering import gather
from glass.charts.channels.ranges import lanes, refuse_reversed
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.dot import Dot
from glass.charts.marks.mark import Mark
from glass.charts.marks.span import Connector, Span
from glass.charts.text import widest
from glass.errors import BlockError, quoted
from glass.table.lookup import loose
from glass.table.units import is_duration

# Other pairs of numbers, such as before and after, may go either way.
_BOUNDS = (["low", "high"], ["min", "max"], ["lower", "upper"], ["minimum", "maximum"])
_STARTS = re.compile(r"(start|begin|from|bed|a?sleep|(clock)?in)(time|hour|at)?")
_TIMES = re.compile(r"year|start|beg[iau]n|from|since|first|born|birth|founded|opened")


@dataclass(frozen=True, kw_only=True)
class Settings(Named):
    x: Annotated[list[Text], "The columns with the start and the end"]
    y: Annotated[list[Text], "The column that names the rows"]


def make(context: ChartContext, settings: Settings) -> Chart:
    start, end = _ends(context, settings)
    is_time = start.is_date or start.is_year
    if is_time or [loose(each) for each in settings.x] in _BOUNDS:
        refuse_reversed(context, start, end, settings.x[1])
    elif _STARTS.fullmatch(loose(settings.x[0])) and is_duration(start.unit):
        problem = "of the end before the start, so drawn backwards; past midnight, give the dates too"
        context.warn_of(end.values < start.values, problem, settings.x[1].line)
    for each, reference in zip((start, end), settings.x, strict=True):
        context.warn_of_missing(each.values, each.name, reference.line)
        each.outside(context, "cut short at its edge")
    reference = columns.only(context, settings.y, settings.line_of("y"))
    names = columns.categories(context, reference, settings.scales.y, may_rank=True)
    axis = replace(start, name=settings.scales.x.label or start.name, is_titled=bool(settings.scales.x.label))
    rows = gather(context, settings, names, axis, [])
    rows = replace(rows, y2=end.take(np.flatnonzero(~np.isnan(names.values))), step=1).present()
    context.limit_marks(len(rows))
    rows = replace(rows, dodge=lanes(context, rows, reference.line or settings.line))
    assert rows.y2
    readout = Readout(rows.keys, [rows.y.named(start.name), rows.y2])
    if is_time:
        return Chart(context.words.gantt_chart, _tasks(rows, readout, settings), horizontal=True)
    return Chart(context.words.dumbbell_chart, _dumbbells(context, rows, readout, settings), horizontal=True)


def _ends(context: ChartContext, settings: Settings) -> list[Quantity]:
    if len(settings.x) != 2:
        hint = "write `x: [start, end]`, and put the names in `y`"
        raise BlockError(f"a range chart takes two `x` columns; {hint}", settings.line_of("x"))
    ends = []
    for reference in settings.x:
        end = columns.channel(context, reference, settings.scales.x, as_dates=True)
        if not isinstance(end, Quantity):
            raise BlockError(
                f"{quoted(reference)} holds names, but a range needs dates or numbers", reference.line
            )
        ends.append(end.named(context.table.name(reference)).positive(context))
    filled = [end for end in ends if not np.isnan(end.values).all()]
    if len({end.is_date for end in filled}) > 1:
        problem = f"only one of {' and '.join(map(quoted, settings.x))} holds dates"
        raise BlockError(f"{problem}; for a length of time, `derive` the end from it", settings.line_of("x"))
    are_years = all(end.is_year for end in ends) and _TIMES.search(loose(settings.x[0]))
    if ends[0].is_date or are_years:
        return ends
    style = columns.measure(context, settings.x, settings.scales.x).format
    return [replace(end, format=style) for end in ends]


def _tasks(rows: Points[Quantity], readout: Readout, settings: Settings) -> list[Mark]:
    """A task of zero length is a milestone, drawn as a dot."""
    assert rows.y2
    texts = [
        f"{start} – {end}" for start, end in zip(rows.y.short_texts(), rows.y2.short_texts(), strict=True)
    ]
    is_instant = rows.y.values == rows.y2.values
    texts = np.where(is_instant, rows.y.short_texts(), texts).tolist()
    texts = rows.name.texts() if rows.name and isinstance(settings.labels, Text) else texts
    labels = np.array(texts, object) if settings.labels else None
    bars = Span(points=rows, readout=readout, texts=labels, labels_inside=True, has_seams=True, thickest=20)
    dots = Dot(points=replace(rows, name=None), readout=readout, area=400, is_solid=True)
    return [bars, dots.take(np.flatnonzero(is_instant))] if is_instant.any() else [bars]


def _dumbbells(
    context: ChartContext, rows: Points[Quantity], readout: Readout, settings: Settings
) -> list[Mark]:
    """The dots take a colour for each end, which leaves `color` to the strokes."""
    assert rows.y2
    twice, names = np.tile(np.arange(len(rows)), 2), [each.name for each in readout.amounts]
    color = Categories.of(context.words.series, np.repeat([0, 1], len(rows)), names)
    ends = replace(rows.take(twice), color=color, y2=None).with_y(np.append(rows.y.values, rows.y2.values))
    dots = Dot(points=ends, readout=readout, keys=twice, area=130, is_solid=True, labels=settings.labels)
    margin = widest(dots.label_texts(ends.y)) * context.zoom + 12 if settings.labels else 0
    plain = None if rows.color.name else "faint"
    return [dots, Connector(points=rows, readout=readout, width=4, color=plain, margin=margin)]
