"""The only way to the disk, and it leads nowhere outside the root."""

import os
import stat
import time
from pathlib import Path
from typing import Any, NamedTuple

from xxhash import xxh3_128

from glass.errors import BlockError, quoted
from glass.memo import derived, probe
from glass.vault.vault import Vault

OUTPUT_MARKER = ".glass"
"""A folder that holds this is one that glass wrote, and is never read as input."""

_COARSEST_CLOCK_NS = 2_000_000_000


class Content(NamedTuple):
    digest: str = ""
    problem: str = ""


class Listing(NamedTuple):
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
    except (OSError, ValueError):
        return None
    is_file = stat.S_ISREG(status.st_mode)
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino) if is_file else None


def digest_of(data: bytes) -> str:
    return xxh3_128(data).hexdigest()


def digest_of_file(path: str) -> str:
    digest = xxh3_128()
    with open(path, "rb", buffering=0) as file:
        while chunk := file.read(1 << 18):
            digest.update(chunk)
    return digest.hexdigest()


@probe
def stamp(vault: Vault, path: str) -> tuple[int, ...] | None:
    found, now = stamp_of(f"{vault.root}/{path}"), time.time_ns()
    # A second save within one tick of the file system's clock would leave the stamp as it was.
    return (*found, now) if found and abs(now - found[0]) < _COARSEST_CLOCK_NS else found


@derived
def content(vault: Vault, path: str) -> Content | None:
    """Lets a file that was only touched, or checked out again, change nothing."""
    if stamp(vault, path) is None:
        return None
    real = os.path.realpath(vault.root / path)
    if not real.startswith(os.path.join(vault.root, "")):
        return Content(problem="it is a link that leads outside the root")
    try:
        return Content(digest_of_file(real))
    except OSError as error:
        return Content(problem=error.strerror or "it cannot be opened")


def exists(vault: Vault, path: str) -> bool:
    return content(vault, path) is not None


def locate(vault: Vault, path: str) -> Path:
    """Where to read a file."""
    found = content(vault, path) or Content(problem="there is no such file")
    if found.problem:
        raise BlockError(f"cannot read {quoted(path, 200)}: {found.problem}")
    return vault.root / path


def read_bytes(vault: Vault, path: str) -> bytes:
    try:
        return locate(vault, path).read_bytes()
    except OSError as error:
        raise BlockError(f"cannot read {quoted(path, 200)}: {error.strerror}") from None


def files_behind(probes: set[tuple[Any, ...]]) -> frozenset[str]:
    """The files, present or not, among the probes that `Memo.probes_taken` found."""
    return frozenset(key[1] for key in probes if key[0] == "vault.files.stamp")


@probe
def listing(vault: Vault) -> Listing:
    files, links, skipped = [], {}, []
    folders, followed = [("", "")], set()
    for folder, real_folder in folders:
        try:
            entries = sorted(os.scandir(vault.root / folder), key=lambda entry: entry.name)
        except OSError as error:
            skipped.append((folder.rstrip("/"), f"cannot read the folder: {error.strerror}"))
            continue
        is_asked_for = f"{vault.target}/".startswith(folder)
        if not is_asked_for and any(entry.name == OUTPUT_MARKER for entry in entries):
            continue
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
    return Listing(tuple(sorted(files)), links, tuple(skipped))
