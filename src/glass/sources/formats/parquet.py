"""Parquet, whose columns come with their types."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types
from pyarrow.parquet import ParquetFile

from glass.errors import BlockError
from glass.sources.formats.header import column_names
from glass.sources.options import Options
from glass.table import Origin
from glass.table.arrays import MOMENT, TEXT
from glass.table.cells import read_date
from glass.table.cells.numbers import LARGEST_EXACT
from glass.table.raw import Cells, RawTable


def read_parquet(content: bytes, source: str, options: Options) -> RawTable:
    try:
        file = ParquetFile(pa.BufferReader(content), coerce_int96_timestamp_unit="ms")
        # A few kilobytes of Parquet can hold billions of rows.
        options.limits.enforce("rows", file.metadata.num_rows, f"{source} has {{}} rows")
        table = file.read()
        table.validate(full=True)
        while any(map(types.is_struct, table.schema.types)):
            table = table.flatten()
        # pandas saves an index that has no name as one more column.
        table = table.drop_columns([name for name in table.column_names if name == "__index_level_0__"])
        columns = dict(zip(column_names(table.column_names), map(_cells, table.columns), strict=True))
    except (pa.ArrowException, OSError, UnicodeError):
        raise BlockError(f"{source} cannot be read as Parquet; save it again") from None
    return RawTable(columns, Origin(source, np.arange(1, len(table) + 1, dtype=np.int32)))


def _cells(cells: pa.ChunkedArray) -> Cells:
    if types.is_dictionary(cells.type):
        cells = cells.cast(cells.type.value_type)
    if types.is_integer(cells.type) or types.is_decimal(cells.type) or types.is_floating(cells.type):
        typed = _numbers(cells)
    elif types.is_timestamp(cells.type) or types.is_date(cells.type):
        typed = cells.cast(MOMENT, safe=False)
    elif types.is_boolean(cells.type):
        typed = cells
    elif types.is_duration(cells.type):
        typed = pa.chunked_array([pa.array(cells.to_numpy() / np.timedelta64(1, "s"), from_pandas=True)])
    elif types.is_string(cells.type) or cells.type in (TEXT, pa.string_view()):
        typed = cells.cast(TEXT)
        # Text is text by its writer's choice, but programs often leave their dates as text.
        if any(read_date(text) is not None for text in typed.drop_null()[:1].to_pylist()):
            return Cells(typed)
    else:
        return Cells.of(cells.to_pylist())
    return Cells.empty(len(cells), typed)


def _numbers(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Floats, or text for whole numbers with more digits than a float holds."""
    # By way of their digits, a decimal or a float32 of 0.1 becomes the 0.1 that was meant.
    is_direct = types.is_integer(cells.type) or cells.type in (pa.float16(), pa.float64())
    numbers = (cells if is_direct else cells.cast(TEXT)).cast(pa.float64(), safe=False)
    is_whole = types.is_integer(cells.type) or (types.is_decimal(cells.type) and cells.type.scale == 0)
    if is_whole and (pc.max(pc.abs(numbers)).as_py() or 0) > LARGEST_EXACT:
        return cells.cast(TEXT)
    return pc.if_else(pc.is_finite(numbers), numbers, None)
