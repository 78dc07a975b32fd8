"""Keeps answers between runs, in one SQLite file for each vault in the user's cache folder."""

import os
import pickle
import sqlite3
import sys
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path
from xxhash import xxh3_128_digest, xxh3_128_hexdigest

Key = tuple[Any, ...]
"""A question's name, then its arguments."""
Needs = dict[Key, int]

CACHE_BYTES = 500_000_000
_LIBRARIES = """altair babel bs4 duckdb jinja2 lark latex2mathml markdown_it mdit_py_plugins nh3 numpy orjson
    pandas pathspec pyarrow pygments python_calamine vl_convert xlrd xlsxwriter yaml"""
_DAMAGE = (sqlite3.Error, OSError, zlib.error, TypeError)


class Store:
    """The cache is never needed, so whatever goes wrong with it costs only time."""

    def __init__(self, *scope: object) -> None:
        name = xxh3_128_hexdigest(repr((scope, _installed_versions())).encode())
        self._path = user_cache_path("glass", appauthor=False) / f"{name}.sqlite"
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._unsaved: dict[bytes, tuple[str, bytes, bytes]] = {}

    def records(self) -> list[tuple[Key, tuple[int, Needs]]]:
        with self._surviving_damage():
            records = [_unpack(row[0]) for row in self._database().execute("SELECT record FROM answers")]
            self._path.touch()
            return records
        return []

    def value(self, key: Key, digest: int, otherwise: object) -> Any:
        query = "SELECT value FROM answers WHERE id = ? AND digest = ?"
        with self._surviving_damage():
            if row := self._database().execute(query, (_id(key), str(digest))).fetchone():
                packed_key, packed_digest, value = _unpack(row[0])
                return value if (packed_key, packed_digest) == (_id(key), digest) else otherwise
        return otherwise

    def put(self, key: Key, digest: int, needs: Needs, value: object) -> None:
        row_id = _id(key)
        row = str(digest), _pack((key, (digest, needs))), _pack((row_id, digest, value))
        with self._lock:
            self._unsaved[row_id] = row

    def forget(self, keys: Iterable[Key]) -> None:
        with self._surviving_damage(), self._database() as database:
            database.executemany("DELETE FROM answers WHERE id = ?", ([_id(key)] for key in keys))

    def commit(self) -> None:
        if not self._unsaved:
            return
        with self._surviving_damage():
            rows, self._unsaved = [(row_id, *row) for row_id, row in self._unsaved.items()], {}
            with self._database() as database:
                database.executemany("REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)
            self._evict()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _database(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, check_same_thread=False)
            self._connection.executescript(
                "PRAGMA auto_vacuum = FULL; PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS answers"
                " (id BLOB PRIMARY KEY, digest TEXT, record BLOB, value BLOB)"
            )
        return self._connection

    @contextmanager
    def _surviving_damage(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except _DAMAGE:
                self._discard(self._path)

    def _evict(self) -> None:
        """Drop the vaults that were built longest ago, until the rest fit."""
        files = []
        for path in self._path.parent.glob("*.sqlite"):
            with suppress(OSError):
                files.append((path.stat(), path))
        room = CACHE_BYTES
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            room -= status.st_size
            if room < 0:
                self._discard(path)

    def _discard(self, path: Path) -> None:
        if path == self._path:
            self.close()
        with suppress(OSError):
            path.unlink()


def _installed_versions() -> list[object]:
    """Changes when glass or a library does. File times cost far less to read than package metadata."""
    sources = [spec.origin for name in _LIBRARIES.split() if (spec := find_spec(name)) and spec.origin]
    for folder, subfolders, names in os.walk(Path(__file__).parent.parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        sources += [os.path.join(folder, name) for name in sorted(names)]
    return [sys.version, *((status.st_mtime_ns, status.st_size) for status in map(os.stat, sources))]


def _id(key: Key) -> bytes:
    return xxh3_128_digest(repr(key).encode())


def _pack(value: object) -> bytes:
    # zlib's checksum is what keeps damaged bytes from reaching pickle.
    return zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)


def _unpack(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))
