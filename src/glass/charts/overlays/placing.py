"""Fits the places of rules, stripes and notes to the bars and facets of the chart beneath."""

from dataclasses import replace
from typing import Any

import numpy as np

from glass.charts.channels import Categories, Points, Quantity
from glass.expressions.dates import DAY
from glass.formats import date_unit

_PERIOD_DAYS = (*range(28, 32), *range(89, 93), 365, 366)


def on_bars(lead: Points[Any], points: Points[Any], may_shift: bool) -> Points[Any]:
    """A range of x covers the whole of the bars that it holds.

    If it `may_shift`, a day stands on its month's bar.
    """
    if not (lead.step and points.x.name and isinstance(lead.x, Quantity)):
        return points
    bars = np.unique(lead.x.values)
    # The bar of a month, quarter or year is centred on its first day, so its other days move back.
    shift = lead.step / 2 if may_shift and _has_whole_periods(lead) else 0
    if not points.x2:
        times = points.x.values
        return replace(points, x=points.x.with_values(np.where(np.isin(times, bars), times, times - shift)))
    starts, ends = np.sort([points.x.values, points.x2.values], axis=0)
    first, after = np.searchsorted(bars, starts), np.searchsorted(bars, ends, "right")
    holds_bars, last = first < after, bars[(after - 1).clip(0)]
    first = bars[first.clip(max=len(bars) - 1)]
    x = np.where(holds_bars & (first - starts < lead.step), first - lead.step / 2, starts)
    x2 = np.where(holds_bars & (ends - last < lead.step), last + lead.step / 2, ends)
    x, x2 = (np.where(holds_bars, each, each - shift) for each in (x, x2))
    return replace(points, x=points.x.with_values(x), x2=points.x2.with_values(x2))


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

    If it `is_single`, it goes in one facet: the one with the nearest point at its category.
    """
    if not lead.facet.name or points.facet.name or len(points) > 1:
        return points
    is_there = np.ones(len(lead), bool)
    if (
        isinstance(lead.x, Categories)
        and points.x.name
        and not points.x2
        and (is_single or not lead.x.scale.shared)
    ):
        is_there = lead.x.values == points.x.values[0]
    facets = lead.facet.values[is_there]
    if is_single and points.y.name and not lead.y.scale.shared:
        facets = facets[np.argsort(np.abs(lead.y.values[is_there] - points.y.values[0]))]
    chosen = facets[:1] if is_single else np.unique(facets)
    if len(chosen) in (0, len(lead.facet.labels)):
        return points
    return replace(points.take(np.zeros(len(chosen), np.intp)), facet=lead.facet.with_values(chosen))
