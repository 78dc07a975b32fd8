"""Keeps answers between runs, in one SQLite file for each vault."""

import os
import pickle
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_cache_path
from xxhash import xxh3_128_digest, xxh3_128_hexdigest

from glass.memo.questions import QuestionKey
from glass.memo.versions import installation_digest

Dependencies = dict[QuestionKey, int]
"""The questions that one question asked, each with the digest of its answer."""
StorePart = Literal["flattened", "ordinary"]
"""A table of batches. A build with nothing to redo reads only the first."""
StoredAnswer = tuple[int, Dependencies, bytes | None]
"""An answer's digest, its needs and, if it is small, its pickled value."""

CACHE_BYTES = 500_000_000
_SMALL_BYTES = 500
_MOST_BATCHES = 30
_PACKING: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: True,
}
# A chosen folder may hold other databases, which must never be evicted.
_OWN_FILES = "[0-9a-f]" * 32 + ".sqlite"
_DAMAGE = (sqlite3.Error, OSError, zstd.ZstdError, TypeError, pickle.UnpicklingError)


class Store:
    """The cache is never needed, so whatever goes wrong with it costs only time.

    A part is read whole, which is far quicker in a few batches than row by row. Each commit adds a
    batch, and later ones override earlier ones. Large values have rows of their own, read only when wanted.
    """

    def __init__(self, root: Path, target: str, folder: str | os.PathLike[str] | None = None) -> None:
        """In a chosen `folder` the file is not named after the root, so it serves a checkout elsewhere."""
        chosen = folder or os.environ.get("GLASS_CACHE_DIR")
        name = xxh3_128_hexdigest(ascii((None if chosen else root, target, installation_digest())).encode())
        folder = Path(chosen).absolute() if chosen else user_cache_path("glass", appauthor=False)
        self._path = folder / f"{name}.sqlite"
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._entries: dict[QuestionKey, StoredAnswer] = {}
        self._batches: dict[StorePart, dict[QuestionKey, StoredAnswer | None]] = defaultdict(dict)
        """What is not yet committed. None stands for a forgotten answer."""
        self._large: dict[bytes, bytes | None] = {}

    def entries(self, part: StorePart) -> dict[QuestionKey, StoredAnswer]:
        """Reads a part. Call it once, before any other use of the part's answers."""
        entries: dict[QuestionKey, StoredAnswer] = {}
        with self._surviving_damage(), self._database() as database:
            rows = database.execute(f"SELECT id, entries FROM {part} ORDER BY id").fetchall()
            found: dict[QuestionKey, Any] = {}
            for _, packed in rows:
                found |= pickle.loads(_checked(packed))
            entries = {key: entry for key, entry in found.items() if entry}
            self._entries |= entries
            sizes = [len(packed) for _, packed in rows]
            if len(rows) > _MOST_BATCHES or sum(sizes) > 1.5 * max(sizes, default=0):
                database.execute(f"DELETE FROM {part} WHERE id <= ?", rows[-1][:1])
                database.execute(f"INSERT INTO {part} VALUES (?, ?)", (rows[-1][0], _sealed(entries)))
            self._path.touch()
        return entries

    def value(self, key: QuestionKey, digest: int, otherwise: object) -> Any:
        with self._surviving_damage():
            if (entry := self._entries.get(key)) is None or entry[0] != digest:
                return otherwise
            if entry[2] is not None:
                return pickle.loads(entry[2])
            row_id = _id(key)
            if row := self._database().execute("SELECT value FROM large WHERE id = ?", [row_id]).fetchone():
                label, _, pickled = zstd.decompress(row[0]).partition(b"\n")
                return pickle.loads(pickled) if label == _label(row_id, digest) else otherwise
        return otherwise

    def put(self, part: StorePart, key: QuestionKey, digest: int, needs: Dependencies, value: object) -> None:
        pickled = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        is_small, large = len(pickled) <= _SMALL_BYTES, {}
        if not is_small:
            row_id = _id(key)
            large[row_id] = zstd.compress(b"%s\n%s" % (_label(row_id, digest), pickled), options=_PACKING)
        with self._lock:
            self._entries[key] = self._batches[part][key] = digest, needs, pickled if is_small else None
            self._large |= large

    def forget(self, part: StorePart, key: QuestionKey) -> None:
        with self._lock:
            if self._entries.pop(key, None):
                self._batches[part][key] = self._large[_id(key)] = None

    def commit(self) -> None:
        if not self._batches:
            return
        with self._surviving_damage():
            batches, large = self._batches, self._large.items()
            self._batches, self._large = defaultdict(dict), {}
            with self._database() as database:
                for part, batch in batches.items():
                    database.execute(f"INSERT INTO {part} (entries) VALUES (?)", [_sealed(batch)])
                database.executemany("REPLACE INTO large VALUES (?, ?)", (row for row in large if row[1]))
                database.executemany(
                    "DELETE FROM large WHERE id = ?", (row[:1] for row in large if not row[1])
                )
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
                "CREATE TABLE IF NOT EXISTS flattened (id INTEGER PRIMARY KEY, entries BLOB);"
                "CREATE TABLE IF NOT EXISTS ordinary (id INTEGER PRIMARY KEY, entries BLOB);"
                "CREATE TABLE IF NOT EXISTS large (id BLOB PRIMARY KEY, value BLOB)"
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


def _id(key: QuestionKey) -> bytes:
    return xxh3_128_digest(repr(key).encode())


def _label(row_id: bytes, digest: int) -> bytes:
    return f"{row_id.hex()} {digest}".encode()


def _sealed(entries: object) -> bytes:
    pickled = pickle.dumps(entries, pickle.HIGHEST_PROTOCOL)
    return xxh3_128_digest(pickled) + pickled


def _checked(sealed: bytes) -> memoryview:
    """Damaged bytes must not reach pickle."""
    pickled = memoryview(sealed)[16:]
    if xxh3_128_digest(pickled) != sealed[:16]:
        raise pickle.UnpicklingError
    return pickled
