"""Fits the places of added marks to the stacks, bars and facets of the chart beneath."""

from dataclasses import replace
from typing import Any

import numpy as np

from glass.charts.channels import Categories, Points, Quantity
from glass.charts.context import Floats
from glass.charts.marks.interval import spanning
from glass.charts.marks.mark import Mark
from glass.expressions.dates import DAY
from glass.formats import date_unit

_BAR_SHARE = 0.75
"""About how much of its room a bar fills."""
_PERIOD_DAYS = (*range(28, 32), *range(89, 93), 365, 366)


def raised(lead: Mark, ranges: Points[Any]) -> Points[Any]:
    """In a stack, a range that holds its own segment's value rises with it. Any other may be the total's."""
    if not (ranges.y2 and (bases := lead.bases()).any()):
        return ranges
    amounts = lead.points.y2.values - bases if lead.points.y2 else lead.points.y.values
    segments = dict(zip(lead.identities(), zip(bases, amounts, strict=True), strict=True))
    bases, values = np.transpose([segments.get(place, (0, 0)) for place in ranges.places()])
    starts, ends = ranges.y.values, ranges.y2.values
    rises = np.where((values - starts) * (values - ends) <= 0, bases, 0)
    return spanning(ranges, starts + rises, ends + rises)


def on_bars(lead: Points[Any], marks: list[Mark]) -> list[Mark]:
    """The annotations among the marks move along x to suit bars.

    The bar of a month, quarter or year is centred on its first day, so the other days move back onto it.
    That is not done beside a series with days of its own, which are at their true places.
    """
    if not (lead.step and isinstance(lead.x, Quantity)):
        return marks
    bars = np.unique(lead.x.values)
    off_bars = [
        mark for mark in marks if mark.points.x.name and not np.isin(mark.points.x.values, bars).all()
    ]
    has_periods = _has_whole_periods(lead) and all(mark.is_annotation for mark in off_bars)
    has_days = has_periods and any(not mark.points.x2 for mark in off_bars)

    def moved(mark: Mark) -> Mark:
        x, x2 = mark.points.x, mark.points.x2
        if x2:
            starts, ends = np.sort([x.values, x2.values], axis=0)
            starts, ends = (_over_periods if has_periods else _over_bars)(bars, lead.step, starts, ends)
            x, x2 = x.with_values(starts), x2.with_values(ends)
        elif has_days and (mark in off_bars or not mark.points.y.name):  # A note may point at a bar's value.
            x = x.with_values(_within_bars(bars, lead.step, x.values))
        return replace(mark, points=replace(mark.points, x=x, x2=x2))

    return [moved(mark) if mark.is_annotation and mark.points.x.name else mark for mark in marks]


def _over_bars(bars: Floats, step: float, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """A range covers the whole of the bars that it holds."""
    first, after = np.searchsorted(bars, starts), np.searchsorted(bars, ends, "right")
    holds_bars, last = first < after, bars[(after - 1).clip(0)]
    earliest = bars[first.clip(max=len(bars) - 1)]
    return (
        np.where(holds_bars & (earliest - starts < step), earliest - step / 2, starts),
        np.where(holds_bars & (ends - last < step), last + step / 2, ends),
    )


def _over_periods(bars: Floats, step: float, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """An end that is a bar's own date means the whole of that period."""
    return starts - step / 2, np.where(np.isin(ends, bars), ends + step / 2, ends + DAY - step / 2)


def _within_bars(bars: Floats, step: float, times: Floats) -> Floats:
    """`step` is the shortest period, so the last days of a longer one lie a little beyond it."""
    own = bars[(np.searchsorted(bars, times, "right") - 1).clip(0)]
    share = (times - own) / step
    within = own + (share.clip(max=1) - 0.5) * step * _BAR_SHARE
    return np.where((share >= 0) & (share < 1.1), within, times - step / 2)


def _has_whole_periods(bars: Points[Any]) -> bool:
    x = bars.x
    return (
        isinstance(x, Quantity)
        and x.is_date
        and date_unit(x.values) in "YM"
        and bars.step / DAY in _PERIOD_DAYS
    )


def in_own_facets(lead: Points[Any], points: Points[Any], is_single: bool) -> Points[Any]:
    """One place that names no facet is kept out of those whose own scales it would stretch.

    If it `is_single`, it goes in one facet: the one with the nearest point at its x.
    """
    if not lead.facet.name or points.facet.name or len(points) > 1:
        return points
    is_there = np.ones(len(lead), bool)
    has_own_categories = isinstance(lead.x, Categories) and not lead.x.scale.shared
    if points.x.name and not points.x2 and (is_single or has_own_categories):
        distances = np.abs(lead.x.values - points.x.values[0])
        is_there = distances == distances.min()
    facets = lead.facet.values[is_there]
    if is_single and points.y.name:
        facets = facets[np.argsort(np.abs(lead.y.values[is_there] - points.y.values[0]))]
    chosen = facets[:1] if is_single else np.unique(facets)
    if len(chosen) in (0, len(lead.facet.labels)):
        return points
    return replace(points.take(np.zeros(len(chosen), np.intp)), facet=lead.facet.with_values(chosen))
