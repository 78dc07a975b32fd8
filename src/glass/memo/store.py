"""Keeps answers between runs, in one SQLite file for each vault."""

import os
import pickle
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path
from xxhash import xxh3_128_digest, xxh3_128_hexdigest

from glass.memo.versions import installation_digest

Key = tuple[Any, ...]
"""A question's name, then its arguments."""
Needs = dict[Key, int]

CACHE_BYTES = 500_000_000
# A chosen folder may hold other databases, which must never be evicted.
_OWN_FILES = "[0-9a-f]" * 32 + ".sqlite"
_DAMAGE = (sqlite3.Error, OSError, zlib.error, TypeError)


class Store:
    """The cache is never needed, so whatever goes wrong with it costs only time."""

    def __init__(self, root: Path, target: str, folder: str | os.PathLike[str] | None = None) -> None:
        """A chosen `folder` serves a vault wherever that lies. The default one is shared by all vaults."""
        chosen = folder or os.environ.get("GLASS_CACHE_DIR")
        name = xxh3_128_hexdigest(ascii((None if chosen else root, target, installation_digest())).encode())
        folder = Path(chosen).absolute() if chosen else user_cache_path("glass", appauthor=False)
        self._path = folder / f"{name}.sqlite"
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
        for path in self._path.parent.glob(_OWN_FILES):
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


def _id(key: Key) -> bytes:
    return xxh3_128_digest(repr(key).encode())


def _pack(value: object) -> bytes:
    # zlib's checksum is what keeps damaged bytes from reaching pickle.
    return zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)


def _unpack(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))
