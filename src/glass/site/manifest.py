"""The list of what glass wrote into an output folder, kept in that folder."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from xxhash import xxh3_128

from glass.atomic import replacing


class Manifest:
    """Its methods raise `OSError`."""

    def __init__(self, folder: Path) -> None:
        self._files, self._doubtful_list = folder / "files", folder / "doubtful"
        self._saved = {path: _text_of(path) for path in (self._files, self._doubtful_list)}
        self.written: dict[str, set[str]] = {}
        """The digests that each file may have. While it is being replaced, those of both versions."""
        for name, *digests in _entries(self._saved[self._files]):
            self.written.setdefault(name, set()).update(digests)
        self.doubtful = {name for name, *_ in _entries(self._saved[self._doubtful_list])}
        """Files that fail the build until someone removes them, or takes them off this list."""

    def add(self, name: str, digests: set[str]) -> None:
        """Call it before the file is in place, so that a killed build leaves nothing unrecorded."""
        with self._files.open("ab") as file:
            file.write(f"\n{json.dumps([name, *sorted(digests)])}".encode())
        self._saved[self._files] = None
        self.written.setdefault(name, set()).update(digests)
        self.doubtful.discard(name)

    def save(self) -> None:
        doubtful_lines = "".join(f"{json.dumps([name])}\n" for name in sorted(self.doubtful))
        files = "".join(
            f"{json.dumps([name, *sorted(each)])}\n" for name, each in sorted(self.written.items())
        )
        if not doubtful_lines:
            self._doubtful_list.unlink(missing_ok=True)
            self._saved[self._doubtful_list] = ""
        for path, text in ((self._doubtful_list, doubtful_lines), (self._files, files)):
            if text != self._saved[path]:
                with replacing(path, path.parent) as temporary:
                    temporary.write_bytes(text.encode())
                self._saved[path] = text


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


def _text_of(path: Path) -> str | None:
    return path.read_text("ascii", "replace") if path.exists() else None


def _entries(text: str | None) -> Iterator[list[str]]:
    for line in (text or "").splitlines():
        with suppress(ValueError, TypeError):  # The last line of a build that was killed may be cut short.
            name, *digests = json.loads(line)
            if name and not os.path.isabs(name) and ".." not in re.split(r"[/\\]", name):
                yield [name, *map(str, digests)]
