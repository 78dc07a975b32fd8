"""Numbers that are names, such as the version `3.10` or the part `12E3`, and the names of periods."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pandas as pd

from glass.block.steps import Period
from glass.table.column import Column
from glass.table.periods import FREQUENCIES, period_name, period_named

_CODE = re.compile(r"\d+E\d+")
_NAME = re.compile(r"\d+(\.\d+|E\d+)?")
_CLOSING_ZERO = re.compile(r"\d+\.\d*[1-9]0+")
_AMOUNT_NAME = re.compile(
    r"(?i)(?<![a-z])(price|cost|amount|fee|fare|rate|rating|score|size|weight|dose)s?\s*(\(.*\))?$"
)
_CURRENCY_WORDS = frozenset(
    ["ALL", "AMD", "BOB", "COP", "CUP", "GEL", "MAD", "MOP", "PEN", "PHP", "RM", "SOS", "TOP", "TRY"]
)
"""Currency codes that may be part of a name before a number: `PHP 8.1`, `TOP 10`, `RM 101`."""


def as_names(column: Column) -> Column:
    """Text where reading the cells as numbers would lose their spelling. Otherwise the column as it is."""
    if column.kind != "number" or column.spelling is None:
        return column
    if column.unit in _CURRENCY_WORDS and all(text[:1].isalpha() for text in _distinct_spellings(column)):
        return _spelt(column)
    # Most columns of amounts show it in their first rows.
    if any(map(_is_amount, _distinct_spellings(column.take(np.arange(min(len(column.cells), 1000)))))):
        return column
    texts = _distinct_spellings(column)
    are_codes = any(map(_CODE.fullmatch, texts))
    are_versions = column.decimal == "." and any(map(_CLOSING_ZERO.fullmatch, texts))
    if any(map(_is_amount, texts)) or not (are_codes or are_versions):
        return column
    if are_codes:
        return _spelt(column)
    # If all have equally many decimals they may be prices, so they stay usable as numbers.
    return replace(_spelt(column), is_guessed=len({len(text.partition(".")[2]) for text in texts}) == 1)


def as_keys(name: str, column: Column) -> Column:
    """Like `as_names`, but only a column's name tells that the prices `1.5` and `1.50` are one."""
    names = as_names(column)
    is_uneven = names is not column and not (names.is_guessed or column.unit)
    return column if is_uneven and _AMOUNT_NAME.search(name) else names


def as_period_names(dates: Column, period: Period | None) -> Column:
    """The name of each date's week, month, quarter or year, such as `2026-Q1`. Otherwise its ISO text."""
    if period in (None, "hour", "day"):
        return dates.as_text()
    codes, distinct = dates.cells.factorize()
    return Column.of([period_name(each, period) for each in distinct], "text").repeated(codes)


def as_days_of_periods(column: Column) -> Column:
    """Undoes `as_period_names`, for periods in any spelling. Any other column is as it is."""
    if column.kind != "text" or column.levels:
        return column
    codes, distinct = column.cells.factorize()
    periods = list(takewhile(bool, map(period_named, distinct)))
    if not periods or len(periods) < len(distinct):
        return column
    days = np.array([_day_in(period) for period in periods if period], "datetime64[ms]")
    return Column.of(days, "date").take(codes, allow_fill=True)


def _day_in(period: pd.Period) -> pd.Timestamp:
    """Its first day, but for a week its Thursday, which tells the year that it belongs to."""
    return period.start_time + pd.Timedelta(days=3 if period.freqstr == FREQUENCIES["week"] else 0)


def _spelt(column: Column) -> Column:
    return Column(column.as_spelt().values.str.strip().where(~column.cells.isna()).array, was_number=True)


def _distinct_spellings(column: Column) -> list[str]:
    return [text.strip() for text in column.as_spelt().values[~column.cells.isna()].unique().tolist()]


def _is_amount(text: str) -> bool:
    """Whether the cell is surely an amount and not a name, as 9.00, -3 and $5 are."""
    return not _NAME.fullmatch(text) or text.endswith(".00")
