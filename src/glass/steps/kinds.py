"""Making columns agree in kind, so that they can be matched or stacked."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.extensions import ExtensionArray

from glass.block.steps import Period
from glass.booleans import SHORT_FORMS
from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of
from glass.expressions.dates import as_day, time_in, times_in
from glass.table import Column, ColumnKind, Table
from glass.table.arrays import TEXT
from glass.table.cells import is_missing, read_number
from glass.table.cells.serials import serial_hint
from glass.table.lookup import line_of
from glass.table.meaning import meant
from glass.table.names import as_days_of_periods
from glass.table.periods import length_of, period_named
from glass.table.units import MIXED, currencies_of, in_currencies, is_currency


def is_blank(column: Column) -> bool:
    """Whether no cell is filled. Such a column can take any kind."""
    return bool(column.cells.isna().all())


def read_cell(text: str, kind: ColumnKind, decimal: str = ".") -> float | None:
    """`text` as a number, a date in milliseconds, or a boolean as 0 or 1. None if it is not one."""
    if kind == "number":
        return read_number(text, decimal)
    if kind == "date":
        return time_in(text)
    boolean = SHORT_FORMS.get(text.lower())
    return None if boolean is None else float(boolean)


def read_as(kind: ColumnKind, texts: Column) -> Column:
    """A column of text as another kind. Cells that spell no such thing are missing."""
    if kind == "date":
        codes, distinct = texts.cells.factorize()
        return column_of(times_in(distinct.tolist()).values, kind).take(codes, allow_fill=True)
    return _read_each(texts, kind, lambda text: read_cell(text, kind, texts.decimal))


def _read_each(texts: Column, kind: ColumnKind, read: Callable[[str], float | None]) -> Column:
    codes, distinct = texts.cells.factorize()
    values = np.array(list(map(read, distinct.tolist())), np.float64)
    return column_of(values, kind).take(codes, allow_fill=True)


def as_periods(texts: Column, period: Period) -> Column:
    """Like `read_as` for dates, where the name of such a period, as in `Mar 2026`, stands for its start."""

    def start(text: str) -> float | None:
        named = period_named(text)
        if named is None:
            return time_in(text)
        return time_in(str(named.start_time.date())) if length_of(named) == period else None

    return _read_each(texts, "date", start)


def as_booleans(column: Column) -> Column | None:
    """A column of yes and no as booleans."""
    booleans = read_as("boolean", column) if column.kind == "text" else None
    return booleans if booleans and booleans.values.count() == column.values.count() else None


def as_dates(table: Table, reference: str, use: str) -> Column:
    """A column that has to be dates. Text such as `2026-03` will do. `use` says why, for a message."""
    column, line = meant(table, reference), line_of(reference)
    if column.kind == "date":
        return column
    if column.kind != "text" and not is_blank(column):
        first = column.texts().dropna().iloc[0]
        hint = serial_hint(first) or "if they spell dates, say how with `dateFormat` under `data`"
        raise BlockError(f"column {quoted(reference)} {use}, but holds {column.kind}s; {hint}", line)
    codes, distinct = column.cells.factorize()
    texts: list[str] = distinct.tolist()
    times = times_in(list(map(as_day, texts))).values
    if np.isnan(times).any() and (days := as_days_of_periods(column)) is not column:
        first_period = period_named(distinct[0])
        return replace(days, period=length_of(first_period) if first_period else None)
    for code in np.flatnonzero(np.isnan(times)).tolist():
        if not is_missing(text := texts[code]):
            cell = f"{quoted(text)} in {table.place(int(np.argmax(codes == code)))}"
            hint = "mend the cell, filter its row out first, or give its spelling with `dateFormat`"
            raise BlockError(f"column {quoted(reference)} {use}, but has {cell}; {hint}", line)
    return column_of(times, "date").take(codes, allow_fill=True)


def concatenated(columns: Sequence[Column]) -> Column:
    """One column under another. If their kinds differ, it is text."""
    filled = [column for column in columns if not is_blank(column)] or columns[:1]
    model = next((column for column in filled if column.kind == "text"), filled[0])
    if any(column.kind != model.kind for column in filled):
        model = replace(model.with_cells(model.as_text().cells), is_guessed=True)
    columns = [_like(model, column.counted_once()) for column in columns]
    units = {column.unit for column in filled}
    whole = replace(
        model.with_cells(_joined(columns)),
        unit=model.unit if len(units) == 1 else "",
        ambiguity=next((column.ambiguity for column in filled if column.ambiguity), ""),
        period=model.period if all(column.period == model.period for column in filled) else None,
        is_written=all(column.is_written for column in filled),
        is_sort_key=False,
    )
    if any(column.offsets is not None for column in columns):
        whole = whole.with_offsets(np.concatenate([column.offset_minutes() for column in columns]))
    if whole.kind == "number" and (MIXED in units or (len(units) > 1 and sum(map(is_currency, units)) > 1)):
        return in_currencies(whole, Column(_joined([currencies_of(column) for column in columns])))
    if whole.kind != "text" and any(column.spelling is not None for column in columns):
        chunks = [chunk for column in columns for chunk in column.spellings().chunks]
        whole = whole.with_spelling(pa.chunked_array(chunks, TEXT))
    return whole


def _joined(columns: Sequence[Column]) -> ExtensionArray:
    cells: ExtensionArray = pd.concat([column.values for column in columns], ignore_index=True).array
    return cells


def _like(model: Column, column: Column) -> Column:
    if column.kind == model.kind:
        return column
    if model.kind != "text":
        return model.take(np.full(len(column.cells), -1), allow_fill=True)
    if column.unit and column.spelling is not None:
        return column.as_spelt()
    if column.kind == "number" and model.decimal == ",":
        return Column(column.texts().str.replace(".", ",").array)
    return column.as_text()
