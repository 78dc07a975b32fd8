"""The output folder. glass lists the files that it wrote there, and touches no others."""

import json
import os
import shutil
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock

from glass.atomic import replacing
from glass.errors import GlassError, UsageError
from glass.memo import derived, probe
from glass.vault import Vault
from glass.vault.files import OUTPUT_MARKER, digest_of_file, stamp_of
from glass.vault.names import fold, is_note


def output_folder(vault: Vault, chosen: str | os.PathLike[str] | None) -> Path:
    """The folder that was asked for, or else the one in glass.toml, or else `site`."""
    configured = vault.root / vault.settings.output if vault.settings.output else "site"
    folder = Path(os.path.realpath(chosen or configured))
    notes = vault.root / vault.target
    if notes.is_relative_to(folder):
        raise UsageError("the output folder is, or holds, the notes; choose another with -o")
    is_among_notes = folder.is_relative_to(notes) and not (folder / OUTPUT_MARKER).exists()
    if is_among_notes and any(is_note(path.name) for path in folder.rglob("*")):
        raise UsageError("the output folder has notes in it; choose another with -o")
    return folder


class Output:
    """Held by one build at a time."""

    def __init__(self, vault: Vault, folder: Path) -> None:
        self._vault, self.folder = vault, folder
        self._own = folder / OUTPUT_MARKER
        self._manifest = self._own / "files"
        self._one_build = FileLock(self._own / "lock")
        self._one_thread = threading.Lock()
        self.changed: set[str] = set()

    def __enter__(self) -> Self:
        try:
            self._own.mkdir(parents=True, exist_ok=True)
            self._one_build.acquire()
            for leftover in self._own.glob(".*.tmp"):
                leftover.unlink()
            self._recorded = self._manifest.read_text("ascii", "replace") if self._manifest.exists() else ""
        except OSError as error:
            self._one_build.release()
            raise GlassError(f"cannot write to the output folder '{self.folder}': {error.strerror}") from None
        self._written = set(_read_names(self._recorded))
        return self

    def __exit__(self, *exception: object) -> None:
        self._one_build.release()

    def is_current(self, name: str, digest: str) -> bool:
        return name in self._written and _digest(self._vault, f"{self.folder}/{name}") == digest

    def write(self, name: str, digest: str, content: bytes | Path) -> None:
        """Raises `OSError`, also when the place is taken by a file that is not ours."""
        path = self._inside(name)
        with self._one_thread:
            if name not in self._written:
                self._claim(name, path, digest)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, self._own) as temporary:
            if isinstance(content, Path):
                shutil.copyfile(content, temporary)
            else:
                temporary.write_bytes(content)
        self.changed.add(name)

    def keep_only(self, names: set[str]) -> list[tuple[str, OSError]]:
        """Remove whatever else glass wrote. Gives what could not be removed or recorded."""
        failures = []
        for name in sorted(self._written - names):
            try:
                self._remove(name)
            except OSError as error:
                failures.append((name, error))
        listed = "".join(f"{json.dumps(name)}\n" for name in sorted(self._written))
        if listed != self._recorded:
            try:
                with replacing(self._manifest, self._own) as temporary:
                    temporary.write_bytes(listed.encode())
            except OSError as error:
                failures.append((OUTPUT_MARKER, error))
        return failures

    def _claim(self, name: str, path: Path, digest: str) -> None:
        if os.path.lexists(path):
            # Where letter case does not count, a renamed note's old page is in the new one's place.
            twin = next((other for other in self._written if fold(other) == fold(name)), None)
            if twin and (self.folder / twin).exists() and path.samefile(self.folder / twin):
                self._remove(twin)
            elif path.is_symlink() or not path.is_file() or digest_of_file(str(path)) != digest:
                raise FileExistsError(0, "glass did not write the file that is there; move it away")
        # Recorded first, so that a build that is killed leaves no file that the next takes for a stranger's.
        with self._manifest.open("ab") as manifest:
            manifest.write(f"\n{json.dumps(name)}".encode())
        self._written.add(name)

    def _remove(self, name: str) -> None:
        path = self._inside(name)
        if not path.is_dir():
            path.unlink(missing_ok=True)
        self._written.remove(name)
        self.changed.add(name)
        with suppress(OSError):
            while (path := path.parent) != self.folder:
                path.rmdir()

    def _inside(self, name: str) -> Path:
        path = self.folder / name
        if "/" in name and not Path(os.path.realpath(path.parent)).is_relative_to(self.folder):
            raise PermissionError(0, "a link on the way leads out of the output folder")
        return path


def _read_names(manifest: str) -> Iterable[str]:
    for line in manifest.splitlines():
        with suppress(ValueError):  # The last line of a build that was killed may be cut short.
            name = json.loads(line)
            if isinstance(name, str) and name and not os.path.isabs(name) and ".." not in Path(name).parts:
                yield name


@probe
def _stamp(vault: Vault, path: str) -> tuple[int, ...] | None:
    return stamp_of(path)


@derived
def _digest(vault: Vault, path: str) -> str | None:
    if _stamp(vault, path):
        with suppress(OSError):
            return digest_of_file(path)
    return None
