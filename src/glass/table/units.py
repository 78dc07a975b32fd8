"""What a column's unit stands for: `%`, a currency, the form of a duration, or a measure like `kg`."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glass.table.arrays import distinct_texts
from glass.table.cells.affixes import MIXED, is_measure_symbol, shared_unit, singular
from glass.table.cells.currencies import currency_key, has_symbol, is_code, is_local_sign, usual_sign
from glass.table.cells.durations import duration_text, is_duration, read_duration, seconds_in
from glass.table.cells.numbers import affix_in, read_number
from glass.table.column import Column

__all__ = [
    "MIXED",
    "as_stored",
    "currencies_of",
    "duration_texts",
    "in_currencies",
    "is_currency",
    "is_duration",
    "read_amount",
    "with_units",
]


def is_currency(unit: str) -> bool:
    """Whether a unit is one currency. `MIXED` is not."""
    if unit in ("", "%", MIXED) or is_duration(unit) or is_measure_symbol(unit):
        return False
    return has_symbol(unit) or is_code(unit) or is_local_sign(unit)


def duration_texts(seconds: Iterable[float], unit: str) -> list[str | None]:
    """Lengths of time in the form that `unit` names. NaN gives None."""
    return [None if math.isnan(each) else duration_text(each, unit) for each in seconds]


def read_amount(text: str, unit: str) -> float | None:
    """A value from a block, such as a filter's limit, as a number of a column with this unit.

    None if it is no number, or has another measure than the column.
    """
    if duration := read_duration(text):
        if not is_duration(unit):
            return None
        seconds, form = duration
        if form.has_hours or not unit.startswith("h"):
            return seconds
        # Beside 09:30:00, 09:00 is nine hours. 45:00 could be either.
        return seconds * 60 if seconds < 24 * 60 else None
    own = affix_in(text)
    if is_duration(unit) and (count := read_number(text)):
        # Beside 7:30, a bare 7 could be hours, minutes or seconds, and so could 7:30 itself.
        return count * seconds_in(own) if seconds_in(own) and "h:" in unit else None
    is_fitting = own in ("", "%") or singular(own) == singular(unit) or is_currency(own)
    return read_number(text) if is_fitting else None


def as_stored(column: Column) -> Column:
    """Lengths of time as the text that a table keeps them in. Any other column is as it is."""
    if column.kind != "number" or not is_duration(column.unit):
        return column
    codes, seconds = column.cells.factorize()
    texts = Column.of(duration_texts(seconds.to_numpy().tolist(), column.unit), "text")
    return replace(texts.take(codes, allow_fill=True), is_guessed=True)


def with_units(numbers: Column, units: pa.ChunkedArray) -> Column:
    """With the unit that the cells share, as if each had been written with its own."""
    shown, places = distinct_texts(units)
    # A bare 0 is as good as $0.
    is_counted = (np.abs(numbers.floats()) > 0) | (np.asarray(units.is_valid()) & ~numbers.cells.isna())
    unit = shared_unit({shown[place] for place in np.unique(places[is_counted])})
    if unit != MIXED:
        return replace(numbers, unit=unit)
    currencies = [currency_key(each) if is_currency(each) else None for each in shown]
    return in_currencies(numbers, Column.of(currencies, "text").take(places.astype(np.intp)))


def currencies_of(column: Column) -> Column:
    """Each cell's currency, as text: its code, or else its sign. Missing where the cell shows none."""
    if column.unit != MIXED:
        currency = currency_key(column.unit) if is_currency(column.unit) else None
        return Column.of([currency], "text").take(np.zeros(len(column.cells), np.intp))
    # Without their digits, a long column has few different cells.
    shapes = pc.replace_substring_regex(column.as_spelt().to_arrow(), "[0-9]", "1")
    texts, places = distinct_texts(shapes)
    currencies = [currency_key(sign) if sign not in ("", "%") else None for sign in map(affix_in, texts)]
    return Column.of(currencies, "text").take(np.where(column.cells.isna(), -1, places), allow_fill=True)


def in_currencies(amounts: Column, currencies: Column) -> Column:
    """Gives each amount its currency, as `currencies_of` names them."""
    codes = currencies.values.where(~amounts.cells.isna())
    distinct = codes.dropna().unique()
    if len(distinct) < 2:
        return replace(amounts, unit=usual_sign(distinct[0]) if len(distinct) else "", spelling=None)
    signs = codes.map({code: f"{usual_sign(code)} " for code in distinct}).fillna("").astype(codes.dtype)
    spelt = Column((signs + amounts.texts()).array)
    return replace(amounts, unit=MIXED).with_spelling(spelt.to_arrow())
