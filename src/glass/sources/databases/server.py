"""A database at a SQLAlchemy address."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import (
    Executable,
    NullPool,
    create_engine,
    event,
    exc,
    make_url,
    quoted_name,
    select,
    table,
    text,
)
from sqlalchemy.engine import URL, Connection, Engine

from glass.block.query import Query
from glass.errors import BlockError, quoted
from glass.sources.databases.binding import ONE_SELECT, bind
from glass.sources.databases.installing import missing
from glass.sources.databases.limiter import QueryLimiter
from glass.sources.databases.results import read_rows
from glass.sources.databases.secrets import ConnectionFailure, connection_failure, query_failure
from glass.table.raw import RawTable

# The drivers that our extras install, for an address that names none.
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mariadb+pymysql",
}
_DIALECT_PACKAGES = {
    "awsathena": "PyAthena[SQLAlchemy]",
    "bigquery": "sqlalchemy-bigquery",
    "clickhouse": "clickhouse-sqlalchemy",
    "databricks": "databricks-sqlalchemy",
    "dynamodb": "PyDynamoDB",
    "redshift": "sqlalchemy-redshift",
    "snowflake": "snowflake-sqlalchemy",
    "trino": "trino[sqlalchemy]",
}
_MYSQL_START = "START TRANSACTION READ ONLY"
# What makes the server itself refuse a write, and stop a query whose client has gone.
_SESSIONS = {
    "postgresql": ["SET TRANSACTION READ ONLY", "SET LOCAL statement_timeout = {milliseconds}"],
    "mysql": ["SET max_execution_time = {milliseconds}, sql_select_limit = {rows}", _MYSQL_START],
    "mariadb": ["SET max_statement_time = {seconds}, sql_select_limit = {rows}", _MYSQL_START],
    "oracle": ["SET TRANSACTION READ ONLY"],
    "snowflake": ["ALTER SESSION SET STATEMENT_TIMEOUT_IN_SECONDS = {seconds}"],
}


def read(address: str, query: Query, limiter: QueryLimiter) -> RawTable:
    engine = _engine(address)
    try:
        connection = engine.connect()
    except Exception as error:
        raise connection_failure(getattr(error, "orig", None) or error) from None
    try:
        return _result(connection, query, limiter)
    except BlockError:
        raise
    except Exception as error:
        cause = getattr(error, "orig", None) or error
        # MySQL's drivers give a number and then the words.
        is_numbered = len(cause.args) == 2 and isinstance(cause.args[0], int)
        message = str(cause.args[1] if is_numbered else cause) or type(cause).__name__
        if re.search(r"(?i)data-modifying|read.only transaction", message):
            raise BlockError(ONE_SELECT) from None
        is_dropped = getattr(error, "connection_invalidated", False)
        raise query_failure(message, address, query.sql or query.table, is_dropped) from None
    finally:
        # Dropping the connection commits nothing, and unlike a rollback it cannot fail on one that is broken.
        with suppress(Exception):
            connection.invalidate()
            connection.close()


def _engine(address: str) -> Engine:
    try:
        url = make_url(address)
    except exc.ArgumentError, ValueError:
        url = None
    if url is None or "@" in (url.host or ""):
        form = "postgresql://user:password@host/database, with signs such as @ in the password written as %40"
        raise ConnectionFailure(f"its address cannot be read; write it like {form}")
    url = url.set(drivername=_DRIVERS.get(url.drivername.lower(), url.drivername.lower()))
    try:
        return create_engine(url, poolclass=NullPool, connect_args=_driver_options(url))
    except exc.NoSuchModuleError:
        if package := _DIALECT_PACKAGES.get(url.get_backend_name()):
            raise missing(package) from None
        hint = "mend the start of the address, or install its dialect beside glass with `pip install`"
        raise ConnectionFailure(f"SQLAlchemy knows no engine {quoted(url.drivername)}; {hint}") from None
    except ImportError as error:
        raise missing(error.name or url.get_driver_name()) from None
    except Exception as error:
        raise connection_failure(error) from None


def _driver_options(url: URL) -> dict[str, Any]:
    """A MySQL server can ask its client for any file, unless the client declines."""
    if url.get_backend_name() not in ("mysql", "mariadb"):
        return {}
    return {"local_infile": False} if url.get_driver_name() in ("mysqldb", "mariadbconnector") else {}


def _result(connection: Connection, query: Query, limiter: QueryLimiter) -> RawTable:
    dialect = "mariadb" if getattr(connection.dialect, "is_mariadb", False) else connection.dialect.name
    if query.sql:
        sql, parameters = bind(query, dialect, lambda token: token.text.replace(":", r"\:"))
        statement: Executable = text(sql)
    else:
        schema, _, name = query.table.rpartition(".")
        parts = map(connection.dialect.identifier_preparer.quote_schema, schema.split("."))
        qualifier = quoted_name(".".join(parts), quote=False) if schema else None
        statement, parameters = select(text("*")).select_from(table(name, schema=qualifier)), {}
    amounts = {
        "seconds": limiter.seconds,
        "milliseconds": 1000 * limiter.seconds,
        "rows": limiter.limits.rows + 1,
    }
    for setting in _SESSIONS.get(dialect, ()):
        connection.exec_driver_sql(setting.format(**amounts))

    @event.listens_for(connection, "before_cursor_execute")
    def note_cursor(_: Connection, cursor: Any, *__: object) -> None:
        limiter.stop = _canceller(cursor, connection.connection.dbapi_connection)

    limiter.check_time()
    result = connection.execution_options(stream_results=True).execute(statement, parameters)
    try:
        return read_rows(list(result.keys()), result.fetchmany, limiter, is_loose=False)
    except BlockError:
        with suppress(Exception):
            limiter.stop()
        raise
    finally:
        with suppress(Exception):
            result.close()


def _canceller(cursor: Any, connection: Any) -> Callable[[], object]:
    """The DB-API has no way to cancel a query, but most drivers have one of these methods."""
    found = (getattr(each, "cancel", None) for each in (cursor, connection))
    return next(filter(None, found), lambda: None)
