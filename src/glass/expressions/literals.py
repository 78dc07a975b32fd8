"""Reads a text in quotes as the column beside it would read a cell."""

import re
from typing import NamedTuple

from glass.errors import BlockError, quoted
from glass.expressions.dates import time_in
from glass.expressions.values import Value, convert_to_number
from glass.table import Column
from glass.table.cells.affixes import is_measure_symbol
from glass.table.cells.numbers import affix_in, read_number
from glass.table.names import as_days_of_periods
from glass.table.periods import length_of, period_name, period_named
from glass.table.units import is_duration, read_amount

_ROUND_THOUSANDS = re.compile(r"(\d+)([KkMB])")
_NUMERIC_DATE = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{2,4}")


class Sides(NamedTuple):
    column: Column
    literal: Value


def read_beside(column: Column, unit: str | None, text: str, is_ordering: bool) -> Sides:
    """For a comparison. `unit` is None unless the column holds amounts, perhaps as text such as `70 kg`."""
    if is_ordering and unit is None and (period_named(text) or time_in(text) is not None):
        column = as_days_of_periods(column)
    if column.kind == "date":
        return Sides(column, _as_time(text))
    if unit is None or is_duration(unit) or not (is_ordering or column.kind == "number"):
        return Sides(column, text)
    # In a column, `5K` may be a name. Beside amounts it is none.
    written = f"{found[1]}.0{found[2]}" if (found := _ROUND_THOUSANDS.fullmatch(text)) else text
    amount = read_amount(written, unit)
    if amount is None and read_number(text) is not None and is_measure_symbol(affix_in(text)) and unit:
        raise BlockError(f"{quoted(text)} is not in the unit of the column, {quoted(unit)}; convert it")
    return Sides(column, text if amount is None or convert_to_number(text) is not None else amount)


def _as_time(text: str) -> str:
    """A period by its ISO name."""
    if period := period_named(text):
        return period_name(period.start_time, length_of(period)) or text
    if _NUMERIC_DATE.fullmatch(text) and time_in(text) is None:
        raise BlockError(f"{quoted(text)} has no one meaning as a date; write it like '2026-03-01'")
    return text
