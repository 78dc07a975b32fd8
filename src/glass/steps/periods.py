"""Grouping dates by hour, day, week, month, quarter or year."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from glass.block.section import Text
from glass.block.steps import Period
from glass.errors import BlockError, quoted
from glass.limits import Limits
from glass.steps.groups import Groups
from glass.steps.kinds import as_dates
from glass.table import Column, Table
from glass.table.periods import FREQUENCIES

_SHORTEST_FIRST = list(FREQUENCIES)


def starts(table: Table, reference: Text, period: Period) -> Column:
    """The start of each date's period, in the time zone that the date was written in."""
    dates = as_dates(table, reference, f"is grouped by {period}")
    if dates.period and _SHORTEST_FIRST.index(dates.period) > _SHORTEST_FIRST.index(period):
        problem = f"column {quoted(reference)} holds whole {dates.period}s, so it has no {period}s"
        raise BlockError(f"{problem}; group it by {dates.period} or a longer period", reference.line)
    codes, distinct = dates.cells.factorize()
    periods = pd.DatetimeIndex(distinct).to_period(FREQUENCIES[period])
    has_parts = periods.has_duplicates and not dates.period
    last_dates = _last_dates(pd.DatetimeIndex(distinct), period) if has_parts else ()
    return replace(_starts_of(periods, period), last_dates=last_dates).take(codes, allow_fill=True)


def _last_dates(distinct: pd.DatetimeIndex, period: Period) -> tuple[float, ...]:
    """Empty unless more of the last period is missing than any gap between the days explains."""
    days = np.unique(distinct.to_numpy("datetime64[D]"))
    if len(days) < 2 or period in ("hour", "day"):
        return ()
    end = pd.Period(pd.Timestamp(days[-1]), FREQUENCIES[period]).asfreq("D", "end").ordinal
    is_cut_short = end - days[-1].astype(int) >= np.diff(days).max().astype(int)
    return tuple(days[-2:].astype("datetime64[ms]").astype(float).tolist()) if is_cut_short else ()


def with_empty_periods(
    table: Table, by_period: list[str], fills: Mapping[str, float | None], limits: Limits
) -> Table:
    """Each series gets a row for every period from the first to the last. `fills` has the new cells."""
    if len(by_period) != 1:
        raise BlockError("`fill` needs one period in `groupBy`, such as `groupBy: [{day: month}]`")
    [name] = by_period
    period, is_dated = table.info[name].period, ~np.asarray(table[name].cells.isna())
    assert period
    if not is_dated.any():
        return table
    ordinals = pd.DatetimeIndex(table[name].cells).to_period(FREQUENCIES[period]).astype(np.int64).to_numpy()
    first, last = ordinals[is_dated].min(), ordinals[is_dated].max()
    others = [each for each in table.info if each != name and each not in fills]
    series = Groups.of((table[each] for each in others), len(table))
    limits.enforce("rows", (last - first + 1) * series.total, "it would give {} rows")

    wanted = pd.MultiIndex.from_product([range(first, last + 1), range(series.total)])
    present = pd.MultiIndex.from_arrays([ordinals[is_dated], series.codes[is_dated]])
    found = pd.Series(np.flatnonzero(is_dated), present).reindex(wanted, fill_value=-1)
    # Rows with no date belong to no period, and stay.
    undated = np.flatnonzero(~is_dated)
    rows = np.append(found.to_numpy(), undated)
    series_rows = np.append(series.first_rows()[wanted.get_level_values(1)], undated)
    periods = pd.PeriodIndex.from_ordinals(np.arange(first, last + 1), freq=FREQUENCIES[period])
    places = np.append(wanted.get_level_values(0) - first, np.full(len(undated), -1))

    columns = {each: table[each].take(series_rows) for each in others}
    every = replace(_starts_of(periods, period), last_dates=table.info[name].last_dates)
    columns[name] = every.take(places, allow_fill=True)
    for each, fill in fills.items():
        column = columns[each] = table[each].take(rows, allow_fill=True)
        if fill is not None and column.kind == "number":
            columns[each] = replace(column, cells=column.values.mask(rows < 0, fill).array)
    return Table.of({each: columns[each] for each in table.info})


def _starts_of(periods: pd.PeriodIndex, period: Period) -> Column:
    return replace(Column.of(periods.to_timestamp().as_unit("ms"), "date"), period=period)
