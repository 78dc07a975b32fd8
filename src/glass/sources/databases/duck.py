"""A DuckDB that lives in memory for one query, and can reach only the files that it is given."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from glass.errors import BlockError, shortened
from glass.limits import Limits
from glass.sources.databases.limiter import BATCH_ROWS, QueryLimiter
from glass.sources.databases.results import gathered

_SETTINGS: dict[str, Any] = {
    "python_enable_replacements": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_persistent_secrets": False,
    # With more, the order of groups and the last digits of sums change from one build to the next.
    "threads": 1,
}
# The file cache would fill all the memory there is with files that are read once.
_START = """
    SET enable_external_access = false; SET enable_external_file_cache = false; SET Calendar = 'gregorian';
    SET enable_progress_bar = false; SELECT setseed(0); SET lock_configuration = true
"""
_BYTES_PER_ROW = 100


class DuckSession(NamedTuple):
    connection: DuckDBPyConnection
    limiter: QueryLimiter

    def fetch(self, relation: DuckDBPyRelation) -> pa.Table:
        reader = relation.arrow(BATCH_ROWS)
        return gathered(reader, reader.schema, self.limiter)


@contextmanager
def guarded(
    limits: Limits, add_hint: Callable[[str], str], files: Sequence[str] = (), zone: str = "UTC"
) -> Iterator[DuckSession]:
    """Yield a sandboxed session. DuckDB's errors become `BlockError`s, reworded by `add_hint`."""
    # Only a query over files may outgrow memory. With no folder to spill into, DuckDB writes no file.
    with (
        TemporaryDirectory(prefix="glass-") if files else nullcontext("") as spill,
        duckdb.connect(
            config=_SETTINGS | {"memory_limit": f"{_memory(limits)}B", "temp_directory": spill}
        ) as connection,
    ):
        try:
            with QueryLimiter(limits, connection.interrupt) as limiter:
                connection.execute(f"SET allowed_paths = {literals(files)}; SET TimeZone = {literal(zone)}")
                connection.execute(_START).fetchall()
                yield DuckSession(connection, limiter)
        except RecursionError:
            raise BlockError("the query is nested too deep; split it into several steps") from None
        # An error that comes while rows are streaming arrives by way of Arrow, as an OSError.
        except (duckdb.Error, pa.ArrowException, OSError) as error:
            raise BlockError(_reworded(str(error), limits, add_hint)) from None


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def literals(texts: Sequence[str]) -> str:
    return f"[{', '.join(map(literal, texts))}]"


def _memory(limits: Limits) -> int:
    """DuckDB's memory limit. A sorted or grouped join could fill the machine before any row is counted."""
    return _BYTES_PER_ROW * max(limits.rows, Limits().rows)


def _reworded(message: str, limits: Limits, add_hint: Callable[[str], str]) -> str:
    if "Out of Memory" in message:
        return (
            f"the query needs more than {_memory(limits) / 1e9:,.0f} GB of memory; look for a join that "
            "multiplies rows (to allow more, raise `rows` under [limits] in glass.toml)"
        )
    cause = re.split(r"\n\s*(?:LINE \d+:|Candidate functions:|Possible (?:fixes|Solution))", message)[0]
    return shortened(add_hint(" ".join(cause.split())), 400)
