"""A folder of Parquet files as pandas and Spark write it: `sales/year=2026/part-0.parquet`."""

import posixpath
import re
from urllib.parse import unquote

import pyarrow as pa

from glass.table.arrays import TEXT
from glass.table.raw import RawColumn, RawTable

_MISSING = "__HIVE_DEFAULT_PARTITION__"
_SET_ASIDE = re.compile("/_[^/=]*(/|$)")


def is_part(path: str) -> bool:
    """Whether a file is Parquet, and not one of the unfinished files that Spark keeps in `_temporary`."""
    return path.lower().endswith((".parquet", ".parq", ".pq")) and "/_temporary/" not in path


def parts_among(paths: tuple[str, ...]) -> tuple[str, ...]:
    """Of a folder's files, those that pandas reads: not `_old.parquet`, nor what is in `_backup/`."""
    start = len(posixpath.commonpath([posixpath.dirname(path) for path in paths] or [""]))
    return tuple(path for path in paths if is_part(path) and not _SET_ASIDE.search(path, start))


def with_partition_columns(raw: RawTable, path: str) -> RawTable:
    """Adds a column for each `name=value` folder, since the file itself does not hold those values."""
    columns = dict(raw.columns)
    for folder in posixpath.dirname(path).split("/"):
        key, has_value, value = map(unquote, folder.partition("="))
        if key and has_value and key not in raw.columns:
            cell = pa.scalar(None if value in ("", _MISSING) else value, TEXT)
            columns[key] = RawColumn(pa.chunked_array([pa.repeat(cell, len(raw.origin.rows))]))
    return raw._replace(columns=columns)
