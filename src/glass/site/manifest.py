"""The list of what glass wrote into an output folder, kept in that folder."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from xxhash import xxh3_128

from glass.atomic import replacing

_PARENT_FOLDER = re.compile(r"(?<![^/\\])\.\.(?![^/\\])")


class Manifest:
    """Two files with a JSON list on each line. Its methods raise `OSError`."""

    def __init__(self, folder: Path) -> None:
        self._written_path, self._unverified_path = folder / "files", folder / "unverified"
        text = _text_of(self._written_path)
        self.written: dict[str, set[str]] = {}
        """The digests that each file may have. While it is being replaced, those of both versions."""
        for name, *digests in _entries(text):
            self.written.setdefault(name, set()).update(digests)
        # `add` leaves no line end after its entry, so a killed build's file counts as unsaved.
        self._is_saved = text.endswith("\n")
        self.unverified = {name for name, *_ in _entries(_text_of(self._unverified_path))}
        """Files that fail the build until someone removes them, or takes them off this list."""

    def add(self, name: str, digests: set[str]) -> None:
        """Call it before the file is in place, so that a killed build leaves nothing unrecorded."""
        with self._written_path.open("ab") as file:
            file.write(f"\n{json.dumps([name, *sorted(digests)])}".encode())
        self.settle(name, self.written.get(name, set()) | digests)
        self.unverified.discard(name)

    def settle(self, name: str, digests: set[str]) -> None:
        """Record the digests of a file that is in place, instead of any earlier ones."""
        self.written[name], self._is_saved = digests, False

    def drop(self, name: str) -> None:
        if self.written.pop(name, None) is not None:
            self._is_saved = False

    def save(self) -> None:
        if self.unverified:
            _write(self._unverified_path, ([name] for name in self.unverified))
        else:
            self._unverified_path.unlink(missing_ok=True)
        if not self._is_saved:
            _write(self._written_path, ([name, *sorted(digests)] for name, digests in self.written.items()))
            self._is_saved = True


def digests_of(chunks: Iterable[bytes]) -> set[str]:
    """Of the bytes as they are and without carriage returns, which git may add or remove."""
    exact, plain = xxh3_128(), xxh3_128()
    for chunk in chunks:
        exact.update(chunk)
        plain.update(chunk.replace(b"\r", b""))
    return {exact.hexdigest(), plain.hexdigest()}


def digests_of_file(path: Path) -> set[str]:
    with path.open("rb") as file:
        return digests_of(iter(partial(file.read, 1 << 18), b""))


def _text_of(path: Path) -> str:
    return path.read_text("ascii", "replace") if path.exists() else ""


def _entries(text: str) -> Iterator[list[str]]:
    for line in text.splitlines():
        try:
            name, *digests = json.loads(line)
            if name and not os.path.isabs(name) and not _PARENT_FOLDER.search(name):
                yield [name, *map(str, digests)]
        except ValueError, TypeError:
            continue  # The last line of a build that was killed may be cut short.


def _write(path: Path, entries: Iterable[list[str]]) -> None:
    text = "".join(f"{json.dumps(entry)}\n" for entry in sorted(entries))
    if text != _text_of(path) or not path.exists():
        with replacing(path, path.parent) as temporary:
            temporary.write_bytes(text.encode())
