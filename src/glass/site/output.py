"""The output folder. glass lists what it wrote there, with digests, and touches nothing else."""

import json
import os
import re
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock

from glass.atomic import replacing
from glass.errors import GlassError, UsageError
from glass.memo import derived, probe
from glass.vault import Vault
from glass.vault.files import OUTPUT_MARKER, digest_of_file, stamp_of
from glass.vault.names import ancestors, fold, is_note

_OUR_PAGE = re.compile(rb"""<meta (?=[^>]*name=["']?generator)[^>]*content=["']?glass\b""")


def output_folder(vault: Vault, chosen: str | os.PathLike[str] | None, format: str) -> Path:
    """The folder that was asked for, or else the one in glass.toml, or else `site`."""
    configured = vault.root / vault.settings.output if vault.settings.output else "site"
    folder = Path(os.path.realpath(chosen or configured))
    notes = vault.root / vault.target
    if notes.is_relative_to(folder):
        raise UsageError("the output folder is, or holds, the notes; choose another with -o")
    # A Markdown copy may join another generator's own pages, elsewhere in the root.
    is_among_notes = folder.is_relative_to(notes if format == "markdown" else vault.root)
    is_among_notes &= not os.path.exists(folder / OUTPUT_MARKER)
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
        self._has_appended = False
        self.changed: set[str] = set()
        self.spared: list[str] = []
        """Outdated files that were left, because someone else had changed them."""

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
        self._written = _read_manifest(self._recorded)
        return self

    def __exit__(self, *exception: object) -> None:
        self._one_build.release()

    def is_current(self, name: str, digest: str) -> bool:
        return self._written.get(name) == {digest} and _digest(self._vault, f"{self.folder}/{name}") == digest

    def write(self, name: str, digest: str, content: bytes | Path) -> None:
        """Raises `OSError`, also when the place is taken by a file that is not ours."""
        path = self._inside(name)
        with self._one_thread:
            self._make_way(name, path)
            if os.path.lexists(path) and not self._is_ours(name, path):
                if path.is_file() and digest_of_file(str(path)) == digest:
                    return
                raise FileExistsError(0, "glass did not write the file that is there; move it away")
            # Recorded first, so that a killed build leaves nothing that the next takes for a stranger's.
            with self._manifest.open("ab") as manifest:
                manifest.write(f"\n{json.dumps([name, digest])}".encode())
            self._has_appended = True
            self._written.setdefault(name, set()).add(digest)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, self._own) as temporary:
            if isinstance(content, Path):
                shutil.copyfile(content, temporary)
            else:
                temporary.write_bytes(content)
        self._written[name] = {digest}
        self.changed.add(name)

    def keep_only(self, names: set[str]) -> list[tuple[str, OSError]]:
        """Remove whatever else glass wrote. Gives what could not be removed or recorded."""
        failures = []
        for name in sorted(self._written.keys() - names):
            try:
                self._remove(name)
            except OSError as error:
                failures.append((name, error))
        listed = "".join(
            f"{json.dumps([name, *sorted(each)])}\n" for name, each in sorted(self._written.items())
        )
        if listed != self._recorded or self._has_appended:
            try:
                with replacing(self._manifest, self._own) as temporary:
                    temporary.write_bytes(listed.encode())
            except OSError as error:
                failures.append((OUTPUT_MARKER, error))
        return failures

    def _is_ours(self, name: str, path: Path) -> bool:
        """A page is still ours after a minifier, or git's change of line ends, has been over it."""
        if path.is_symlink() or not path.is_file():
            return False
        if digest_of_file(str(path)) in self._written.get(name, ()):
            return True
        with path.open("rb") as file:
            start = file.read(500)
        return name in self._written and (not start or bool(_OUR_PAGE.search(start)))

    def _make_way(self, name: str, path: Path) -> None:
        """Remove outdated files of ours that stand where `name` goes."""
        in_the_way = [other for other in ancestors(name) if other in self._written]
        if name not in self._written and path.exists():
            # Where letter case does not count, a renamed note's old page is in the new one's place.
            in_the_way += [
                other
                for other in self._written
                if other.startswith(f"{name}/")
                or (
                    fold(other) == fold(name)
                    and (self.folder / other).exists()
                    and path.samefile(self.folder / other)
                )
            ]
        for other in in_the_way:
            self._remove(other)

    def _remove(self, name: str) -> None:
        path = self._inside(name)
        if self._is_ours(name, path):
            path.unlink()
            self.changed.add(name)
        elif os.path.lexists(path):
            self.spared.append(name)
        del self._written[name]
        with suppress(OSError):
            while (path := path.parent) != self.folder:
                path.rmdir()

    def _inside(self, name: str) -> Path:
        path = self.folder / name
        if "/" in name and not Path(os.path.realpath(path.parent)).is_relative_to(self.folder):
            raise PermissionError(0, "a link on the way leads out of the output folder")
        return path


def _read_manifest(manifest: str) -> dict[str, set[str]]:
    """A name has two digests while its file is being replaced."""
    written: dict[str, set[str]] = {}
    for line in manifest.splitlines():
        with suppress(ValueError, TypeError):  # The last line of a build that was killed may be cut short.
            name, *digests = json.loads(line)
            if name and not os.path.isabs(name) and ".." not in re.split(r"[/\\]", name):
                written.setdefault(name, set()).update(digests)
    return written


@probe
def _stamp(vault: Vault, path: str) -> tuple[int, ...] | None:
    return stamp_of(path)


@derived
def _digest(vault: Vault, path: str) -> str | None:
    if _stamp(vault, path):
        with suppress(OSError):
            return digest_of_file(path)
    return None
