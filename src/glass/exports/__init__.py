"""A table's rows as a file."""

from codecs import BOM_UTF8
from importlib import import_module
from typing import Literal

from glass.exports.readable import listed, readable
from glass.table import Table


def write_rows(
    table: Table, format: Literal["csv", "json", "parquet", "xlsx"], sheet: str | None = None
) -> bytes:
    """The same rows always give the same bytes. Only xlsx has a `sheet`."""
    columns = listed(table)
    # Each format has its module, and loads its library only when it is asked for.
    writer = import_module(f"glass.exports.{format}")
    written: bytes = writer.write(columns, sheet) if format == "xlsx" else writer.write(columns)
    return written


def write_download(table: Table, format: Literal["csv", "parquet", "xlsx"]) -> bytes:
    """A page's download. Its CSV starts with a byte-order mark, without which Excel misreads UTF-8."""
    return BOM_UTF8 + write_rows(readable(table), format) if format == "csv" else write_rows(table, format)
