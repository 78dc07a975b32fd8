"""Dates as the periods that cells stand for, so that a gap in time keeps its length."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext
from glass.expressions.dates import DAY
from glass.formats import DateFormat, are_whole, as_dates, end_months

_MONTHS = {"year": 12, "quarter": 3, "month": 1}
_FEW, _MOST = 31, 4000
_COUNTS = {"hour": 60, "day": 1, "week": 7, "month": 1, "quarter": 3, "year": 1}
"""The length of each period in numpy's unit for it: minutes, days, months or years."""
MILLISECONDS = {"ms": 1, "s": 1000, "m": 60_000, "D": DAY, "M": 30.44 * DAY, "Y": 365.25 * DAY}


def periods_or_categories(
    context: ChartContext, reference: Text, scale: Scale
) -> tuple[Channel, Channel | None, float]:
    """For dates with gaps, or many: where each period starts, where it ends, and its usual length."""
    may_be_dates = _may_be_dates(context, reference, scale)
    x = columns.channel(context, reference, scale, may_name=True) if may_be_dates else None
    if isinstance(x, Quantity) and x.is_date and not np.isnan(x.values).any():
        period = context.table.column(reference).period
        if not (period or scale.domain):
            x = _with_ends_as_periods(x)
        style = x.format
        assert isinstance(style, DateFormat)
        unit = f"datetime64[{style.unit}]"
        counts = as_dates(x.values).astype(unit).astype(np.int64)
        distinct = np.unique(counts)
        step = _COUNTS[period] if period else max(int(np.gcd.reduce(np.diff(distinct))), 1)
        slots = np.ptp(distinct) // step + 1
        if (slots > len(distinct) or slots > _FEW or scale.domain) and slots <= _MOST:
            ends = x.with_values((counts + step).astype(unit).astype("datetime64[ms]").astype(float))
            return x.showable(context), ends, step * MILLISECONDS[style.unit]
    names = columns.categories(context, reference, scale)
    return _spaced(context, reference, names).showable(context), None, 0


def _with_ends_as_periods(x: Quantity) -> Quantity:
    """Dates that end months, quarters or years, as those. Otherwise each cell would be one day wide."""
    if not end_months(np.unique(x.values)):
        return x
    assert isinstance(x.format, DateFormat)
    months = as_dates(x.values).astype("datetime64[M]").astype(int)
    period, length = next((name, each) for name, each in _MONTHS.items() if not ((months + 1) % each).any())
    starts = (months + 1 - length).astype("datetime64[M]").astype("datetime64[ms]").astype(float)
    return replace(x, values=starts, format=replace(x.format, period=period))


def _may_be_dates(context: ChartContext, reference: Text, scale: Scale) -> bool:
    is_listed = scale.domain is not None and len(scale.domain) != 2
    is_number = context.table.column(reference).kind == "number"
    return not is_number and columns.family(scale) in (None, "dates") and not is_listed


def _spaced(context: ChartContext, reference: Text, x: Categories) -> Categories:
    """Among years, weeks and the like, absent numbers leave gaps, unless the axis would be mostly gaps."""
    column = context.table.names(reference)
    if column.kind != "number" or x.scale.domain or x.scale.type or len(x.labels) < 3:
        return x
    values = column.floats()
    distinct = np.unique(values)
    is_run = not np.isnan(distinct).any() and are_whole(distinct) and np.diff(distinct).min() == 1
    if not is_run or np.ptp(distinct) >= 3 * len(distinct):
        return x
    return replace(x, values=values - distinct[0], places=distinct - distinct[0])
