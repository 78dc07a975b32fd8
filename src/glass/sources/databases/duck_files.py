"""Queries that DuckDB runs over files: a database of its own, or CSV, JSON and Parquet in place."""

import glob
import posixpath
import re
from collections.abc import Mapping
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from glass.block.query import Query
from glass.errors import BlockError, quoted
from glass.sources.databases.binding import ONE_SELECT, PreparedSql, bind
from glass.sources.databases.duck import DuckSession, guarded, literal
from glass.sources.databases.duck_statement import CLOCKS, read_statement
from glass.sources.databases.file_readers import rows_of, with_separator
from glass.sources.databases.results import SOURCE, pick_table, quoted_name
from glass.sources.databases.text_columns import TextColumns
from glass.sources.formats.parquet import read_arrow
from glass.sources.partitions import is_part
from glass.table.lookup import loose
from glass.table.raw import RawTable
from glass.threads import out_of_turn
from glass.vault import Vault, expires_in
from glass.vault.in_place import opened_in_place
from glass.vault.vault import limits

_TABLES = """
    SELECT if(table_schema = 'main', table_name, table_schema || '.' || table_name), table_schema, table_name
    FROM information_schema.tables WHERE table_catalog = current_database() ORDER BY 1
"""
_VIEWS = "SELECT sql FROM duckdb_views() WHERE NOT internal"
_CLOCK = re.compile(rf"(?i)\b({'|'.join(CLOCKS)})\b")
_NOT_SELECT = f"{ONE_SELECT}; to pivot, use the `pivot` step"
_OTHER_ROWS = "add other rows with a `join` step"
# Types that Arrow cannot hold, or would give another meaning.
_CONVERSIONS = {
    "interval": "epoch({0})",
    "date|timestamp.*": "if(isfinite({0}), {0}, NULL)",
    "bignum|bit|time with time zone|union": "{0}::VARCHAR",
    "map|variant": "{0}::JSON",
}


def read_database(vault: Vault, path: str, query: Query, options: Mapping[str, Any]) -> RawTable:
    def add_hint(problem: str) -> str:
        if "Could not set lock" in problem or "being used by another process" in problem:
            return (
                f"another program has {quoted(path, 200)} open for writing; close it there, and build again"
            )
        if "Permission Error" in problem:
            return f"the query can read only the database's own tables, and no file; {_OTHER_ROWS}"
        return problem

    with (
        opened_in_place(vault, (path,), has_locks=True) as [real],
        out_of_turn(),
        guarded(limits(vault), add_hint, [real, f"{real}.wal"], options.get("timezone", "UTC")) as session,
    ):
        connection = session.connection
        name = quoted_name(f"{posixpath.splitext(posixpath.basename(path))[0]} file")
        connection.execute(f"ATTACH {literal(real)} AS {name} (TYPE duckdb, READ_ONLY); USE {name}")
        if any(_CLOCK.search(sql) for (sql,) in connection.execute(_VIEWS).fetchall()):
            expires_in(vault, 0)
        if query.sql:
            return _result(session, _checked(vault, query, connection, "the database's own tables"))
        tables = {shown: parts for shown, *parts in connection.execute(_TABLES).fetchall()}
        parts = tables[pick_table(query.table.removeprefix("main."), list(tables))]
        return _result(session, PreparedSql(f"FROM {'.'.join(map(quoted_name, parts))}", {}))


def read_files(vault: Vault, paths: tuple[str, ...], query: Query, options: Mapping[str, Any]) -> RawTable:
    """The files' rows are the table `data`. `options` are the keys beside `file`."""

    def add_hint(problem: str) -> str:
        if "Permission Error" in problem or "Table with name" in problem:
            return f"the query can read only the table `data`, which holds the files' rows; {_OTHER_ROWS}"
        if "Unknown TimeZone" in problem:
            return "a query over files takes a time zone by its name, such as Europe/Berlin or UTC"
        if "is not utf-8 encoded" in problem:
            return "the files are not all UTF-8; save them so, or add `encoding: latin-1` under `data`"
        problem = problem.replace(f"{vault.root}/", "")
        if found := re.search(r'Error when sniffing file ("[^"]*")', problem):
            hint = "mend them, or give `skipRows` or `separator`"
            return f"the rows of {found[1]} differ in length or in line ends; {hint}"
        return problem

    with opened_in_place(vault, paths, has_locks=False) as real, out_of_turn():
        patterns = [glob.escape(path) for path in real]
        with guarded(limits(vault), add_hint, [*real, *patterns], options.get("timezone", "UTC")) as session:
            connection = session.connection
            prepared = _checked(vault, query, connection, "the table `data`")
            files = dict(zip(paths, real, strict=True))
            options = with_separator(files, options)
            rows = rows_of(connection, files, options)
            if len(files) > 1:
                _refuse_two_spellings(connection.sql(f"FROM {rows}").columns, query.sql)
            if is_part(paths[0]):
                connection.execute(f"CREATE VIEW data AS FROM {rows}")
                return _result(session, prepared)
            columns = TextColumns(connection, rows, options, query.sql)
            while True:
                connection.execute(f"CREATE OR REPLACE VIEW data AS {columns.typed()}")
                try:
                    return _result(session, prepared)
                except (duckdb.Error, OSError) as error:
                    if not columns.learn_from(str(error)):
                        raise
                    session.limiter.start_count_again()


def _refuse_two_spellings(names: list[str], sql: str) -> None:
    """DuckDB would keep `Net Sales` and `net_sales` apart, and a sum would miss some of the files."""
    spellings: dict[str, str] = {}
    for name in names:
        first = spellings.setdefault(loose(name), name)
        if first != name and (first.lower() in sql.lower()) != (name.lower() in sql.lower()):
            problem = f"the files have both {quoted(first)} and {quoted(name)}, which a query keeps apart"
            raise BlockError(f"{problem}; make the headers alike, or use an `sql` step")


def _checked(vault: Vault, query: Query, connection: DuckDBPyConnection, readable: str) -> PreparedSql:
    prepared = bind(query, "duckdb")
    if read_statement(prepared.sql, connection, _NOT_SELECT, readable).reads_clock:
        expires_in(vault, 0)
    return prepared


def _result(session: DuckSession, prepared: PreparedSql) -> RawTable:
    relation = session.connection.sql(prepared.sql, params=prepared.parameters)
    conversions = (_conversion(each.id).format(f"#{index}") for index, each in enumerate(relation.types, 1))
    table = session.fetch(relation.project(", ".join(conversions)))
    return read_arrow(table.rename_columns(relation.columns), SOURCE)


def _conversion(sql_type: str) -> str:
    return next((sql for types, sql in _CONVERSIONS.items() if re.fullmatch(types, sql_type)), "{0}")
