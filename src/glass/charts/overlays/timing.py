"""Lines up marks along x with bars that stand for whole periods, or for plain values."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from glass.charts.channels import Categories, Channel, Points, Quantity
from glass.charts.channels.quantity import ISO_DATE
from glass.charts.context import Floats
from glass.charts.marks.mark import Mark
from glass.expressions.dates import DAY
from glass.formats import as_dates, date_unit
from glass.table.periods import period_named

_BAR_SHARE = 0.75
"""About how much of its room a bar fills."""
_MONTHS_BY_DAYS = dict.fromkeys(range(28, 32), 1) | dict.fromkeys(range(89, 93), 3) | {365: 12, 366: 12}
_A_MONDAY = 4 * DAY
"""Weeks that are dated by another day may end on it as well as start."""


class _Periods(NamedTuple):
    """Periods of `length` of numpy's `unit`, one of which starts at `origin` of those units."""

    unit: str
    length: int
    origin: int

    @classmethod
    def of(cls, bars: Points[Any]) -> _Periods | None:
        if not (bars.step and isinstance(bars.x, Quantity) and bars.x.is_date) or bars.x2:
            return None
        starts = bars.x.values
        if date_unit(starts) in "YM" and (months := _MONTHS_BY_DAYS.get(int(bars.step // DAY))):
            periods = cls("M", months, int(as_dates(starts[:1]).astype("datetime64[M]").astype(int)[0]))
        elif bars.step in (DAY / 24, DAY, 7 * DAY):
            periods = cls("ms", int(bars.step), int(_A_MONDAY))
        else:
            return None
        return periods if periods.start_at(starts) else None

    def around(self, times: Floats) -> tuple[Floats, Floats]:
        """The start and the length of each time's period."""
        unit = f"datetime64[{self.unit}]"
        counts = as_dates(times).astype(unit).astype(np.int64)
        firsts = counts - (counts - self.origin) % self.length
        starts, ends = (
            each.astype(unit).astype("datetime64[ms]").astype(float)
            for each in (firsts, firsts + self.length)
        )
        return starts, ends - starts

    def start_at(self, times: Floats) -> bool:
        return bool((self.around(times)[0] == times).all())

    def rest_of(self, ends: Floats) -> Floats:
        """An end that starts a period means the whole of that period, and any other day the whole day."""
        starts, lengths = self.around(ends)
        return np.where(ends == starts, lengths, np.where(ends % DAY == 0, DAY, 0))

    def centered(self, times: Floats, share: float = 1) -> Floats:
        """Where times lie if each period is centred on its start, and drawn in this share of its room."""
        starts, lengths = self.around(times)
        return starts + (times - starts - lengths / 2) * share


def on_bars(marks: list[Mark]) -> list[Mark]:
    """The bar of a period is centred on its start, so annotations at other times move back onto it.

    Beside a series with finer times, the bars move to the middle of their periods instead.
    """
    lead, placed = marks[0].points, [mark for mark in marks if mark.points.x.name]
    periods = next(filter(None, (_Periods.of(mark.points) for mark in placed)), None)
    finer = [mark for mark in placed if periods and not periods.start_at(mark.points.x.values)]
    if periods and not all(mark.is_annotation for mark in finer):
        # An annotation on a period's first day stays on the middle of that period's bar.
        coarse = [mark for mark in placed if mark not in finer and (lead.step or not mark.is_annotation)]
        return [_at_middles(mark, periods) if mark in coarse else mark for mark in marks]
    if not (lead.step and isinstance(lead.x, Quantity)):
        return marks
    has_finer_places = any(not mark.points.x2 for mark in finer)

    def moved(mark: Mark) -> Mark:
        x, x2 = mark.points.x, mark.points.x2
        if x2:
            starts, ends = np.sort([x.values, x2.values], axis=0)
            if periods:
                starts, ends = periods.centered(starts), periods.centered(ends) + periods.rest_of(ends)
            else:
                starts, ends = _over_bars(lead, starts, ends)
            x, x2 = x.with_values(starts), x2.with_values(ends)
        # A note may point at a bar's value.
        elif periods and has_finer_places and (mark in finer or not mark.points.y.name):
            x = x.with_values(periods.centered(x.values, _BAR_SHARE))
        return replace(mark, points=replace(mark.points, x=x, x2=x2))

    return [moved(mark) if mark.is_annotation and mark in placed else mark for mark in marks]


def _at_middles(mark: Mark, periods: _Periods) -> Mark:
    def middles(starts: Channel) -> Quantity:
        assert isinstance(starts, Quantity)
        return replace(starts, values=starts.values + periods.around(starts.values)[1] / 2, is_centered=True)

    x, x2 = mark.points.x, mark.points.x2
    if x2 and mark.is_annotation:
        x2 = x2.with_values(x2.values + periods.rest_of(x2.values))
    else:
        x, x2 = middles(x), x2 and middles(x2)
    return replace(mark, points=replace(mark.points, x=x, x2=x2))


def _over_bars(lead: Points[Any], starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """A range covers the whole of the bars that it holds."""
    bars, step = np.unique(lead.x.values), lead.step
    first, after = np.searchsorted(bars, starts), np.searchsorted(bars, ends, "right")
    holds_bars, last = first < after, bars[(after - 1).clip(0)]
    earliest = bars[first.clip(max=len(bars) - 1)]
    return (
        np.where(holds_bars & (earliest - starts < step), earliest - step / 2, starts),
        np.where(holds_bars & (ends - last < step), last + step / 2, ends),
    )


def in_named_periods(axis: Categories, dates: list[str]) -> Floats:
    """The place of the category, such as `2026-Q1`, that holds each ISO date. NaN where there is none."""
    are_months = all(key.endswith("-01") and len(key) == 10 for key in axis.keys)
    periods = [period_named(key[:7] if are_months else key) for key in axis.keys]
    spans = [
        (f"{period.start_time:%F}", f"{period.end_time:%F}", place)
        for period, place in zip(periods, axis.places.tolist(), strict=True)
        if period
    ]
    days = (date[:10] if len(date) >= 10 and ISO_DATE.fullmatch(date) else "" for date in dates)
    return np.array(
        [next((place for low, high, place in spans if low <= day <= high), np.nan) for day in days]
    )
