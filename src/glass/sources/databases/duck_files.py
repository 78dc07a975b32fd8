"""Queries that DuckDB runs over files: a database of its own, or CSV, JSON and Parquet as they lie."""

import glob
import posixpath
import re
from collections.abc import Mapping
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from glass.block.query import Query
from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.sources.databases.binding import ONE_SELECT, Bound, bind
from glass.sources.databases.duck import Session, guarded, literal, literals
from glass.sources.databases.duck_statement import CLOCKS, read_statement
from glass.sources.databases.results import SOURCE, pick_table, quoted_name
from glass.sources.databases.text_columns import TextColumns
from glass.sources.formats.json_text import JSON_LINES_ENDINGS
from glass.sources.formats.parquet import read_arrow
from glass.sources.formats.separator import given_separator
from glass.sources.partitions import is_part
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
_OTHER_ROWS = "add other rows with a `join` step"
# What Arrow would carry in a form that says something else, or cannot hold.
_CONVERSIONS = {
    "interval": "epoch({0})",
    "date|timestamp.*": "if(isfinite({0}), {0}, NULL)",
    "bignum|bit|time with time zone|union|variant|map": "{0}::VARCHAR",
}


def read_database(vault: Vault, path: str, query: Query) -> RawTable:
    def advise(problem: str) -> str:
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
        guarded(limits(vault), advise, [real, f"{real}.wal"]) as session,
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
        return _result(session, Bound(f"FROM {'.'.join(map(quoted_name, parts))}", {}))


def read_files(vault: Vault, paths: tuple[str, ...], query: Query, options: Mapping[str, Any]) -> RawTable:
    """The files' rows are the table `data`. `options` are the keys beside `file`."""

    def advise(problem: str) -> str:
        if "Permission Error" in problem or "Table with name" in problem:
            return f"the query can read only the table `data`, which holds the files' rows; {_OTHER_ROWS}"
        return problem.replace(f"{vault.root}/", "")

    with opened_in_place(vault, paths, has_locks=False) as real, out_of_turn():
        patterns = [glob.escape(path) for path in real]
        with guarded(limits(vault), advise, [*real, *patterns], options.get("timezone", "UTC")) as session:
            connection = session.connection
            bound = _checked(vault, query, connection, "the table `data`")
            rows = _reader(connection, paths, literals(patterns), options)
            if is_part(paths[0]):
                connection.execute(f"CREATE VIEW data AS FROM {rows}")
                return _result(session, bound)
            columns = TextColumns(connection, rows, options, query.sql)
            while True:
                connection.execute(f"CREATE OR REPLACE VIEW data AS {columns.typed()}")
                try:
                    return _result(session, bound)
                except (duckdb.Error, OSError) as error:
                    if not columns.learn_from(str(error)):
                        raise
                    session.bounds.start_count_again()


def _checked(vault: Vault, query: Query, connection: DuckDBPyConnection, readable: str) -> Bound:
    bound = bind(query, "duckdb")
    if read_statement(
        bound.sql, connection, f"{ONE_SELECT}; to pivot, use the `pivot` step", readable
    ).reads_clock:
        expires_in(vault, 0)
    return bound


def _result(session: Session, bound: Bound) -> RawTable:
    relation = session.connection.sql(bound.sql, params=bound.parameters)
    conversions = [
        next((sql for types, sql in _CONVERSIONS.items() if re.fullmatch(types, each.id)), "{0}").format(
            f"#{at}"
        )
        for at, each in enumerate(relation.types, 1)
    ]
    table = session.fetch(relation.project(", ".join(conversions)))
    return read_arrow(table.rename_columns(relation.columns), SOURCE)


def _reader(
    connection: DuckDBPyConnection, paths: tuple[str, ...], patterns: str, options: Mapping[str, Any]
) -> str:
    """The SQL for the files' rows, in which no text is typed yet."""
    formats = {_format(path) for path in paths}
    if len(formats) > 1:
        raise BlockError(f"`query` reads one format at a time, not {' and '.join(sorted(formats))}")
    is_partitioned = all("=" in posixpath.dirname(path) for path in paths)
    shared = f"{patterns}, hive_partitioning = {is_partitioned}"
    if formats == {"Parquet"}:
        return f"read_parquet({shared}, union_by_name = true)"
    if formats == {"JSON"}:
        # Going by the first rows alone, DuckDB would drop later keys and round later fractions.
        found = connection.sql(
            f"FROM read_json({patterns}, hive_partitioning = false, union_by_name = true, sample_size = -1)"
        )
        types = ("VARCHAR" if re.match("date|time", each.id) else str(each) for each in found.types)
        columns = ", ".join(f"{literal(n)}: {literal(t)}" for n, t in zip(found.columns, types, strict=True))
        return f"read_json({shared}, columns = {{{columns}}})"
    spell = {
        "separator": lambda given: f"delim = {literal(given_separator(Text(given)))}",
        "encoding": lambda given: f"encoding = {literal(_encoding(given))}",
        "skipRows": "skip = {}".format,
        "header": "header = {}".format,
    }
    given = [spell[key](value) for key, value in ({"header": True} | dict(options)).items() if key in spell]
    return f"read_csv({shared}, union_by_name = true, all_varchar = true, comment = '', {', '.join(given)})"


def _format(path: str) -> str:
    name = path.lower().removesuffix(".gz").removesuffix(".zst")
    if name.endswith((".xlsx", ".xlsm", ".xls", ".ods")):
        raise BlockError("`query` reads CSV, JSON and Parquet; for a workbook, use an `sql` step")
    return "Parquet" if is_part(path) else "JSON" if name.endswith((".json", *JSON_LINES_ENDINGS)) else "CSV"


def _encoding(name: str) -> str:
    known = {"utf8": "utf-8", "utf16": "utf-16", "latin1": "latin-1", "iso88591": "latin-1"}
    if found := known.get(re.sub("[-_ ]", "", name.lower())):
        return found
    raise BlockError(f"`query` reads utf-8, utf-16 or latin-1, not {quoted(name)}; use an `sql` step instead")
