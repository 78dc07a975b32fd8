"""A row of headline numbers. With `x`, each is the latest, with its change and a sparkline."""

import math
from dataclasses import dataclass, field, replace
from html import escape
from typing import Annotated, Literal, NamedTuple

import numpy as np
import pandas as pd

from glass.block import Text
from glass.block.chart import Scales
from glass.block.section import Section
from glass.charts.channels import Channel, Quantity, Readout, columns
from glass.charts.channels.ordering import count_down
from glass.charts.chart import TextFigure
from glass.charts.context import ChartContext, Floats, NoData, RowIndices
from glass.charts.layout import Box, Canvas, Label
from glass.charts.layout.canvas import EDGE
from glass.charts.output.markup import markdown_text
from glass.charts.report import sparkline
from glass.charts.report.change import Change, change_of
from glass.charts.report.columns import ColumnSettings, by_name
from glass.charts.text import BOLD, SIZE, widest, wrap
from glass.errors import BlockError, quoted
from glass.formats import DateFormat, NumberFormat
from glass.steps.time_order import through_new_years
from glass.table import Column
from glass.table.order import places_in_time, sort_keys
from glass.table.periods import FREQUENCIES
from glass.table.summaries import with_summaries_as_totals
from glass.words import fill

_RECENT = 60
"""How many rows a sparkline shows."""
_MISSING = "–"


@dataclass(frozen=True, kw_only=True)
class ValueColumn(ColumnSettings):
    good: Annotated[Literal["up", "down", "neither"], "Which change is coloured as good"] = "up"


@dataclass(frozen=True, kw_only=True)
class Settings(Section):
    y: list[Text]
    x: Text | None = None
    columns: Annotated[dict[Text, ValueColumn], "How numbers are shown"] = field(default_factory=dict)
    scales: Scales = field(default_factory=Scales)


class _Headline(NamedTuple):
    y: Quantity
    label: str
    number: str
    change: Change | None

    @property
    def has_line(self) -> bool:
        return bool(np.count_nonzero(~np.isnan(self.y.values)) > 2)

    def reading(self) -> str:
        return f"{self.y.name}: {self.number}" + (f" ({self.change.text})." if self.change else ".")


def make(context: ChartContext, settings: Settings) -> TextFigure:
    context = replace(context, table=with_summaries_as_totals(context.table).without_totals())
    x, times, rows = _recent(context, settings, settings.x) if settings.x else _only_row(context, settings)
    styles = by_name(context, settings.columns)
    shown = {context.table.name(reference): reference for reference in settings.y}
    for name in sorted(styles.keys() - shown.keys()):
        context.warn(f"{quoted(name)} is not in `y`, so it is not shown; add it there", styles[name].line)
    headlines = [
        _headline(context, settings, reference, styles.get(name, ValueColumn()), rows)
        for name, reference in shown.items()
    ]
    if all(np.isnan(each.y.values).all() for each in headlines):
        raise NoData
    for each in headlines:
        if each.number == _MISSING:
            problem = f"{quoted(each.y.name)} is empty in {context.table.place(int(rows[-1]))}"
            context.warn(
                f"{problem}, so it reads {_MISSING}; a `filter` step can drop that row", settings.line_of("y")
            )
    period = _period(context, x, context.table.column(settings.x)) if x and settings.x else ""
    readouts = (Readout([x], [each.y for each in headlines]),) if x and len(rows) > 1 else ()
    return TextFigure(
        _html(context, headlines, period, times, readouts)
        if context.in_page
        else _markdown(headlines, period),
        " ".join([*(each.reading() for each in headlines), *([f"{period}."] if period else [])]),
        lambda: _picture(context, headlines, period, times),
        readouts,
    )


def _only_row(context: ChartContext, settings: Settings) -> tuple[None, Floats, RowIndices]:
    if (count := len(context.table)) > 1:
        hint = "total them with an `aggregate` step, or name a column of dates as `x` to show the latest"
        raise BlockError(
            f"a value shows one row, but there are {count:,} rows; {hint}", settings.line_of("y")
        )
    return None, np.zeros(1), np.arange(1)


def _recent(context: ChartContext, settings: Settings, reference: Text) -> tuple[Channel, Floats, RowIndices]:
    """The last rows in order of time. Names that are no periods keep the order of the rows."""
    x = columns.channel(context, reference, settings.scales.x, as_dates=True)
    column = context.table.names(reference)
    if isinstance(x, Quantity):
        times = sort_keys(column) if column.kind != "text" or not x.is_date else x.values
        times = through_new_years(context.table.name(reference), times)
    else:
        codes, labels = column.texts().factorize()
        names = list(map(str, labels))
        places = places_in_time(names, column.conventions.locale) or _numbered(context, names)
        times = np.array([*places, np.nan])[codes]
    context.warn_of_missing(times, reference, reference.line)
    rows = np.argsort(times, kind="stable")[: np.count_nonzero(~np.isnan(times))][-_RECENT - 1 :]
    if not len(rows):
        raise NoData
    if len(repeats := rows[1:][np.diff(times[rows]) == 0]):
        problem = f"several rows have {quoted(column.texts()[repeats[-1]])} in {quoted(reference)}"
        step = f"aggregate: {{groupBy: [{reference}], sum: [{settings.y[0]}]}}"
        raise BlockError(f"{problem}; make them one with a step such as `{step}`", reference.line)
    rows = rows[-_RECENT:]
    return x.take(rows), times[rows], rows


