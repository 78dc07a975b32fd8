"""Rows as a reader expects to find them in a file."""

from dataclasses import replace

import numpy as np

from glass.formats.codes import with_codes_as_text
from glass.formats.precision import denoised
from glass.table import Column, Table

_SHORTEST_NOISE = 14


def listed(table: Table) -> dict[str, Column]:
    return {name: with_codes_as_text(name, table.column(name).as_listed()) for name in table.info}


def readable(table: Table) -> Table:
    """For a download, numbers lose their float noise, and names such as `TOP 10` keep their spelling."""
    numbers = [name for name, column in table.columns.items() if column.kind == "number"]
    return table.assign({name: _readable(table, name) for name in numbers})


def _readable(table: Table, name: str) -> Column:
    column, names = table.column(name), table.names(name)
    if names.kind == "text" and not names.is_guessed:
        return column.as_spelt()
    values = column.floats().copy()
    is_long = column.texts().str.len().to_numpy() >= _SHORTEST_NOISE
    if not is_long.any():
        return column
    distinct, places = np.unique(values[is_long], return_inverse=True)
    # Whether a tiny number is only rounding error depends on the column's largest number.
    clean = denoised([*distinct.tolist(), float(np.nanmax(np.abs(values)))])
    values[is_long] = np.array(clean, np.float64)[places]
    return replace(column, cells=Column.of(values, "number").cells)
