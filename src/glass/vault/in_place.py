"""Files that a database engine opens by itself, since they may be larger than memory."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import Context
from typing import Literal, NamedTuple, Self

from glass.memo import derived
from glass.vault.files import content, stamp, stamp_of, unreadable, vanished
from glass.vault.vault import Vault, expires_in, root_path

DatabaseFormat = Literal["sqlite", "sqlite-wal", "duckdb"]

DATABASE_ENDINGS = (".sqlite", ".sqlite3", ".db", ".db3", ".duckdb", ".ddb")
LOG_ENDINGS = ("-wal", ".wal")
"""Added to a database's name, they name its write-ahead log, which holds its latest rows."""
COMPANION_ENDINGS = (*LOG_ENDINGS, "-shm", "-journal")

_LARGEST_DIGESTED = 50_000_000


class _Stamp(NamedTuple):
    """A stamp without ctime, which changes whenever root opens a log, since SQLite then sets its owner."""

    modified: int
    size: int
    inode: int

    @classmethod
    def of(cls, stamped: tuple[int, ...] | None) -> Self | None:
        return cls(stamped[0], *stamped[2:4]) if stamped else None


@contextmanager
def opened_in_place(vault: Vault, paths: tuple[str, ...], has_locks: bool) -> Iterator[list[str]]:
    """Gives the files' real paths, and makes the answer depend on them and on their write-ahead logs.

    An engine that `has_locks` sees one whole version of a file, even while another program writes to it.
    """
    real = [_real_path_inside(vault, path) for path in paths]
    logs = []
    for path in real if database_format(vault, paths[0]) else ():
        # Write-ahead logs lie beside the real file, not beside a link to it.
        for ending in COMPANION_ENDINGS:
            if _real_path(vault, path + ending) is not None:
                _real_path_inside(vault, path + ending)
        logs += [path + ending for ending in LOG_ENDINGS]
    # Not recorded as a dependency, so that merely touching a small file keeps the answer fresh.
    seen = {path: _Stamp.of(Context().run(stamp, vault, path)) for path in (*paths, *logs)}
    is_large = sum(each.size for path in paths if (each := seen[path])) > _LARGEST_DIGESTED
    for path in seen:
        # A query may need far less time than reading all of a large file.
        (stamp if is_large and path not in logs else content)(vault, path)
    before = _stamps(vault, paths)
    try:
        yield [str(vault.root / path) for path in real]
    finally:
        after = _stamps(vault, seen)
        if after != seen:
            # What was read is newer than the version that it would be stored under.
            expires_in(vault, 0)
    for path in () if has_locks else paths:
        # A file of rows that only grows, as a log of events does, keeps its earlier rows as they are.
        if before[path] != after[path] and (logs or not _has_grown(before[path], after[path])):
            vault.memo.is_outdated = True
            raise unreadable(path, "it changed while it was being read; build again")


@derived
def database_format(vault: Vault, path: str) -> DatabaseFormat | None:
    """Told from the file's first bytes. None for a file that is no database."""
    real = _real_path_inside(vault, path)
    stamp(vault, path)
    try:
        with (vault.root / real).open("rb") as file:
            head = file.read(20)
    except OSError as error:
        expires_in(vault, 0)
        raise unreadable(path, error.strerror or "it cannot be opened") from None
    if head.startswith(b"SQLite format 3\0"):
        return "sqlite-wal" if head[18:] == b"\2\2" else "sqlite"
    return "duckdb" if head[8:12] == b"DUCK" and b"\0" in head[12:] else None


def _real_path_inside(vault: Vault, path: str) -> str:
    real = _real_path(vault, path)
    if real is None:
        raise vanished(vault, path)
    if not real:
        raise unreadable(path, "it is a link that leads outside the root")
    return real


@derived
def _real_path(vault: Vault, path: str) -> str | None:
    """The path with its links followed. None if there is no such file, and empty if it leaves the root."""
    if stamp(vault, path) is None:
        return None
    root = root_path(vault)
    real = (root / path).resolve()
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else ""


def _stamps(vault: Vault, paths: Iterable[str]) -> dict[str, _Stamp | None]:
    return {path: _Stamp.of(stamp_of(f"{vault.root}/{path}")) for path in paths}


def _has_grown(before: _Stamp | None, after: _Stamp | None) -> bool:
    return bool(before and after and after.size > before.size and after.inode == before.inode)
