"""Converts a table's columns for DuckDB, and its results back."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of
from glass.expressions.dates import DAY
from glass.sources.databases.duck_statement import Statement
from glass.steps.groups import Groups
from glass.steps.kinds import is_blank
from glass.table import Column, ColumnKind, Table
from glass.table.cells.numbers import LARGEST_EXACT
from glass.table.look_alikes import with_one_spelling
from glass.table.meaning import meant
from glass.table.units import MIXED, as_stored

_NUMBERS = ("tinyint", "smallint", "integer", "hugeint", "float", "double", "decimal", "bignum")


def as_used(table: Table, statement: Statement) -> dict[str, Column]:
    """Each column as the query needs it: as names if it is grouped by, as numbers or dates if ordered."""

    def column(name: str) -> Column:
        if name.lower() in statement.subtracted:
            _refuse_several_offsets(table, name, statement)
        if name.lower() in statement.grouped and name.lower() not in statement.ordered:
            return table.group_keys(name)
        if name.lower() not in statement.ordered:
            return table.column(name) if name.lower() in statement.columns else table[name]
        typed = meant(table, name)
        if typed.unit == MIXED and statement.columns == {name.lower()}:
            Groups.of([], len(table)).currencies(typed, name)
        return with_one_spelling(typed) if name.lower() in statement.grouped else typed.counted_once()

    return {name: column(name) for name in table.info}


def to_arrow(columns: dict[str, Column]) -> pa.Table:
    return pa.table({name: _narrowed(column) for name, column in columns.items()})


def _refuse_several_offsets(table: Table, name: str, statement: Statement) -> None:
    """SQL is given each time as it was written, so it would subtract across zones wrongly."""
    times = [table[each] for each in table.info if each.lower() in statement.subtracted]
    offsets = [each.offset_minutes() for each in times if each.offsets is not None]
    if offsets and pd.Series(np.concatenate(offsets)).nunique() > 1:
        hint = "add `timezone: UTC` under `data`, or subtract in a `derive` step"
        raise BlockError(f"the times in {quoted(name)} are subtracted, but their offsets differ; {hint}")


def _narrowed(column: Column) -> pa.ChunkedArray:
    """Whole numbers are integers and whole days are dates, so that `'Q' || quarter` is not `Q1.0`."""
    cells = column.to_arrow()
    if column.kind not in ("number", "date") or is_blank(column):
        return cells
    floats = column.floats()
    if column.kind == "date":
        return cells.cast(pa.timestamp("us") if (floats % DAY > 0).any() else pa.date32())
    is_whole = not ((floats != np.floor(floats)) & ~np.isnan(floats) | (np.abs(floats) > LARGEST_EXACT)).any()
    return cells.cast(pa.int64()) if is_whole else cells


def conversion(position: int, sql_type: str) -> tuple[ColumnKind, str]:
    """A result column's kind, and the SQL that gives it as floats, integers or text."""
    if sql_type in ("bigint", "ubigint"):
        return "number", f"#{position}"
    if sql_type.removeprefix("u") in _NUMBERS or sql_type in ("boolean", "null", '"null"'):
        return "boolean" if sql_type == "boolean" else "number", f"#{position}::DOUBLE"
    if sql_type.startswith(("date", "timestamp")):
        return "date", f"epoch_ms(TRY_CAST(#{position} AS TIMESTAMP))::DOUBLE"
    return "text", f"#{position}::VARCHAR"


def from_arrow(cells: pa.ChunkedArray, kind: ColumnKind) -> Column:
    if pa.types.is_integer(cells.type):
        # More digits than a number holds exactly make a code.
        largest = pc.max(pc.abs(cells.cast(pa.float64(), safe=False))).as_py() or 0
        kind = "text" if largest > LARGEST_EXACT else kind
    if kind == "text":
        return Column.from_arrow(cells.cast(pa.large_string()))
    return column_of(cells.cast(pa.float64()).to_numpy(), kind)


def with_history(name: str, column: Column, given: dict[str, Column], statement: Statement) -> Column:
    """A column that the query only passed along keeps what was known about it."""
    source = given.get(name)
    if source is not None and source.kind == column.kind and name.lower() not in statement.aliases:
        column = as_stored(source.with_cells(column.cells))
    return replace(
        column,
        is_sort_key=column.is_sort_key or statement.has_order_by,
        is_grouped_exactly=column.is_grouped_exactly or statement.has_group_by,
    )
