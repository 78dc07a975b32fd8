"""A DuckDB database that lives in memory for one query, and can reach nothing else."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from glass.errors import BlockError, quoted
from glass.limits import Limits
from glass.sources.context import Context
from glass.steps.sql import columns
from glass.steps.sql.statement import read_statement
from glass.table import Table
from glass.vault import expires_in

_SETTINGS: dict[str, Any] = {
    "enable_external_access": False,
    "python_enable_replacements": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_persistent_secrets": False,
    # With no folder to spill into, it writes no file.
    "temp_directory": "",
    # With more, the order of groups and the last digits of sums change from one build to the next.
    "threads": 1,
}
_START = """
    SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET enable_progress_bar = false;
    SELECT setseed(0); SET lock_configuration = true
"""
_BYTES_PER_ROW = 100
_BATCH_ROWS = 8192


def answer(query: str, table: Table, context: Context) -> Table:
    limits = context.limits
    with (
        duckdb.connect(config=_SETTINGS | {"memory_limit": f"{_memory(limits)}B"}) as connection,
        _watched(connection, limits),
    ):
        connection.execute(_START)
        statement = read_statement(query, connection)
        if statement.reads_clock:
            expires_in(context.vault, 0)
        given = columns.as_used(table, statement)
        if given:
            connection.register("data", columns.to_arrow(given))
        elif "data" in statement.tables:
            return table
        relation = connection.sql(statement.text)
        kinds, conversions = zip(
            *(columns.conversion(position, each.id) for position, each in enumerate(relation.types, 1)),
            strict=True,
        )
        result = _fetched(relation.project(", ".join(conversions)), limits)
        names = relation.columns
    for name in names:
        if names.count(name) > 1:
            raise BlockError(f"the result has two columns called {quoted(name)}; name them with AS")
    rows = Table.of(
        {
            name: columns.with_history(name, columns.from_arrow(cells, kind), given, statement)
            for name, cells, kind in zip(names, result.columns, kinds, strict=True)
        }
    )
    return replace(rows, is_sorted=True)


def _memory(limits: Limits) -> int:
    """Sorting or grouping an exploding join would fill the machine before a row came out to be counted."""
    return _BYTES_PER_ROW * max(limits.rows, Limits().rows)


def _fetched(relation: DuckDBPyRelation, limits: Limits) -> pa.Table:
    reader = relation.arrow(_BATCH_ROWS)
    batches, rows, text_bytes = [], 0, 0
    for batch in reader:
        rows += len(batch)
        text_bytes += sum(cells.nbytes for cells in batch.columns if not pa.types.is_primitive(cells.type))
        limits.enforce("rows", rows, "the query gives {} rows or more")
        limits.enforce("text_bytes", text_bytes, "the query gives {} bytes of text or more")
        batches.append(batch)
    return pa.Table.from_batches(batches, reader.schema)


@contextmanager
def _watched(connection: DuckDBPyConnection, limits: Limits) -> Iterator[None]:
    """Stop a query that runs too long, and put DuckDB's errors in our words."""
    is_done, is_late = threading.Event(), threading.Event()

    def watch() -> None:
        # An interruption that falls between two calls is lost, so it is repeated.
        while not is_done.wait(0.05 if is_late.is_set() else min(limits.sql_seconds, threading.TIMEOUT_MAX)):
            is_late.set()
            connection.interrupt()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except RecursionError:
        raise BlockError("the query is nested too deep; split it into several steps") from None
    # An error that comes while rows are streaming arrives by way of Arrow, as an OSError.
    except (duckdb.Error, pa.ArrowException, OSError) as error:
        if is_late.is_set():
            what = f"the query is still running after {limits.sql_seconds:,} s"
            raise limits.refusal("sql_seconds", what) from None
        raise _reworded(str(error), limits) from None
    finally:
        is_done.set()
        watcher.join()


def _reworded(message: str, limits: Limits) -> BlockError:
    if "Out of Memory" in message:
        return BlockError(
            f"the query needs more than {_memory(limits) / 1e9:,.0f} GB of memory; look for a join that "
            "multiplies rows (to allow more, raise `rows` under [limits] in glass.toml)"
        )
    if "Permission Error" in message:
        return BlockError(
            "the query can read only the table `data`, and no file; add other rows with a `join` step"
        )
    problem = " ".join(re.split(r"\n\s*(?:LINE \d+:|Candidate functions:)", message)[0].split())
    if "Table with name" in problem:
        problem = f"{problem.partition('!')[0]}; the rows are in the table `data`"
    return BlockError(problem if len(problem) <= 400 else f"{problem[:400]}…")
