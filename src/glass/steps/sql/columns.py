"""A table's columns as DuckDB's, and a result's as ours."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glass.expressions.columns import column_of, floats_of
from glass.expressions.dates import DAY
from glass.steps.kinds import is_blank
from glass.steps.sql.statement import Statement
from glass.table import Column, Kind, Table
from glass.table.cells.numbers import LARGEST_EXACT

_NUMBERS = ("tinyint", "smallint", "integer", "hugeint", "float", "double", "decimal", "bignum")


def to_arrow(table: Table, statement: Statement) -> pa.Table:
    def column(name: str) -> Column:
        if name.lower() in statement.ordered and table.means_numbers(name):
            return table.numbers(name)
        return table.column(name) if name.lower() in statement.columns else table.columns[name]

    return pa.table({name: _narrowed(column(name)) for name in table.columns})


def _narrowed(column: Column) -> pa.ChunkedArray:
    """Whole numbers are integers and whole days are dates, so that `'Q' || quarter` is not `Q1.0`."""
    cells = column.to_arrow()
    if column.kind not in ("number", "date") or is_blank(column):
        return cells
    floats = floats_of(column)
    if column.kind == "date":
        return cells.cast(pa.timestamp("us") if (floats % DAY > 0).any() else pa.date32())
    is_whole = not ((floats != np.floor(floats)) & ~np.isnan(floats) | (np.abs(floats) > LARGEST_EXACT)).any()
    return cells.cast(pa.int64()) if is_whole else cells


def conversion(position: int, sql_type: str) -> tuple[Kind, str]:
    """A result column's kind, and the SQL that gives it as floats, integers or text."""
    if sql_type in ("bigint", "ubigint"):
        return "number", f"#{position}"
    if sql_type.removeprefix("u") in _NUMBERS or sql_type in ("boolean", "null", '"null"'):
        return "boolean" if sql_type == "boolean" else "number", f"#{position}::DOUBLE"
    if sql_type.startswith(("date", "timestamp")):
        return "date", f"epoch_ms(TRY_CAST(#{position} AS TIMESTAMP))::DOUBLE"
    return "text", f"#{position}::VARCHAR"


def from_arrow(cells: pa.ChunkedArray, kind: Kind) -> Column:
    if pa.types.is_integer(cells.type):
        # More digits than a number holds exactly make a code.
        largest = pc.max(pc.abs(cells.cast(pa.float64(), safe=False))).as_py() or 0
        kind = "text" if largest > LARGEST_EXACT else kind
    if kind == "text":
        return Column.from_arrow(cells.cast(pa.large_string()))
    return column_of(cells.cast(pa.float64()).to_numpy(), kind)


def with_history(name: str, column: Column, table: Table, statement: Statement) -> Column:
    """A column that the query only passed along keeps what was known about it."""
    source = table.columns.get(name)
    if source is None or source.kind != column.kind or name.lower() in statement.aliases:
        return column
    return source.with_cells(column.cells)
