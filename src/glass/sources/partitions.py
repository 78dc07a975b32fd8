"""A folder of Parquet files as pandas and Spark write it: `sales/year=2026/part-0.parquet`."""

import posixpath
from urllib.parse import unquote

import pyarrow as pa

from glass.table.arrays import TEXT
from glass.table.raw import RawColumn, RawTable

_MISSING = "__HIVE_DEFAULT_PARTITION__"


def is_part(path: str) -> bool:
    """Whether a file is Parquet, and not one of the unfinished files that Spark keeps in `_temporary`."""
    return path.lower().endswith((".parquet", ".parq", ".pq")) and "/_temporary/" not in path


def with_partition_columns(raw: RawTable, path: str) -> RawTable:
    """Adds a column for each `name=value` folder, since the file itself does not hold those values."""
    columns = dict(raw.columns)
    for folder in posixpath.dirname(path).split("/"):
        key, has_value, value = map(unquote, folder.partition("="))
        if key and has_value and key not in raw.columns:
            cell = pa.scalar(None if value in ("", _MISSING) else value, TEXT)
            columns[key] = RawColumn(pa.chunked_array([pa.repeat(cell, len(raw.origin.rows))]))
    return raw._replace(columns=columns)
