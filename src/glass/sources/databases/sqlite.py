"""A SQLite file."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from glass.block.query import Query
from glass.errors import BlockError, nearest, quoted
from glass.sources.databases.binding import ONE_SELECT, Token, bind
from glass.sources.databases.limiter import QueryLimiter
from glass.sources.databases.results import pick_table, quoted_name, read_rows
from glass.table.raw import RawTable
from glass.threads import out_of_turn
from glass.vault import Vault, expires_in
from glass.vault.in_place import database_format, opened_in_place
from glass.vault.vault import limits

_TABLES = """
    SELECT name, CASE type WHEN 'view' THEN sql ELSE '' END FROM sqlite_master
    WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*' ORDER BY name
"""
_CLOCK = re.compile(
    r"""(?i)['"]now['"]|\bcurrent_(date|time)|(date|time|julianday|unixepoch)\s*\(\s*\)|strftime\s*\([^,]*\)"""
)


def read(vault: Vault, path: str, query: Query) -> RawTable:
    # Opening a WAL database that has no log would create one and leave it behind, unless it is immutable.
    is_at_rest = database_format(vault, path) == "sqlite-wal" and not os.path.exists(
        f"{(vault.root / path).resolve()}-wal"
    )
    with opened_in_place(vault, (path,), has_locks=not is_at_rest) as [real], out_of_turn():
        address = f"{Path(real).as_uri()}?mode=ro{'&immutable=1' if is_at_rest else ''}"
        tables: dict[str, str] = {}
        try:
            with (
                closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection,
                QueryLimiter(limits(vault), connection.interrupt) as limiter,
            ):
                connection.execute("PRAGMA query_only = ON")
                tables = dict(connection.execute(_TABLES))
                sql, parameters = (
                    bind(query, "sqlite", _spelt)
                    if query.sql
                    else (f"SELECT * FROM {quoted_name(pick_table(query.table, list(tables)))}", {})
                )
                if _CLOCK.search(" ".join([sql, *tables.values(), *map(repr, parameters.values())])):
                    expires_in(vault, 0)
                cursor = connection.execute(sql, parameters)
                names = [column[0] for column in cursor.description or ()]
                return read_rows(names, cursor.fetchmany, limiter, is_loose=True)
        except sqlite3.Error as error:
            raise BlockError(_reworded(str(error), path, query, list(tables))) from None


def _spelt(token: Token) -> str:
    """SQLite would take a misspelt name in double quotes for text, and sum it to zero."""
    is_double_quoted = token.kind == "name" and token.text.startswith('"')
    return quoted_name(token.text[1:-1].replace('""', '"'), "`") if is_double_quoted else token.text


def _reworded(message: str, path: str, query: Query, tables: list[str]) -> str:
    problem, _, name = message.partition(": ")
    if "readonly database" in message and tables:
        return ONE_SELECT
    if "locked" in message:
        return f"another program has locked {quoted(path, 200)}; build again when it has done writing"
    if problem == "no such table" and (similar := nearest(name, tables)):
        return f"{message}; did you mean {quoted(similar)}?"
    if problem == "no such column" and f'"{name}"' in query.sql:
        return f"{message}; if it is text, put it in single quotes"
    return message if tables else f"cannot read {quoted(path, 200)}: {message}"
