"""Parquet, with whole numbers as integers and days as dates."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from glass.table import Column
from glass.table.cells.numbers import LARGEST_EXACT


def write(columns: dict[str, Column]) -> bytes:
    table = pa.table({name: narrowed(column) for name, column in columns.items()})
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, store_schema=False)
    written: bytes = sink.getvalue().to_pybytes()
    return written


def narrowed(column: Column) -> pa.Array:
    # Parquet's page breaks follow Arrow's chunks, and the file's bytes must not depend on those.
    cells = column.in_utc().to_arrow().combine_chunks()
    if zone := column.zone():
        return cells.cast(pa.timestamp("ms", zone))
    if column.kind == "number":
        numbers = column.values.dropna().to_numpy()
        if ((numbers == np.trunc(numbers)) & (np.abs(numbers) <= LARGEST_EXACT)).all():
            return cells.cast(pa.int64())
    if column.kind == "date" and not column.has_times():
        return cells.cast(pa.date32())
    return cells
