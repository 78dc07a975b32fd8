"""A table's columns as vectors, and back."""

from collections.abc import Iterable
from dataclasses import replace
from types import NoneType

import numpy as np
import pandas as pd

from glass.expressions import dates
from glass.expressions.scope import EvaluationScope
from glass.expressions.texts import byte_size
from glass.expressions.values import (
    CellText,
    DateText,
    NumericText,
    Value,
    convert_to_number,
    from_utf16,
    to_text,
    to_utf16,
)
from glass.expressions.vectors import Coded, Dense, RowIndices, Vector, for_all, numbers
from glass.table import Column, ColumnKind, Table
from glass.table.arrays import Floats
from glass.table.cells import is_missing
from glass.table.cells.numbers import read_numbers


def to_vector(table: Table, name: str) -> Vector:
    column = table.column(name)
    if column.kind == "text":
        codes, distinct = column.cells.factorize()
        texts = map(to_utf16, distinct.tolist())
        values: Iterable[Value] = texts
        if column.was_number or table.means_numbers(name):
            values = _numeric_texts(column, codes, list(texts))
        elif column.decimal != ".":
            values = (CellText.of(text, column.decimal) for text in texts)
        return Coded.with_gaps(codes, list(values))
    offsets = None if column.offsets is None else column.offset_minutes() * dates.MINUTE
    labels = column.labels().values.dropna().to_dict() if column.has_labels() else {}
    return Dense(column.floats(), column.kind, offsets=offsets, labels=labels)


def _numeric_texts(column: Column, codes: RowIndices, texts: list[str]) -> list[Value]:
    read = read_numbers(column.to_arrow(), column.decimal)
    # The last place takes the missing cells, whose code is -1.
    by_code = np.empty(len(texts) + 1)
    by_code[codes] = read.values
    return [
        None if is_missing(text) else NumericText.read_as(text, column.decimal, number, read.unit)
        for text, number in zip(texts, by_code[:-1].tolist(), strict=True)
    ]


def column_of(floats: Floats, kind: ColumnKind, unit: str = "") -> Column:
    """Undoes `Column.floats`."""
    if kind == "date":
        return Column.of(dates.writable(floats).astype("datetime64[ms]"), kind)
    if kind == "boolean":
        return Column.of(pd.arrays.BooleanArray(floats > 0, np.isnan(floats)), kind)
    # Adding zero turns -0 into 0.
    return Column.of(numbers(floats + 0.0).values, kind, unit)


def to_column(vector: Vector, scope: EvaluationScope) -> Column:
    vector = _of_one_type(vector) if isinstance(vector, Coded) else vector
    if isinstance(vector, Coded):
        scope.check_column_size(vector.codes, list(map(byte_size, vector.values)))
        texts = [None if value is None else from_utf16(to_text(value)) for value in vector.values]
        column = Column.of(texts, "text").repeated(for_all(vector.codes, scope.count))
        if not vector.types & {CellText, NumericText}:
            return column
        # Text that comes unchanged from a column keeps that column's decimal mark.
        cell = next(value for value in vector.values if isinstance(value, CellText))
        return replace(column, decimal=cell.decimal, is_guessed=isinstance(cell, NumericText))
    column = column_of(for_all(vector.values, scope.count), "date" if vector.type == "Date" else vector.type)
    if vector.offsets is None:
        return column
    return column.with_offsets(for_all(vector.offsets, scope.count) / dates.MINUTE)


def _of_one_type(vector: Coded) -> Vector:
    """Branches may mix types, but a column has one: numbers or dates if every value can be, else text."""
    types = vector.types - {NoneType}
    if types <= {float, bool, NumericText}:
        read: list[Value] = list(map(convert_to_number, vector.values))
        if read.count(None) == vector.values.count(None):
            return Coded(vector.codes, read).simplified()
    if DateText in types and (times := dates.as_dates(vector)) is not None:
        return replace(times, type="date")
    return vector
