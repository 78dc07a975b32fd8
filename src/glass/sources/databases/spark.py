"""Spark, through Spark Connect."""

import re
from contextlib import suppress
from typing import Any

import pyarrow as pa
from pyspark.errors import AnalysisException
from pyspark.sql.connect.client import SparkConnectClient
from pyspark.sql.connect.conf import RuntimeConf
from pyspark.sql.connect.functions import lit
from pyspark.sql.connect.plan import SQL, Limit, LogicalPlan, Read
from pyspark.sql.types import VariantVal

from glass.block.query import Query
from glass.errors import BlockError
from glass.sources.databases.binding import ONE_SELECT, bind
from glass.sources.databases.limiter import QueryLimiter
from glass.sources.databases.results import SOURCE
from glass.sources.databases.secrets import ConnectionFailure, query_failure
from glass.sources.formats.parquet import read_arrow
from glass.table.raw import RawColumn, RawTable

# Below this, Spark sorts for a LIMIT in a buffer of that many rows in every task.
_TOP_K = "spark.sql.execution.topKSortFallbackThreshold"


def read(address: str, query: Query, limiter: QueryLimiter) -> RawTable:
    """A session's `toArrow` holds the whole result before it can be counted, so this uses the client."""
    try:
        # By default the client retries for ten minutes, and a query outlives the client that sent it.
        client = SparkConnectClient(address, retry_policy={"max_retries": 0}, use_reattachable_execute=False)
    except Exception:
        raise ConnectionFailure("its address cannot be read; write it like sc://host:15002") from None
    limiter.stop = client.interrupt_all
    try:
        return read_arrow(_result(client, _plan(query), limiter), SOURCE)
    except BlockError:
        raise
    except Exception as error:
        message = str(error.__cause__ or error)
        if re.search(r"(?i)syntax error at or near '(insert|update|delete|merge)'", message):
            raise BlockError(ONE_SELECT) from None
        raise query_failure(message, address, query.sql or query.table) from None
    finally:
        # Releasing the session stops whatever it still runs.
        with suppress(Exception):
            client.release_session()
        client.close()


def _plan(query: Query) -> LogicalPlan:
    if not query.sql:
        return Read(query.table)
    sql, parameters = bind(query, "spark")
    # Spark has no read-only sessions, but its grammar allows only a query between brackets.
    return SQL(f"({sql}\n)", named_args={name: lit(value) for name, value in parameters.items()})


def _result(client: SparkConnectClient, plan: LogicalPlan, limiter: QueryLimiter) -> pa.Table:
    with suppress(AnalysisException):  # Some services do not let clients change settings.
        RuntimeConf(client).set(_TOP_K, 10_000)
    # Without a limit, the server would gather the whole result while the first rows are on their way.
    limited = Limit(plan, min(limiter.limits.rows + 1, 2**31 - 1))
    limiter.check_time()
    parts = []
    for part in client.to_table_as_iterator(limited.to_proto(client), {}):
        if isinstance(part, pa.Table):
            limiter.count(len(part), part.columns)
            parts.append(part)
    table = pa.concat_tables(parts)
    return pa.table(list(map(_plain, table.columns)), names=table.column_names)


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    """Intervals as their seconds, and maps and variants as JSON."""
    if pa.types.is_interval(cells.type):
        return pa.array(
            [None if each is None else _seconds(each) for each in cells.to_pylist()], pa.float64()
        )
    if pa.types.is_map(cells.type):
        maps = (
            None if each is None else {str(key): value for key, value in each} for each in cells.to_pylist()
        )
        return RawColumn.of(list(maps)).texts
    if pa.types.is_struct(cells.type) and any(b"variant" in (field.metadata or ()) for field in cells.type):
        return pa.array([each and VariantVal(**each).toJson() for each in cells.to_pylist()], pa.string())
    return cells


def _seconds(interval: Any) -> float:
    """A month counts as 30 days, as it does in PostgreSQL and DuckDB."""
    days = 30 * interval.months + getattr(interval, "days", 0)
    return float(86_400 * days + getattr(interval, "nanoseconds", 0) / 1e9)
