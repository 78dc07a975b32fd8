"""Parquet, whose columns come with their types."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types
from pyarrow.parquet import ParquetFile

from glass.block.steps import Period
from glass.errors import BlockError
from glass.sources.formats import wide
from glass.sources.formats.header import column_names
from glass.sources.options import SourceOptions
from glass.table import Origin
from glass.table.arrays import MOMENT, TEXT, unnested
from glass.table.cells import read_date
from glass.table.cells.numbers import LARGEST_EXACT
from glass.table.raw import Positions, RawColumn, RawTable, SourceColumn, UnreadColumn

# glass has no period for a week that starts on another day or a fiscal year. Those become their first day.
_PERIODS: dict[str, Period] = {
    "h": "hour", "H": "hour", "D": "day", "W-SUN": "week", "M": "month",
    "Q-DEC": "quarter", "Y-DEC": "year", "A-DEC": "year",
}  # fmt: skip
_LONG = 20_000


def read_parquet(content: bytes, source: str, options: SourceOptions) -> RawTable:
    with _reading(source):
        file = ParquetFile(pa.BufferReader(content), coerce_int96_timestamp_unit="ms")
        # A few kilobytes of Parquet can hold billions of rows.
        options.limits.enforce("rows", file.metadata.num_rows, f"{source} has {{}} rows")
        if _is_wide(file):
            return _unread_table(file, source, len(content))
        table = file.read()
        table.validate(full=True)
        return read_arrow(table, source)


@contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        yield
    except pa.ArrowException, OSError, ValueError, LookupError, TypeError:
        raise BlockError(f"{source} cannot be read as Parquet; save it again") from None


def _is_wide(file: ParquetFile) -> bool:
    """Whether it is worth reading a column at a time, and has no index, periods, order or nested fields."""
    schema = file.schema_arrow
    if len(schema) <= wide.NARROW or file.metadata.num_rows < _LONG:
        return False
    described = schema.pandas_metadata or {}
    has_index = any(type(level) is not dict or level["name"] for level in described.get("index_columns", []))
    has_periods = any("period[" in str(column.get("numpy_type")) for column in described.get("columns", []))
    is_flat = len(set(schema.names)) == len(schema) and not any(map(types.is_nested, schema.types))
    return is_flat and not (has_index or has_periods or any(map(_is_ordered, schema.types)))


def _unread_table(file: ParquetFile, source: str, size: int) -> RawTable:
    """Only the first column is read at once."""
    length, saved_names, lock = file.metadata.num_rows, file.schema_arrow.names, Lock()
    group_sizes = [file.metadata.row_group(at).num_rows for at in range(file.num_row_groups)]

    def read_rows(name: str, rows: Positions) -> RawColumn:
        groups, positions = wide.pieces_holding(rows, group_sizes)
        with lock, _reading(source):
            cells = file.read_row_groups(groups, [name])[name]
            cells.validate(full=True)
            return _cells(cells if len(positions) == len(cells) else cells.take(positions))

    weight = size // len(saved_names)
    unread = [UnreadColumn(length, partial(read_rows, name), lambda: None, weight) for name in saved_names]
    columns: list[SourceColumn] = [unread[0].read(), *unread[1:]]
    origin = Origin.numbered(source, length)
    return RawTable(dict(zip(column_names(saved_names), columns, strict=True)), origin)


def read_arrow(table: pa.Table, source: str) -> RawTable:
    """The table's cells, with the index and the periods that pandas describes in its metadata."""
    described = table.schema.pandas_metadata or {}
    table, periods = _with_periods(table, described.get("columns", []))
    table = _with_index_first(table, described.get("index_columns", []))
    table = unnested(table)
    columns = dict(zip(column_names(table.column_names), map(_cells, table.columns), strict=True))
    levels = tuple(
        (name, tuple(cells.unify_dictionaries().chunk(0).dictionary.cast(TEXT).to_pylist()))
        for name, cells in zip(columns, table.columns, strict=True)
        if _is_ordered(cells.type) and cells.num_chunks
    )
    return RawTable(columns, Origin.numbered(source, len(table)), periods=periods, levels=levels)


def _is_ordered(kind: pa.DataType) -> bool:
    return bool(types.is_dictionary(kind) and kind.ordered and kind.value_type in (TEXT, pa.string()))


