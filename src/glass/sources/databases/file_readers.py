"""The DuckDB function that reads a query's files, with nothing left for it to guess."""

import glob
import posixpath
import re
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection
from pyarrow.parquet import read_schema

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.sources.databases.duck import literal, literals
from glass.sources.databases.results import quoted_name
from glass.sources.formats.json_text import JSON_LINES_ENDINGS
from glass.sources.formats.separator import find_separator, given_separator
from glass.sources.partitions import is_part

_SAMPLE_BYTES = 65_536
_IN_A_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_ENCODINGS = {"utf8": "utf-8", "utf16": "utf-16", "latin1": "latin-1", "iso88591": "latin-1"}


def rows_of(connection: DuckDBPyConnection, files: Mapping[str, str], options: Mapping[str, Any]) -> str:
    """The SQL for the rows, with no text typed yet. `files` has the real path for each path from the root."""
    formats = set(map(_format, files))
    if len(formats) > 1:
        raise BlockError(f"`query` reads one format at a time, not {' and '.join(sorted(formats))}")
    patterns = literals([glob.escape(real) for real in files.values()])
    shared = f"{patterns}, hive_partitioning = {all('=' in posixpath.dirname(path) for path in files)}"
    if formats == {"Parquet"}:
        return _with_pandas_types(f"read_parquet({shared}, union_by_name = true)", next(iter(files.values())))
    if formats == {"JSON"}:
        return f"read_json({shared}, columns = {_json_columns(connection, patterns)})"
    rows = f"read_csv({shared}, union_by_name = true, all_varchar = true, {_layout(options)})"
    found = connection.sql(f"FROM {rows}").columns
    unnamed = sum(bool(re.fullmatch("column[0-9]+", name)) for name in found)
    if "header" not in options and 2 * unnamed > len(found):
        hint = "give `skipRows` for the rows above the header, or `header: false`"
        raise BlockError(f"the first row of {quoted(next(iter(files)), 200)} is no header; {hint}")
    numbered = [f"column_{index}" for index in range(1, unnamed + 1)]
    names = found if options.get("header", True) else [*numbered, *found[unnamed:]]
    # As in a file that is read whole, padding and blank rows do not count.
    cells = (
        f"nullif(trim(#{index}::VARCHAR), '') AS {quoted_name(name)}" for index, name in enumerate(names, 1)
    )
    filled = ", ".join(f"#{index}::VARCHAR" for index in range(1, len(names) + 1))
    return f"(SELECT {', '.join(cells)} FROM {rows} WHERE coalesce({filled}) IS NOT NULL)"


def _with_pandas_types(rows: str, path: str) -> str:
    """To DuckDB, pandas' durations and periods are bare counts."""
    changed = {}
    for field in read_schema(path):
        name = quoted_name(field.name)
        if pa.types.is_duration(field.type):
            changed[name] = f"{name} / {_IN_A_SECOND[field.type.unit]}"
        elif "pandas.period" in f"{field.type}{field.metadata}":
            problem = f"{quoted(field.name)} holds pandas' periods; save them as dates, or use an `sql` step"
            changed[name] = f"error({literal(problem)})::DATE"
    replaced = ", ".join(f"{sql} AS {name}" for name, sql in changed.items())
    return f"(SELECT * REPLACE ({replaced}) FROM {rows})" if changed else rows


def _format(path: str) -> str:
    name = path.lower().removesuffix(".gz").removesuffix(".zst")
    if name.endswith((".xlsx", ".xlsm", ".xls", ".ods")):
        raise BlockError("`query` reads CSV, JSON and Parquet; for a workbook, use an `sql` step")
    return "Parquet" if is_part(path) else "JSON" if name.endswith((".json", *JSON_LINES_ENDINGS)) else "CSV"


def _json_columns(connection: DuckDBPyConnection, patterns: str) -> str:
    """Types from all the rows. From a sample, DuckDB would drop later keys and round later fractions."""
    found = connection.sql(
        f"FROM read_json({patterns}, hive_partitioning = false, union_by_name = true, sample_size = -1)"
    )
    types = ("VARCHAR" if re.match("date|time", each.id) else str(each) for each in found.types)
    columns = (f"{literal(name)}: {literal(kind)}" for name, kind in zip(found.columns, types, strict=True))
    return f"{{{', '.join(columns)}}}"


def with_separator(files: Mapping[str, str], options: Mapping[str, Any]) -> Mapping[str, Any]:
    """For CSV files, `options` with the separator that they give, or that the files have."""
    if set(map(_format, files)) != {"CSV"}:
        return options
    if "separator" in options:
        return {**options, "separator": given_separator(Text(options["separator"]))}
    found = {_separator(real, _encoding(options)): path for path, real in files.items()}
    if len(found) > 1:
        paths = " and ".join(quoted(path, 200) for path in found.values())
        raise BlockError(f"{paths} have different separators; save them alike, or give `separator`")
    return {**options, "separator": next(iter(found))}


def _encoding(options: Mapping[str, Any]) -> str:
    named = options.get("encoding", "utf-8")
    encoding = _ENCODINGS.get(re.sub("[-_ ]", "", named.lower()))
    if not encoding:
        raise BlockError(f"`query` reads utf-8, utf-16 or latin-1, not {quoted(named)}; use an `sql` step")
    return encoding


def _layout(options: Mapping[str, Any]) -> str:
    """The CSV options in full. If DuckDB guessed them, it would skip the rows that do not fit its guess."""
    separator, encoding = options["separator"], _encoding(options)
    marks = f"""delim = {literal(separator)}, quote = '"', escape = '"', comment = ''"""
    top = f"skip = {options.get('skipRows', 0)}, header = {options.get('header', True)}"
    return f"{marks}, {top}, encoding = '{encoding}'"


def _separator(path: str, encoding: str) -> str:
    with pa.input_stream(path) as file:
        return find_separator(file.read(_SAMPLE_BYTES).decode(encoding, "ignore"), "")
