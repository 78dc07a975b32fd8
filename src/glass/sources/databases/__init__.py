"""`connection`, database files, and `query` over files. The engine runs the query, and pandas the steps."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from glass.block.data import Data
from glass.block.query import Query
from glass.errors import BlockError, quoted
from glass.memo import product
from glass.sources.context import SourceContext
from glass.sources.databases import connections, sqlite
from glass.sources.databases.binding import has_group_by, has_order_by
from glass.sources.databases.installing import needing
from glass.sources.databases.secrets import ConnectionFailure
from glass.sources.options import SourceOptions
from glass.sources.reading import LoadedTable
from glass.table import Table
from glass.table.lookup import loose
from glass.table.raw import RawTable
from glass.vault import Vault, expires_in
from glass.vault.in_place import DATABASE_ENDINGS, database_format
from glass.vault.names import is_note
from glass.vault.workers import leave_to_main

DatabaseLocation = str | tuple[str, ...]
"""The name of a connection to a server, or the paths of files."""
FileOptions = tuple[tuple[str, Any], ...]

_LARGEST_KEPT_BYTES = 50_000_000
_ADDS_TOTALS = re.compile(r"\b(rollup|cube|grouping|union)\b", re.IGNORECASE)
_LAYOUT_KEYS = ("separator", "encoding", "skipRows", "header")


class _Failure(NamedTuple):
    """A failure is memoised too, so that blocks that share a query do not each wait for it to fail."""

    message: str
    is_connection_failure: bool


def load_connection(data: Data, context: SourceContext) -> Table:
    assert data.connection is not None
    path = connections.file_of(context.vault, data.connection)
    if path and not database_format(context.vault, path):
        raise BlockError(f"the file of the connection {quoted(data.connection)} is not SQLite or DuckDB")
    return _loaded((path,) if path else str(data.connection), data, context)


def load_files(paths: tuple[str, ...], data: Data, context: SourceContext) -> Table:
    if any(map(is_note, paths)):
        raise BlockError("`query` reads databases and data files; for a table in a note, use an `sql` step")
    is_database = bool(database_format(context.vault, paths[0]))
    if is_database and len(paths) > 1:
        raise BlockError(f"the glob matches {len(paths):,} files, but a query runs in one database; name it")
    if not is_database and paths[0].lower().endswith(DATABASE_ENDINGS):
        raise BlockError(f"{quoted(paths[0], 200)} is not a SQLite or DuckDB database, or it is encrypted")
    for key in ("sheet", "path", "hidden", *(_LAYOUT_KEYS if is_database else ())):
        if key in data.lines:
            what = "a database" if is_database else "`query`"
            raise BlockError(f"`{key}` does not go with {what}; leave it out", data.lines[key])
    return _loaded(paths, data, context, _database_options(data) if is_database else _file_options(data))


def _database_options(data: Data) -> FileOptions:
    """DuckDB needs the zone to cut times into days, and knows zones by name alone."""
    return (("timezone", str(data.timezone)),) if data.timezone and data.timezone[0].isalpha() else ()


def _file_options(data: Data) -> FileOptions:
    """The block's options for reading files, as plain values, since they are part of a cache key."""
    given = {
        "separator": data.separator,
        "encoding": data.encoding,
        "skipRows": data.skip_rows,
        "header": data.header,
        "decimal": data.decimal,
        "timezone": data.timezone,
        "types": tuple((str(name), kind) for name, kind in data.types.items()),
    }
    return tuple(
        (key, str(value) if isinstance(value, str) else value)
        for key, value in given.items()
        if key in data.lines
    )


def _loaded(
    location: DatabaseLocation, data: Data, context: SourceContext, file_options: FileOptions = ()
) -> Table:
    if data.query is None:
        query = Query(table=str(data.table or "").strip())
    else:
        query = Query(str(data.query).strip() or ";", data.query.values)
    reading = _reading(context.vault, location, query, file_options, SourceOptions.of(data, context))
    if not isinstance(reading, _Failure):
        return reading.reported(data, context)
    if reading.is_connection_failure:
        raise BlockError(f"cannot use the connection {quoted(location)}: {reading.message}")
    raise BlockError(reading.message, data.lines.get("query") or data.lines.get("table"))


@product(weigh=lambda answer: 1000 if isinstance(answer, _Failure) else answer.weight(), on_disk=False)
def _reading(
    vault: Vault, location: DatabaseLocation, query: Query, file_options: FileOptions, options: SourceOptions
) -> LoadedTable | _Failure:
    stored = _stored_result(vault, location, tuple(query), file_options)
    raw = stored or _result(vault, location, query, file_options)
    if isinstance(raw, _Failure):
        return raw
    if "types" in dict(file_options):
        # `types` may also name columns of the files, which the result does not have.
        types = tuple(each for each in options.overrides.types if loose(each[0]) in map(loose, raw.columns))
        options = options._replace(overrides=options.overrides._replace(types=types))
    is_sorted, is_grouped = has_order_by(query.sql), has_group_by(query.sql)
    if is_grouped and not _ADDS_TOTALS.search(query.sql):
        raw = raw._replace(may_have_blank_totals=False)  # A NULL is then a group like any other.
    reading = LoadedTable.of(raw, options)
    if not (is_sorted or is_grouped):
        return reading
    info = {
        name: replace(each, is_sort_key=is_sorted, is_grouped_exactly=is_grouped)
        for name, each in reading.table.info.items()
    }
    return reading._replace(table=replace(reading.table, info=info, is_sorted=is_sorted))


def _weight(answer: RawTable | _Failure | None) -> int:
    columns = answer.read_columns().values() if isinstance(answer, RawTable) else ()
    return 1000 + sum(array.nbytes for cells in columns for array in cells if array is not None)


@product(weigh=_weight)
def _stored_result(
    vault: Vault, location: DatabaseLocation, query: tuple[Any, ...], file_options: FileOptions
) -> RawTable | None:
    """The result as it is stored on disk, or None if it is so large that it would fill the cache.

    The arguments are plain values, so that reading the cache imports nothing.
    """
    raw = _result(vault, location, Query(*query), file_options)
    return raw if isinstance(raw, RawTable) and _weight(raw) <= _LARGEST_KEPT_BYTES else None


@product(weigh=_weight, on_disk=False)
def _result(
    vault: Vault, location: DatabaseLocation, query: Query, file_options: FileOptions
) -> RawTable | _Failure:
    leave_to_main()
    try:
        if isinstance(location, str):
            return connections.read_server(vault, location, query)
        format = database_format(vault, location[0])
        if format in ("sqlite", "sqlite-wal"):
            return sqlite.read(vault, location[0], query)
        with needing("duckdb"):
            from glass.sources.databases import duck_files
        if format == "duckdb":
            return duck_files.read_database(vault, location[0], query, dict(file_options))
        return duck_files.read_files(vault, location, query, dict(file_options))
    except BlockError as error:
        expires_in(vault, 0)
        return _Failure(error.message, isinstance(error, ConnectionFailure))
