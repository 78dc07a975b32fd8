"""Reading the vault's files and listing its folders. Nothing outside the root is read."""

import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from xxhash import xxh3_128

from glass.errors import BlockError, quoted
from glass.memo import derived, probe
from glass.vault.outputs import copy_around, is_output
from glass.vault.vault import Vault, expires_in, root_path

_COARSEST_CLOCK_NS = 2_000_000_000
_CHUNK_BYTES = 1 << 18


class FileVersion(NamedTuple):
    digest: str = ""
    size: int = 0
    problem: str = ""


class FileListing(NamedTuple):
    files: tuple[str, ...]
    """In name order, without hidden files and folders."""
    links: dict[str, str]
    """The real path of each file that is reached through a symbolic link."""
    skipped: tuple[tuple[str, str], ...]
    """Paths that could not be listed, each with the reason."""


def stamp_of(path: str) -> tuple[int, ...] | None:
    """Changes whenever the file does. None if there is no ordinary file."""
    try:
        status = os.stat(path)
    except OSError, ValueError:
        return None
    return _stamp_from(status) if stat.S_ISREG(status.st_mode) else None


def _stamp_from(status: os.stat_result) -> tuple[int, ...]:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def digest_of(data: bytes) -> str:
    return xxh3_128(data).hexdigest()


def read_version(path: str, stamped: tuple[int, ...]) -> tuple[FileVersion, bool]:
    """The file's version, and whether it still had that stamp once it was read. Raises `OSError`."""
    digest = xxh3_128()
    with open(path, "rb", buffering=0) as file:
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
        present = _stamp_from(os.fstat(file.fileno()))
        return FileVersion(digest.hexdigest(), file.tell()), present == stamped[: len(present)]


@probe
def stamp(vault: Vault, path: str) -> tuple[int, ...] | None:
    found, now = stamp_of(f"{vault.root}/{path}"), time.time_ns()
    # A second save within one tick of the file system's clock would leave the stamp as it was.
    is_recent = found and any(abs(now - moment) < _COARSEST_CLOCK_NS for moment in found[:2])
    return (*found, now) if found and is_recent else found


@derived
def content(vault: Vault, path: str) -> FileVersion | None:
    """The file's version in this build. It stays the same when the file is only touched."""
    if (stamped := stamp(vault, path)) is None:
        return None
    root = root_path(vault)
    real = os.path.realpath(os.path.join(root, path))
    if not real.startswith(os.path.join(root, "")):
        return FileVersion(problem="it is a link that leads outside the root")
    try:
        found, is_as_stamped = read_version(real, stamped)
    except OSError as error:
        return FileVersion(problem=_failure(vault, error))
    if not is_as_stamped:
        # This version must not be kept under the old stamp, which returns if a folder is moved back.
        _record_change(vault)
    return found


@derived
def exists(vault: Vault, path: str) -> bool:
    return stamp(vault, path) is not None


def readable_content(vault: Vault, path: str) -> FileVersion:
    found = content(vault, path)
    if found is None:
        raise vanished(vault, path)
    if found.problem:
        raise unreadable(path, found.problem)
    return found


def read_bytes(vault: Vault, path: str) -> bytes:
    return b"".join(read_chunks(vault, path, readable_content(vault, path).size))


def read_chunks(vault: Vault, path: str, chunk_bytes: int = _CHUNK_BYTES) -> Iterator[bytes]:
    """The bytes that `content` took its digest of. Raises after the last chunk if the file has changed.

    Answers are stored under that digest, and those bytes decided whether a note may be published.
    """
    expected, digest = readable_content(vault, path), xxh3_128()
    try:
        with open(f"{vault.root}/{path}", "rb") as file:
            # What has been appended since, as to a log, is left for the next build.
            while chunk := file.read(min(chunk_bytes, expected.size - file.tell())):
                digest.update(chunk)
                yield chunk
    except OSError as error:
        raise unreadable(path, _failure(vault, error)) from None
    if digest.hexdigest() != expected.digest:
        _record_change(vault)
        raise unreadable(path, "it changed while it was being read; build again")


def unreadable(path: str, reason: str) -> BlockError:
    return BlockError(f"cannot read {quoted(path, 200)}: {reason}")


def vanished(vault: Vault, path: str) -> BlockError:
    """The error for a file that was there when its folder was listed. The build starts again."""
    vault.memo.is_outdated = True
    return unreadable(path, "there is no such file")


def _failure(vault: Vault, error: OSError) -> str:
    """Why a file could not be read. It is not cached, since the cause may pass without changing the stamp."""
    if isinstance(error, FileNotFoundError):
        vault.memo.is_outdated = True
    expires_in(vault, 0)
    return error.strerror or "it cannot be opened"


def _record_change(vault: Vault) -> None:
    """A file changed during the build: have the build start again, and keep nothing that rests on this."""
    vault.memo.is_outdated = True
    expires_in(vault, 0)


def files_behind(probes: set[tuple[Any, ...]]) -> frozenset[str]:
    """The files, present or not, among the probes that `Memo.probes_taken` found."""
    return frozenset(key[1] for key in probes if key[0] == "vault.files.stamp")


@probe
def listing(vault: Vault) -> FileListing:
    files, links, skipped = [], {}, []
    folders, followed, copies = [("", "")], set(), set()
    for folder, real_folder in folders:
        try:
            entries = sorted(os.scandir(vault.root / folder), key=lambda entry: entry.name)
        except OSError as error:
            skipped.append((folder.rstrip("/"), f"cannot read the folder: {error.strerror}"))
            continue
        if not _is_asked_for(vault, folder) and is_output(entries):
            continue
        if (copy := copy_around(folder, entries)) and not _is_asked_for(vault, copy):
            copies.add(copy)
        for entry in entries:
            if entry.name.startswith("."):
                continue
            path, real = folder + entry.name, real_folder + entry.name
            if entry.is_symlink():
                target = Path(os.path.realpath(entry.path))
                if not target.is_relative_to(vault.root) or not os.path.exists(target):
                    skipped.append((path, "the link is not followed: it leads to nothing inside the root"))
                    continue
                real = target.relative_to(vault.root).as_posix()
                is_loop = (vault.root / real_folder).is_relative_to(target) or real in followed
                if is_loop or any(part.startswith(".") for part in real.split("/")):
                    continue
                if target.is_dir():
                    followed.add(real)
            if entry.is_dir():
                folders.append((f"{path}/", f"{real}/"))
            elif entry.is_file():
                files.append(path)
                if real != path:
                    links[path] = real
    if copies:
        files = [path for path in files if not path.startswith(tuple(copies))]
        reason = "not read: it is a Markdown copy that glass wrote; remove it, or move it out of the root"
        skipped += [(copy.rstrip("/"), reason) for copy in sorted(copies)]
    return FileListing(tuple(sorted(files)), links, tuple(skipped))


def _is_asked_for(vault: Vault, folder: str) -> bool:
    """Whether the folder is, or holds, what is being built. Then it is read even if glass wrote it."""
    return f"{vault.target}/".startswith(folder)
