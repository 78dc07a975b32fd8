"""The output folder. glass lists what it wrote there, with digests, and touches nothing else."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

lazy from filelock import FileLock

from glass.atomic import replacing
from glass.errors import GlassError, UsageError
from glass.memo import flattened, probe
from glass.site.manifest import Manifest, digests_of, digests_of_file
from glass.site.seal import Owner, owner_of_page
from glass.vault import Vault, expires_in
from glass.vault.files import read_version, stamp_of
from glass.vault.names import ancestors, fold, is_note
from glass.vault.outputs import ASSETS_FOLDER, OUTPUT_MARKER
from glass.vault.vault import shown
lazy from glass.site.recovery import survey

_IN_THE_WAY = {
    "other": "glass did not write the file that is there; move it away",
    "unverified": "the one that is there may have been edited by hand; keep what you need, then delete it",
}

_TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".parquet")


def output_folder(vault: Vault, chosen: str | os.PathLike[str] | None, format: str) -> Path:
    """The folder that was asked for, or else the one in glass.toml, or else `site`."""
    configured = vault.root / vault.settings.output if vault.settings.output else "site"
    folder = Path(os.path.realpath(chosen or configured))
    notes = vault.root / vault.target
    if folder.suffix.lower() in (".png", ".svg", ".pdf", ".html") and not folder.is_dir():
        raise UsageError("-o names the folder for a site; for one chart as a file, use `glass export`")
    if notes.is_relative_to(folder):
        raise UsageError("the output folder is, or holds, the notes; choose another with -o")
    # A Markdown copy may join another generator's own pages, elsewhere in the root.
    is_among_notes = folder.is_relative_to(notes if format == "markdown" else vault.root)
    is_among_notes &= not os.path.exists(folder / OUTPUT_MARKER)
    if is_among_notes and (note := next((path for path in folder.rglob("*") if is_note(path.name)), None)):
        hint = "choose another with -o, or delete it if it is an earlier output"
        raise UsageError(f"the output folder has notes in it, such as '{shown(note)}'; {hint}")
    # Once it is marked as an output, no block would find its files.
    if is_among_notes and not any(folder.glob("*.html")):
        for path in (each for each in folder.glob("*") if each.suffix.lower() in _TABLE_ENDINGS):
            raise UsageError(
                f"the output folder has data in it, such as '{shown(path)}'; choose another with -o"
            )
    return folder


def mark_as_output(folder: Path) -> None:
    """Call it before the vault is listed, so that what the folder holds is not taken for input."""
    with suppress(OSError):  # A folder that is not there holds nothing, and `Output` reports other faults.
        (folder / OUTPUT_MARKER).mkdir()


class Output:
    """A context manager that locks the folder, so that one build writes to it at a time."""

    def __init__(self, vault: Vault, folder: Path, is_copy: bool) -> None:
        self._vault, self.folder, self._is_copy = vault, folder, is_copy
        self._marker = folder / OUTPUT_MARKER
        self._folder_lock = FileLock(self._marker / "lock")
        self._manifest_lock = threading.Lock()
        self._just_written: dict[str, set[str]] = {}
        self.withheld_unmarked = self._marker / "withheld-unmarked"
        """An empty file, once a build has withheld notes because they lacked `publish: true`."""
        self.changed: set[str] = set()
        self.spared: list[str] = []
        """Outdated files that were left, because someone had put their own in their place."""

    def __enter__(self) -> Self:
        try:
            self._marker.mkdir(parents=True, exist_ok=True)
            self._folder_lock.acquire()
            for leftover in self._marker.glob(".*.tmp"):
                leftover.unlink()
            self._manifest = Manifest(self._marker)
            if self._has_unrecorded_files():
                self._recover()
        except OSError as error:
            self._folder_lock.release()
            raise GlassError(f"cannot write to the output folder '{self.folder}': {error.strerror}") from None
        return self

    def __exit__(self, *exception: object) -> None:
        self._folder_lock.release()

    @property
    def unverified(self) -> set[str]:
        return self._manifest.unverified

    def has(self, name: str, digest: str) -> bool:
        """Whether the file is there with this content, whoever wrote it. Raises `OSError`."""
        if name in self._just_written:
            return digest in self._just_written[name]
        known, path = self._manifest.written.get(name, ()), f"{self.folder}/{name}"
        if (not known and not os.path.exists(path)) or _digest(self._vault, path) != digest:
            return False
        if digest not in known and (known or self._owner(name) != "other"):
            with self._manifest_lock:
                self._manifest.add(name, digests_of_file(Path(path)))
        return True

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        """Raises `OSError`, also when the place is taken by a file that is not ours."""
        path = self._inside(name)
        with replacing(path, self._marker) as temporary:
            with temporary.open("wb") as file:
                digests = digests_of(_writing(chunks, file))
            with self._manifest_lock:
                self._make_way(name, path)
                owner = self._owner(name) if os.path.lexists(path) else "glass"
                if owner == "other" or (owner == "unverified" and digests.isdisjoint(digests_of_file(path))):
                    raise FileExistsError(0, _IN_THE_WAY[owner])
                self._manifest.add(name, digests)
            path.parent.mkdir(parents=True, exist_ok=True)
        self._just_written[name] = digests
        self._manifest.settle(name, digests)
        self.changed.add(name)

    def keep_only(self, names: set[str]) -> list[tuple[str, OSError]]:
        """Remove whatever else glass wrote. Gives what could not be removed or recorded."""
        failures = []
        for name in sorted((self._manifest.written.keys() | self.unverified) - names):
            try:
                self._remove(name)
            except OSError as error:
                failures.append((name, error))
        try:
            self._manifest.save()
        except OSError as error:
            failures.append((OUTPUT_MARKER, error))
        return failures

    def _has_unrecorded_files(self) -> bool:
        """The record may be lost, or git may have brought a site that was built elsewhere without it."""
        written = self._manifest.written
        if not written:
            return os.listdir(self.folder) != [OUTPUT_MARKER]
        indexes = (name for name in written if ASSETS_FOLDER.fullmatch(name.removesuffix("/search.js")))
        digests = {name: _digest(self._vault, f"{self.folder}/{name}") for name in indexes}
        return any(digest and digest not in written[name] for name, digest in digests.items())

    def _recover(self) -> None:
        for name, owner in survey(self._vault, self.folder, self._is_copy).items():
            if owner == "glass":
                self._manifest.settle(name, digests_of_file(self.folder / name))
            elif name not in self._manifest.written:
                self.unverified.add(name)
        self._manifest.save()

    def _owner(self, name: str) -> Owner:
        path, known = self.folder / name, self._manifest.written.get(name)
        if path.is_symlink() or not path.is_file():
            return "other"
        # A crash can leave a file empty.
        if known and (not path.stat().st_size or known & digests_of_file(path)):
            return "glass"
        if name.endswith(".html"):
            return owner_of_page(path.read_bytes(), name)
        return "unverified" if known or name in self.unverified else "other"

    def _make_way(self, name: str, path: Path) -> None:
        """Remove outdated files of ours that stand where `name` goes."""
        written = self._manifest.written
        in_the_way = [other for other in ancestors(name) if other in written]
        if path.is_dir():
            in_the_way += [other for other in written if other.startswith(f"{name}/")]
        elif name not in written and name not in self.unverified and path.exists():
            # Where letter case does not count, a renamed note's old page is in the new one's place.
            in_the_way += [
                other
                for other in written
                if fold(other) == fold(name)
                and (self.folder / other).exists()
                and path.samefile(self.folder / other)
            ]
        for other in in_the_way:
            self._remove(other)

    def _remove(self, name: str) -> None:
        path, owner = self._inside(name), self._owner(name)
        if owner == "glass":
            path.unlink()
            self.changed.add(name)
        elif owner == "other" and os.path.lexists(path):
            self.spared.append(name)
        self._manifest.drop(name)
        if owner == "unverified":
            self.unverified.add(name)
            return
        self.unverified.discard(name)
        with suppress(OSError):
            while (path := path.parent) != self.folder:
                path.rmdir()

    def _inside(self, name: str) -> Path:
        path = self.folder / name
        if "/" in name and not Path(os.path.realpath(path.parent)).is_relative_to(self.folder):
            raise PermissionError(0, "a link on the way leads out of the output folder")
        return path


def _writing(chunks: Iterable[bytes], file: BinaryIO) -> Iterator[bytes]:
    for chunk in chunks:
        file.write(chunk)
        yield chunk


@probe
def _stamp(vault: Vault, path: str) -> tuple[int, ...] | None:
    return stamp_of(path)


@flattened
def _digest(vault: Vault, path: str) -> str | None:
    """An output file's digest. The file is read again only when its stamp has changed."""
    if (stamped := _stamp(vault, path)) is None:
        return None
    with suppress(OSError):
        content, is_as_stamped = read_version(path, stamped)
        if is_as_stamped:
            return content.digest
    expires_in(vault, 0)
    return None
