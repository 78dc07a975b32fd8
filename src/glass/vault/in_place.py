"""Files that a database engine opens by itself, since they may be larger than memory."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context
from typing import Literal

from glass.errors import BlockError, quoted
from glass.memo import derived
from glass.vault.files import readable_content, stamp, stamp_of
from glass.vault.vault import Vault, expires_in, root_path

DatabaseFormat = Literal["sqlite", "sqlite-wal", "duckdb"]

DATABASE_ENDINGS = (".sqlite", ".sqlite3", ".db", ".db3", ".duckdb", ".ddb")
LOG_ENDINGS = ("-wal", ".wal")
"""After a database's name. The write-ahead log holds its latest rows."""
COMPANION_ENDINGS = (*LOG_ENDINGS, "-shm", "-journal")

_LARGEST_DIGESTED = 50_000_000


@contextmanager
def opened_in_place(vault: Vault, paths: tuple[str, ...], has_locks: bool) -> Iterator[list[str]]:
    """Gives the files' real paths, and makes the answer depend on them and on their write-ahead logs.

    An engine that `has_locks` sees one whole version of a file, even while another program writes to it.
    """
    real = [_checked(vault, path) for path in paths]
    logs = []
    for path in real if database_format(vault, paths[0]) else ():
        # The companions lie beside the file itself, and not beside a link to it.
        for ending in COMPANION_ENDINGS:
            if _real_path(vault, path + ending) is not None:
                _checked(vault, path + ending)
        logs += [path + ending for ending in LOG_ENDINGS]
    versioned = [*paths, *logs]
    for path in versioned:
        _version(vault, path)
    try:
        yield [str(vault.root / path) for path in real]
    finally:
        changed = [path for path in versioned if _has_changed(vault, path)]
        if changed:
            # What was read is newer than the version that it would be stored under.
            expires_in(vault, 0)
    for path in () if has_locks else changed:
        if path not in logs and (logs or not _has_grown(vault, path)):
            vault.memo.is_outdated = True
            raise BlockError(
                f"cannot read {quoted(path, 200)}: it changed while it was being read; build again"
            )


@derived
def database_format(vault: Vault, path: str) -> DatabaseFormat | None:
    """By the file's first bytes."""
    real = _checked(vault, path)
    stamp(vault, path)
    try:
        with (vault.root / real).open("rb") as file:
            head = file.read(20)
    except OSError as error:
        expires_in(vault, 0)
        raise BlockError(f"cannot read {quoted(path, 200)}: {error.strerror}") from None
    if head.startswith(b"SQLite format 3\0"):
        return "sqlite-wal" if head[18:] == b"\2\2" else "sqlite"
    return "duckdb" if head[8:12] == b"DUCK" and b"\0" in head[12:] else None


def _checked(vault: Vault, path: str) -> str:
    real = _real_path(vault, path)
    if real is None:
        vault.memo.is_outdated = True  # It was there when its folder was listed.
        raise BlockError(f"cannot read {quoted(path, 200)}: there is no such file")
    if not real:
        raise BlockError(f"cannot read {quoted(path, 200)}: it is a link that leads outside the root")
    return real


@derived
def _real_path(vault: Vault, path: str) -> str | None:
    """From the root. None if there is no such file, and empty if it lies outside."""
    if stamp(vault, path) is None:
        return None
    root = root_path(vault)
    real = (root / path).resolve()
    return real.relative_to(root).as_posix() if real.is_relative_to(root) else ""


@derived
def _version(vault: Vault, path: str) -> object:
    """The digest, or a large file's stamp: a query may need far less time than reading all of the file."""
    stamped = stamp(vault, path)
    if stamped is None or (stamped[2] > _LARGEST_DIGESTED and not path.endswith(LOG_ENDINGS)):
        return stamped
    return readable_content(vault, path)


def _has_changed(vault: Vault, path: str) -> bool:
    before, now = _first_stamp(vault, path), stamp_of(os.path.join(vault.root, path))
    if before is None or now is None:
        return before != now
    # The time of the last change of owner is left out: when root opens a log, SQLite sets its owner.
    return (before[0], *before[2:4]) != (now[0], *now[2:4])


def _has_grown(vault: Vault, path: str) -> bool:
    """As a log of events does, whose earlier rows stay as they are."""
    before, now = _first_stamp(vault, path), stamp_of(os.path.join(vault.root, path))
    return bool(before and now and now[2] > before[2] and now[3] == before[3])


def _first_stamp(vault: Vault, path: str) -> tuple[int, ...] | None:
    """The stamp that this build saw. It is asked aside, so that a mere touch does not undo the answer."""
    return Context().run(stamp, vault, path)