def _with_periods(table: pa.Table, described: list[Any]) -> tuple[pa.Table, tuple[tuple[str, Period], ...]]:
    """pandas saves a period as its number since 1970. It becomes its first moment."""
    periods = []
    for column in described:
        name, found = column.get("field_name"), re.fullmatch(r"period\[(.+)\]", str(column.get("numpy_type")))
        if found and name in table.column_names:
            cells = table[name].combine_chunks()
            ordinals = getattr(cells, "storage", cells).fill_null(np.iinfo(np.int64).min).to_numpy()
            starts = pd.PeriodIndex.from_ordinals(ordinals, freq=found[1]).start_time
            table = table.set_column(table.column_names.index(name), name, pa.array(starts))
            if found[1] in _PERIODS:
                periods.append((_index_name(name), _PERIODS[found[1]]))
    return table, tuple(periods)


def _index_name(saved: str) -> str:
    """What pandas calls an index without a name, once it is a column."""
    level = re.fullmatch(r"__index_level_(\d+)__", saved)
    return saved if not level else "index" if level[1] == "0" else f"level_{level[1]}"


def _with_index_first(table: pa.Table, levels: list[Any]) -> pa.Table:
    """A pandas index gives the first columns, unless it has no name and only numbers the rows."""
    for level in reversed(levels):
        if isinstance(level, dict):
            # pandas saves evenly spaced whole numbers as their range alone.
            steps = range(level["start"], level["stop"], level["step"])
            if (
                level["name"] is not None
                and len(steps) == len(table)
                and level["name"] not in table.column_names
            ):
                table = table.add_column(0, str(level["name"]), pa.array(np.array(steps, np.int64)))
        elif level in table.column_names:
            cells, table = table[level], table.drop_columns(level)
            if _index_name(level) == level or not types.is_integer(cells.type):
                table = table.add_column(0, _index_name(level), cells)
    return table


def _cells(cells: pa.ChunkedArray) -> RawColumn:
    if types.is_dictionary(cells.type):
        cells = cells.cast(cells.type.value_type)
    if types.is_integer(cells.type) or types.is_decimal(cells.type) or types.is_floating(cells.type):
        typed = _numbers(cells)
    elif types.is_timestamp(cells.type) and cells.type.tz:
        return _times_in_zone(cells)
    elif types.is_timestamp(cells.type) or types.is_date(cells.type):
        typed = cells.cast(MOMENT, safe=False)
    elif types.is_boolean(cells.type):
        typed = cells
    elif types.is_duration(cells.type):
        typed = pa.chunked_array([pa.array(cells.to_numpy() / np.timedelta64(1, "s"), from_pandas=True)])
    elif types.is_string(cells.type) or cells.type in (TEXT, pa.string_view()):
        typed = cells.cast(TEXT)
        # The writer chose text, so it is not read as numbers. But programs often save their dates as text.
        if _starts_with_date(typed):
            return RawColumn(typed)
    else:
        return RawColumn.of(cells.to_pylist())
    return RawColumn.empty(len(cells), typed)


def _starts_with_date(texts: pa.ChunkedArray) -> bool:
    first = pc.index(texts.is_valid(), True).as_py()
    return first >= 0 and read_date(texts[first].as_py()) is not None


def _times_in_zone(cells: pa.ChunkedArray) -> RawColumn:
    instants = cells.cast(pa.timestamp("ms", cells.type.tz), safe=False)
    clock = pc.local_timestamp(instants)
    minutes = pc.divide(pc.subtract(clock.cast(pa.int64()), instants.cast(pa.int64())), 60_000)
    return RawColumn.empty(len(cells), clock)._replace(offsets=minutes.cast(pa.float32()))


def _numbers(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Floats, or text for whole numbers with more digits than a float holds."""
    # Converted through text, a decimal or a float32 of 0.1 becomes exactly the float 0.1.
    is_direct = types.is_integer(cells.type) or cells.type in (pa.float16(), pa.float64())
    numbers = (cells if is_direct else cells.cast(TEXT)).cast(pa.float64(), safe=False)
    is_whole = types.is_integer(cells.type) or (types.is_decimal(cells.type) and cells.type.scale == 0)
    if is_whole and (pc.max(pc.abs(numbers)).as_py() or 0) > LARGEST_EXACT:
        return cells.cast(TEXT)
    return pc.if_else(pc.is_finite(numbers), numbers, None)
