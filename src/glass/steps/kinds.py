"""Making columns agree in kind, so that they can be matched or stacked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from glass.expressions.columns import column_of
from glass.expressions.dates import time_in
from glass.table import Column, Kind
from glass.table.cells import read_number

_TRUTHS = {"true": 1.0, "yes": 1.0, "1": 1.0, "false": 0.0, "no": 0.0, "0": 0.0}


def is_blank(column: Column) -> bool:
    """A column with no filled cell has no kind of its own to insist on."""
    return bool(column.cells.isna().all())


def read_cell(text: str, kind: Kind, decimal: str = ".") -> float | None:
    """The number, milliseconds or truth that `text` spells, if it does."""
    if kind == "number":
        return read_number(text, decimal)
    return time_in(text) if kind == "date" else _TRUTHS.get(text.lower())


def read_as(kind: Kind, texts: Column) -> Column:
    """A column of text as another kind. Cells that spell no such thing are missing."""
    codes, distinct = texts.cells.factorize()
    read = np.array([read_cell(text, kind, texts.decimal) for text in distinct.tolist()], dtype=np.float64)
    return column_of(read, kind).take(codes, allow_fill=True)


def stacked(columns: Sequence[Column]) -> Column:
    """One column under another. If their kinds differ, it is text."""
    filled = [column for column in columns if not is_blank(column)] or columns[:1]
    model = next((column for column in filled if column.kind == "text"), filled[0])
    if any(column.kind != model.kind for column in filled):
        model = replace(model.with_cells(model.as_text().cells), is_guessed=True)
    values = pd.concat([_like(model, column).values for column in columns], ignore_index=True)
    unit = model.unit if all(column.unit == model.unit for column in filled) else ""
    doubt = next((column.doubt for column in filled if column.doubt), "")
    return replace(model.with_cells(values.array), unit=unit, doubt=doubt)


def _like(model: Column, column: Column) -> Column:
    if column.kind == model.kind:
        return column
    if model.kind != "text":
        return model.take(np.full(len(column.cells), -1), allow_fill=True)
    if column.kind == "number" and model.decimal == ",":
        return Column(column.texts().str.replace(".", ",").array)
    return column.as_text()
