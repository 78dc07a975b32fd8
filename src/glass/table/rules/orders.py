"""Whether the day, the month or the year comes first in `01/02/03`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from glass.table.cells.conventions import Order
from glass.table.cells.dates import Dates


def shown_order(readings: dict[Order, Dates]) -> Order | None:
    """The order that some cell needs, if no cell needs the other."""
    not_dmy, not_mdy = readings["dmy"].invalid_rows, readings["mdy"].invalid_rows
    if len(not_dmy) == len(not_mdy):
        return None
    fewer, more = sorted((not_dmy, not_mdy), key=len)
    if len(fewer) and not np.isin(fewer, more).all():
        return None
    return "dmy" if fewer is not_dmy else "mdy"


def agreed_order(orders: Iterable[Order | None]) -> Order | None:
    shown = {order for order in orders if order}
    return shown.pop() if len(shown) == 1 else None


def monthly_order(readings: dict[Order, Dates]) -> Order | None:
    """The order that gives more than a year of first days. The other gives only early January."""
    orders: tuple[Order, ...] = ("dmy", "mdy")
    days = {order: _days(readings[order]) for order in orders}
    return next((order for order in orders if len(days[order]) > 12 and _are_monthly(days[order])), None)


def is_year_first_likelier(readings: dict[Order, Dates]) -> bool:
    """Whether only year-first fits, or it alone gives months' ends or starts, or much closer days."""
    year_first = readings.get("ymd")
    if year_first is None or len(year_first.invalid_rows):
        return False
    days = _days(year_first)
    others = [_days(dates) for dates in (readings["dmy"], readings["mdy"]) if not len(dates.invalid_rows)]
    if any(_are_monthly(each) or (_are_in_order(each) and not _are_in_order(days)) for each in others):
        return False
    return (len(days) > 1 and _are_monthly(days)) or all(2 * _span(days) < _span(each) for each in others)


def _span(days: NDArray[np.datetime64]) -> int:
    return int(np.ptp(days.astype(np.int64)))


def _days(dates: Dates) -> NDArray[np.datetime64]:
    """The different days, in the rows' order. A thousand rows show enough."""
    values = dates.values[~np.isnat(dates.values)]
    days = values[:: len(values) // 1000 + 1].astype("datetime64[D]")
    return days.take(np.sort(np.unique(days, return_index=True)[1]))


def _are_in_order(days: NDArray[np.datetime64]) -> bool:
    return bool((days[1:] > days[:-1]).all() or (days[1:] < days[:-1]).all())


def _are_monthly(days: NDArray[np.datetime64]) -> bool:
    """Whether all are first days of a month, or all are last days."""
    return any((each == each.astype("datetime64[M]")).all() for each in (days, days + np.timedelta64(1, "D")))
