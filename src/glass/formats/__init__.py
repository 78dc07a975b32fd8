"""Numbers and dates as a reader sees them, in charts, tables and sentences.

Babel knows how each locale spells them, and glass chooses the precision.
"""

from dataclasses import replace

from glass.formats.dates import DateFormat, as_dates, date_unit, end_months
from glass.formats.numbers import NumberFormat, are_whole, are_years, is_year_name
from glass.table import Column

__all__ = [
    "DateFormat",
    "NumberFormat",
    "ValueFormat",
    "are_whole",
    "are_years",
    "as_dates",
    "date_unit",
    "end_months",
    "format_of",
    "is_year_name",
]

ValueFormat = NumberFormat | DateFormat


def format_of(
    column: Column, locale: str, *, name: str = "", is_measure: bool = False, pattern: str | None = None
) -> ValueFormat:
    """For a column of numbers or dates. Its `name`, and whether it is an amount, tell years from numbers."""
    values = column.floats()
    if column.kind == "date":
        return replace(DateFormat.of(values, locale, column.period), pattern=pattern)
    is_bare = not column.unit and are_years(name, values, is_measure)
    return NumberFormat(locale, column.unit, is_bare, pattern, is_computed=not column.is_written)
