"""A result, batch by batch, as untyped rows."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any

import pyarrow as pa

from glass.errors import BlockError, unknown
from glass.sources.databases.limiter import BATCH_ROWS, QueryLimiter
from glass.sources.formats.header import column_names
from glass.sources.formats.parquet import read_arrow
from glass.table import Origin
from glass.table.arrays import MOMENT
from glass.table.raw import RawColumn, RawTable, stack

SOURCE = "the query's result"


def gathered(batches: Iterable[pa.RecordBatch], schema: pa.Schema, limiter: QueryLimiter) -> pa.Table:
    kept = []
    for batch in batches:
        limiter.count(len(batch), batch.columns)
        kept.append(batch)
    return pa.Table.from_batches(kept, schema)


def read_rows(
    names: Sequence[str],
    fetch: Callable[[int], Sequence[Sequence[Any]]],
    limiter: QueryLimiter,
    is_loose: bool,
) -> RawTable:
    """A table from a driver's Python values.

    `is_loose` is for SQLite, whose values are only numbers, text and bytes. Its text is typed as a CSV's is.
    """
    names, parts = column_names(list(names)), []
    to_column = RawColumn.of if is_loose else _cells
    while rows := fetch(BATCH_ROWS):
        if set(map(len, rows)) != {len(names)}:
            raise BlockError("the rows differ in their columns; name the columns in a `query`, rather than *")
        # `zip(*rows)` would make an iterator for each row, and so many objects set off full collections.
        values = list(chain.from_iterable(rows))
        columns = [to_column(values[index :: len(names)]) for index in range(len(names))]
        limiter.count(len(rows), [cells.texts for cells in columns])
        parts.append(RawTable(dict(zip(names, columns, strict=True)), _origin(len(rows))))
    raw = stack(parts or [RawTable({name: RawColumn.empty(0) for name in names}, _origin(0))])
    stacked = raw.read_columns()
    texts = {
        name: cells.texts
        for name, cells in stacked.items()
        if not is_loose and cells.typed is None and cells.texts.null_count < len(cells.texts)
    }
    known = read_arrow(pa.table(texts), SOURCE).columns if texts else {}
    return RawTable({**stacked, **known}, _origin(len(raw.origin.rows)))


def pick_table(wanted: str, tables: Sequence[str]) -> str:
    """The wanted table among a database file's tables. SQLite and DuckDB both ignore letter case."""
    if not tables:
        raise BlockError("the database has no tables")
    if not wanted:
        if len(tables) == 1:
            return tables[0]
        listed = ", ".join(tables[:30]) + (", …" if len(tables) > 30 else "")
        raise BlockError(f"the database has several tables ({listed}); add `table` or `query` under `data`")
    for table in tables:
        if table.lower() == wanted.lower():
            return table
    raise BlockError(unknown("table", wanted, tables))


def quoted_name(name: str, mark: str = '"') -> str:
    return mark + name.replace(mark, mark * 2) + mark


def _origin(length: int) -> Origin:
    return Origin.numbered(SOURCE, length)


def _cells(values: Sequence[Any]) -> RawColumn:
    types = set(map(type, values)) - {type(None)}
    if types <= {int, float, str}:
        return RawColumn.of(values)
    if types == {bool}:
        return RawColumn.empty(len(values), pa.chunked_array([pa.array(values, pa.bool_())]))
    if all(issubclass(each, datetime) for each in types):
        return _times(values)
    if types == {date}:
        return RawColumn.empty(len(values), _moments(pa.array(values, pa.date32())))
    return RawColumn.of([_plain(value) for value in values])


def _times(values: Sequence[datetime | None]) -> RawColumn:
    """Each time keeps the clock time and the offset that the server gave it."""
    clocks = pa.array([value and value.replace(tzinfo=None) for value in values], pa.timestamp("us"))
    offsets = [None if value is None else value.utcoffset() for value in values]
    cells = RawColumn.empty(len(values), _moments(clocks))
    if all(offset is None for offset in offsets):
        return cells
    minutes = [None if offset is None else offset // timedelta(minutes=1) for offset in offsets]
    return cells._replace(offsets=pa.chunked_array([pa.array(minutes, pa.float32())]))


def _moments(cells: pa.Array) -> pa.ChunkedArray:
    return pa.chunked_array([cells.cast(MOMENT, safe=False)])


def _plain(value: Any) -> Any:
    """The value as JSON would hold it. An interval becomes its seconds, as in Parquet."""
    match value:
        case Decimal():
            return int(value) if value.as_tuple().exponent == 0 else float(value)
        case timedelta():
            return value.total_seconds()
        case memoryview() | bytearray():
            return bytes(value)
        case list():
            return [_plain(item) for item in value]
    return value
