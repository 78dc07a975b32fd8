"""A query on a connection that glass.toml names."""

import logging
import os
import warnings
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path
from urllib.parse import unquote

from glass.block.query import Query
from glass.errors import BlockError, quoted
from glass.sources.databases.installing import needing
from glass.sources.databases.limiter import QueryLimiter
from glass.sources.databases.secrets import ConnectionFailure
from glass.table.raw import RawTable
from glass.threads import in_background, out_of_turn
from glass.vault import Vault, expires_in
from glass.vault.connections import FILE_ADDRESS
from glass.vault.files import exists
from glass.vault.vault import connection, limits, root_path

_SECONDS_TO_STOP = 2
_THREAD_NAME = "glass query"
_DRIVER_MODULES = {"postgres": "psycopg", "mysql": "pymysql", "mariadb": "pymysql"}


def file_of(vault: Vault, name: str) -> str | None:
    """The path from the root, if the address is that of a SQLite or DuckDB file."""
    settings = connection(vault, name)
    found = FILE_ADDRESS.fullmatch(settings.address())
    if not found:
        return None
    written = unquote(found[1].removeprefix("/"))
    if not found[1].startswith("/") or written in ("", ":memory:") or "?" in found[1]:
        form = "like sqlite:///data/shop.sqlite, with a path from the root and no options"
        raise BlockError(f"the address of the connection {quoted(name)} must be written {form}")
    is_absolute = os.path.isabs(written)
    root = root_path(vault) if is_absolute else vault.root
    place = Path(os.path.realpath(written) if is_absolute else os.path.normpath(root / written))
    if not place.is_relative_to(root):
        hint = "move it in, or put glass.toml above both"
        raise BlockError(f"the file of the connection {quoted(name)} is outside the root; {hint}")
    path = place.relative_to(vault.root).as_posix()
    if not exists(vault, path):
        raise BlockError(
            f"the file of the connection {quoted(name)} is not there; give its path from the root"
        )
    return path


def read_server(vault: Vault, name: str, query: Query) -> RawTable:
    settings = connection(vault, name)
    address, read = settings.address(), _reader(settings.address())
    if logging.lastResort:
        logging.lastResort.addFilter(_is_from_another_thread)
    # A driver may wait for ever on a silent server, so it gets a thread that can be left behind.
    with out_of_turn(), QueryLimiter(limits(vault)) as limiter:
        outcome = in_background(lambda: read(address, query, limiter), _THREAD_NAME)
        wait([outcome], limiter.seconds + _SECONDS_TO_STOP)
    raw = outcome.result(0)
    expires_in(vault, settings.refresh)
    return raw


def _is_from_another_thread(record: logging.LogRecord) -> bool:
    """Drops the query thread's logs: some drivers log the address, and Python prints unhandled records."""
    return record.threadName != _THREAD_NAME


def _reader(address: str) -> Callable[[str, Query, QueryLimiter], RawTable]:
    if "://" not in address:
        raise ConnectionFailure("its variable holds no address, such as postgresql://user:password@host/name")
    if address.startswith("sc://"):
        # Results come as Arrow and not through pandas, and a failed connection has its own message.
        warnings.filterwarnings("ignore", r"PySpark does not yet fully support pandas|\[RETRIES_EXCEEDED")
        with needing("pyspark"):
            from glass.sources.databases import spark
        return spark.read
    drivers = (module for kind, module in _DRIVER_MODULES.items() if address.startswith(kind))
    with needing(next(drivers, "sqlalchemy")):
        from glass.sources.databases import server
    return server.read