def _numbered(context: ChartContext, names: list[str]) -> list[int]:
    """The rows' positions. They are reversed if the names count down and no step has sorted them."""
    places = list(range(len(names)))
    return places[::-1] if count_down(names) and not context.table.is_sorted else places


def _period(context: ChartContext, x: Channel, column: Column) -> str:
    """Names the latest row, and the one that it is compared with."""
    if not isinstance(x, Quantity):
        labels = x.texts()
    elif isinstance(x.format, NumberFormat) and not x.is_year:
        labels = [f"{x.name} {label}" for label in replace(x.format, is_bare=True).cells(x.values)]
    else:
        labels = x.format.cells(x.values)
        if column.last_dates and _holds(column, x.values[-1], column.last_dates[-1]):
            ends = np.array(column.last_dates)
            day = DateFormat.of(ends, context.locale).cells(ends)[-1]
            labels[-1] = fill(context.words.period_so_far, period=labels[-1], date=day)
    return (
        fill(context.words.compared_with, latest=labels[-1], previous=labels[-2]) if labels[1:] else labels[0]
    )


def _holds(periods: Column, start: float, date: float) -> bool:
    """Whether the date lies in the period with this start."""
    frequency = FREQUENCIES[periods.period or "day"]
    return len({pd.Timestamp(each, unit="ms").to_period(frequency) for each in (start, date)}) == 1


def _headline(
    context: ChartContext, settings: Settings, reference: Text, style: ValueColumn, rows: RowIndices
) -> _Headline:
    is_alone, scale = len(settings.y) == 1, settings.scales.y
    label = style.label if style.label is not None or not is_alone else scale.label
    y = columns.measure(
        context, [reference], replace(scale, label=label, format=style.format or scale.format)
    )
    y = y.take(rows)
    is_labelled = label or (y.is_titled and not (is_alone and context.block.title))
    number = y.format.cells(y.values[-1:])[0] or _MISSING
    return _Headline(y, y.name if is_labelled else "", number, change_of(context, y, style.good))


def _html(
    context: ChartContext,
    headlines: list[_Headline],
    period: str,
    times: Floats,
    readouts: tuple[Readout, ...],
) -> str:
    tiles = []
    for each in headlines:
        tile = f'<p class="glass-subheading">{escape(each.label)}</p>' if each.label else ""
        tile += f'<div class="glass-fit"><p class="glass-value">{escape(each.number)}</p></div>'
        if change := each.change:
            arrow = f'<span aria-hidden="true">{change.arrow}</span> ' if change.arrow else ""
            tile += f'<p class="glass-change glass-{change.verdict}">{arrow}{escape(change.text)}</p>'
        line = sparkline.as_html(context, times, each.y.values, readouts[0]) if each.has_line else ""
        tiles.append(f"<div>{tile}{line}</div>")
    # The stylesheet fits the widest number to its tile. Themes' fonts may be wider than the one measured.
    ems = 1.3 * widest([each.number for each in headlines]) / SIZE
    note = f'<p class="glass-note">{escape(period)}</p>' if period else ""
    return f'<div class="glass-headlines" style="--glass-ems:{ems:.1f}">{"".join(tiles)}</div>{note}'


def _markdown(headlines: list[_Headline], period: str) -> str:
    lines = [
        f"**{markdown_text(each.number)}** {markdown_text(each.label)}".rstrip()
        + (f" ({markdown_text(f'{each.change.arrow} {each.change.text}')})" if each.change else "")
        for each in headlines
    ]
    numbers = "\n".join(f"- {line}" for line in lines) if lines[1:] else lines[0]
    return f"{numbers}\n\n{markdown_text(period)}" if period else numbers


def _picture(context: ChartContext, headlines: list[_Headline], period: str, times: Floats) -> Canvas:
    canvas = Canvas(context)
    per_row = min(len(headlines), max(canvas.width // sparkline.WIDTH, 1))
    room = canvas.width / per_row
    size = min(52, round(0.9 * room * SIZE / BOLD / widest([each.number for each in headlines])))
    has_changes, has_lines = any(each.change for each in headlines), any(each.has_line for each in headlines)
    to_number = 18 if any(each.label for each in headlines) else 0
    to_change = to_number + size * 1.2
    to_line = to_change + (20 if has_changes else 0)
    height = to_line + (sparkline.HEIGHT if has_lines else 0) + 10
    ink, muted = context.theme.light.paints["series"][0].ink, context.color("muted")
    for place, each in enumerate(headlines):
        left, top = EDGE + place % per_row * room, canvas.top + place // per_row * height
        canvas.labels += [Label(wrap(each.label, room - 10, 1), left, top + 9, muted)] if each.label else []
        middle = top + to_number + size * 0.6
        canvas.labels.append(Label([each.number], left, middle, ink, role="title", size=size, weight=700))
        if each.change:
            canvas.labels.append(Label([each.change.text], left, top + to_change + 9, context.color("text")))
        if each.has_line:
            box = Box(
                left, top + to_line, left + min(room - 16, sparkline.WIDTH), top + to_line + sparkline.HEIGHT
            )
            canvas.frames.append(sparkline.frame(context, box, times, each.y.values))
    canvas.height = round(canvas.top + math.ceil(len(headlines) / per_row) * height)
    if period:
        canvas.labels.append(Label(wrap(period, canvas.width, 1), EDGE, canvas.height + 8, muted))
        canvas.height += 20
    return canvas
