"""What Obsidian's own settings say: which notes are excluded or templates, and how daily notes are named."""

import json
import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from glass.decoding import decode
from glass.errors import Diagnostic
from glass.memo import derived, probe
from glass.vault.names import composed
from glass.vault.vault import Vault

_FOLDER = ".obsidian"

# By file, the keys that name a note or a folder of notes. Within a list, each item is looked at.
_KEPT_OUT = {
    "publish.json": ["excluded"],
    "templates.json": ["folder"],
    "daily-notes.json": ["template"],
    "zk-prefixer.json": ["template"],
    "note-composer.json": ["template"],
    "plugins/templater-obsidian/data.json": [
        "templates_folder",
        "folder_templates.template",
        "file_templates.template",
    ],
    "plugins/periodic-notes/data.json": [
        f"{period}.template" for period in ("daily", "weekly", "monthly", "quarterly", "yearly")
    ],
}
_DAY_FORMATS = {"daily-notes.json": "format", "plugins/periodic-notes/data.json": "daily.format"}


class ObsidianVault(NamedTuple):
    """A folder that holds `.obsidian`. It may be the root, or lie within it or above it."""

    folder: str
    """Its path from the root. Empty for the root, and for a folder above it."""
    path_to_root: str
    """For a folder above the root, the path from it to the root, with a closing slash."""
    patterns: tuple[str, ...]
    """Regular expressions for the paths that are kept out."""
    included: tuple[str, ...]
    """The same for the folders that Obsidian Publish includes."""
    day_formats: tuple[str, ...]
    """The names of daily notes, as formats of Moment.js."""
    problem: Diagnostic | None

    def keeps_out(self, note: str) -> bool:
        return self._matches(note, self.patterns)

    def includes(self, note: str) -> bool:
        return self._matches(note, self.included)

    def _matches(self, note: str, patterns: tuple[str, ...]) -> bool:
        path = composed(self.path_to_root + note.removeprefix(self.folder).lstrip("/"))
        return any(re.search(pattern, path, re.IGNORECASE) for pattern in patterns)


@derived
def vaults_around(vault: Vault, folder: str) -> tuple[ObsidianVault, ...]:
    """The Obsidian vaults that hold the folder, the outermost first."""
    outer = vaults_around(vault, posixpath.dirname(folder)) if folder else ()
    return outer + _vaults_at(vault, folder)


@probe
def _vaults_at(vault: Vault, folder: str) -> tuple[ObsidianVault, ...]:
    """For the root, also the vaults above it. Like glass.toml, the settings may be a link to anywhere."""
    here = vault.root / folder
    places = [here] if folder else [*reversed(here.parents), here]
    return tuple(
        ObsidianVault(folder, "".join(f"{part}/" for part in here.relative_to(place).parts), *_read(place))
        for place in places
        if os.path.isdir(place / _FOLDER)
    )


def _read(place: Path) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...], Diagnostic | None]:
    patterns: list[str] = []
    included: list[str] = []
    day_formats: list[str] = []
    for name in ("app.json", *_KEPT_OUT):
        path = place / _FOLDER / name
        try:
            settings = json.loads(decode(path.read_bytes()).strip() or "{}")
            patterns += _patterns(name, settings)
            if name == "publish.json":
                included += _path_patterns(settings, "included")
            if name in _DAY_FORMATS:
                day_formats += _texts(settings, _DAY_FORMATS[name].split("."))
        except FileNotFoundError, NotADirectoryError:
            continue
        except (OSError, ValueError, RecursionError, re.error) as error:
            message = f"cannot tell which notes Obsidian keeps out: {_cause(error)}"
            return (), (), (), Diagnostic(str(path), _line_of(error), "error", message)
    return tuple(patterns), tuple(included), tuple(day_formats), None


def _patterns(name: str, settings: Any) -> Iterator[str]:
    if not isinstance(settings, dict):
        raise ValueError
    if name == "app.json":
        yield from map(_filter_pattern, _texts(settings, ["userIgnoreFilters"]))
    for key in _KEPT_OUT.get(name, ()):
        yield from _path_patterns(settings, key)


def _path_patterns(settings: Any, key: str) -> Iterator[str]:
    for text in _texts(settings, key.split(".")):
        # Obsidian saves an unset folder as the top of the vault.
        if (path := posixpath.normpath(text.replace("\\", "/").strip("/"))) != ".":
            yield rf"^{re.escape(path)}(/|\.md$|$)"


def _filter_pattern(text: str) -> str:
    """As in Obsidian, an excluded file is a /regular expression/ or the start of a path."""
    if len(text) > 2 and text[0] == text[-1] == "/":
        return re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", text[1:-1])).pattern
    return "^" + re.escape(text)


def _texts(value: Any, keys: list[str]) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item, keys)
    elif keys and isinstance(value, dict):
        yield from _texts(value.get(keys[0]), keys[1:])
    elif not keys and isinstance(value, str) and value.strip():
        yield composed(value.strip())


def _cause(error: Exception) -> str:
    if isinstance(error, re.error):
        return f"/{error.pattern!s}/ cannot be read ({error.msg}); mend it under Excluded files in Obsidian"
    if isinstance(error, OSError):
        return error.strerror or "the file cannot be opened"
    return "this is not a valid JSON object; mend it, or let Obsidian save its settings again"


def _line_of(error: Exception) -> int:
    return error.lineno if isinstance(error, json.JSONDecodeError) else 1
