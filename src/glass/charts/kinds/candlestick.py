"""A candle for each period: a body from open to close, and a wick from low to high."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Layered
from glass.charts.channels import Points, Quantity, Readout, columns
from glass.charts.channels.gathering import facets
from glass.charts.channels.points import groups
from glass.charts.channels.ranges import directions, refuse_reversed
from glass.charts.channels.roles import step_of
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.interval import Whisker, spanning
from glass.charts.marks.span import Span
from glass.errors import BlockError, quoted
from glass.table.lookup import UnknownColumn

_PRICES = ("open", "high", "low", "close")


@dataclass(frozen=True, kw_only=True)
class Settings(Layered):
    x: Text
    open: Annotated[Text | None, "The column of opening prices; `open` by default"] = None
    high: Annotated[Text | None, "The column of highest prices; `high` by default"] = None
    low: Annotated[Text | None, "The column of lowest prices; `low` by default"] = None
    close: Annotated[Text | None, "The column of closing prices; `close` by default"] = None


def make(context: ChartContext, settings: Settings) -> Chart:
    references = [_reference(context, settings, key) for key in _PRICES]
    price = columns.measure(context, references, settings.scales.y).positive(context)
    price.outside(context, "cut short at its edge")
    opening, high, low, close = (
        price.with_values(values).named(context.table.name(reference))
        for values, reference in zip(np.split(price.values, 4), references, strict=True)
    )
    refuse_reversed(context, low, high, references[2])
    body = np.array([opening.values, close.values])
    problem = (
        f"of {quoted(opening.name)} or {quoted(close.name)} beyond the row's low or high; check the columns"
    )
    context.warn_of((body < low.values) | (body > high.values), problem, references[3].line)

    x = columns.channel(context, settings.x, settings.scales.x)
    is_missing = np.isnan(opening.values + high.values + low.values + close.values)
    context.warn_of(is_missing, f"of {quoted(x.name)} without all four prices, so not drawn", settings.x.line)
    if isinstance(x, Quantity):
        context.warn_of_missing(x.values, x.name, settings.x.line)
    x, color = x.showable(context), directions(context, settings, close.values - opening.values)
    is_drawn = ~is_missing & ~np.isnan(x.values)
    rows = np.flatnonzero(is_drawn)
    periods = Points(x, price.with_values(close.values), color, facets(context, settings)).where(is_drawn)
    context.limit_marks(len(periods))
    _refuse_repeats(periods, settings.x)
    periods = replace(periods, step=step_of(periods.x))
    opening, high, low, close = (each.take(rows) for each in (opening, high, low, close))
    readout = Readout([periods.facet, periods.x], [close, opening, high, low])
    bodies = Span(points=spanning(periods, opening.values, close.values), readout=readout, thickest=28)
    wicks = Whisker(points=spanning(periods, low.values, high.values), readout=readout, width=1)
    return Chart(context.words.candlestick_chart, [bodies, wicks])


def _reference(context: ChartContext, settings: Settings, key: str) -> Text:
    reference: Text = getattr(settings, key) or Text.at(key, context.block.line_of("type"))
    try:
        context.table.name(reference)
    except UnknownColumn as error:
        if getattr(settings, key):
            raise
        raise BlockError(
            f"{error.message}; name the column of {key} prices with `{key}`", error.line
        ) from None
    return reference


def _refuse_repeats(periods: Points[Quantity], reference: Text) -> None:
    if len(repeats := groups(periods.facet.values, periods.x.values)[0].repeats()):
        example = f"{quoted(reference)} {quoted(periods.x.take(repeats[:1]).texts()[0])}"
        hint = "tell them apart with `facet`, or `aggregate` them with `first`, `max`, `min` and `last`"
        raise BlockError(f"several rows have {example}; {hint}", reference.line)
