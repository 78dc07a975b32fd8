"""`glass.toml`."""

import re
import tomllib
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from glass.color import HEX
from glass.decoding import decode, is_encoding, unknown_encoding
from glass.errors import UsageError, unknown
from glass.limits import Limits
from glass.vault.connections import Connection, read_connection
from glass.words import Words, problem_with_word

FILE_NAME = "glass.toml"


class Settings(NamedTuple):
    title: str = ""
    language: str = "en"
    locale: str = ""
    encoding: str = ""
    theme: str = "default"
    output: str = ""
    exclude: tuple[str, ...] = ()
    marked_only: bool | None = None
    """Unset, it is true in an Obsidian vault that marks some notes."""
    sanitize: bool = True
    line_breaks: bool = True
    interactive: bool = True
    home: str = ""
    url: str = ""
    """Ends in `/`, unless it is empty."""
    properties: tuple[str, ...] = ()
    unwritten_links: str = "warn"
    image_prefix: str = ""
    allow_hosts: tuple[str, ...] = ()
    vars: dict[str, str] = {}  # noqa: RUF012
    connections: dict[str, Connection] = {}  # noqa: RUF012
    colors: dict[str, str] = {}  # noqa: RUF012
    limits: Limits = Limits()
    words: Words = Words()


_WANTED = {str: "text in quotes", bool: "true or false", tuple: 'a list of text, such as ["a", "b"]'}
_UNWRITTEN_LINKS = ("warn", "ignore")
_SITE_URL = re.compile(r"https?://[\w.:\[\]-]+(/[^?#]*)?", re.IGNORECASE)
"""Without a password or a query, which every page would publish."""


def read_settings(root: Path) -> Settings:
    """A mistake here stops the command: a misspelt `exclude` must not publish what it was meant to hide."""
    path = root / FILE_NAME
    if not path.is_symlink() and not path.exists():
        return Settings()
    try:
        text = decode(path.read_bytes())
        given = tomllib.loads(text)
    except OSError as error:
        raise UsageError(f"cannot read the settings: {error.strerror}", 1, str(path)) from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise UsageError(f"not valid TOML: {error}", int(line[1]) if line else 1, str(path)) from None

    mistake = partial(setting_error, root)
    values: dict[str, Any] = {}
    for key, value in given.items():
        if key not in Settings._fields:
            raise mistake(key, unknown("setting", key, Settings._fields))
        kind: Any = bool if key == "marked_only" else type(Settings._field_defaults[key])
        if kind is tuple and isinstance(value, str | list):
            value = (value,) if isinstance(value, str) else tuple(value)
        if kind in _WANTED:
            if type(value) is not kind or (
                kind is tuple and not all(isinstance(item, str) for item in value)
            ):
                raise mistake(key, f"`{key}` takes {_WANTED[kind]}")
        elif not isinstance(value, dict):
            raise mistake(key, f"write `[{key}]` on a line of its own, with `name = value` lines under it")
        values[key] = value
    if any(not pattern.strip(" !") for pattern in values.get("exclude", ())):
        raise mistake("exclude", "`exclude` has an empty pattern; remove it")
    if values.get("encoding") and not is_encoding(values["encoding"]):
        raise mistake("encoding", unknown_encoding(values["encoding"]))
    if values.get("url"):
        if not _SITE_URL.fullmatch(values["url"]):
            example = '"https://example.org/notes/"'
            raise mistake("url", f"`url` takes the address of the site's top folder, such as {example}")
        values["url"] = quote(values["url"].removesuffix("index.html").rstrip("/"), safe=":/%[]") + "/"
    if values.get("unwritten_links", "warn") not in _UNWRITTEN_LINKS:
        choice = unknown("choice", values["unwritten_links"], _UNWRITTEN_LINKS)
        raise mistake("unwritten_links", f"`unwritten_links` has an {choice}")
    for name, value in values.get("vars", {}).items():
        # In TOML, whatever follows [vars] belongs to it.
        if isinstance(value, list | dict) or name in ("exclude", "marked_only"):
            raise mistake(name, f"`{name}` is no variable's single value; a setting goes above `[vars]`")
        values["vars"][name] = str(value).lower() if isinstance(value, bool) else str(value)
    for name, value in values.get("colors", {}).items():
        if not isinstance(value, str) or not HEX.fullmatch(value):
            wanted = f'`{name}` takes a colour such as "#0072b2"'
            misplaced = f"`{name}` is a setting, and goes above `[colors]`"
            raise mistake(name, misplaced if name in Settings._fields else wanted, table="colors")
    for name, value in values.get("connections", {}).items():
        values["connections"][name] = read_connection(
            name, value, partial(mistake, table=f"connections.{name}")
        )
    for name, value in values.get("limits", {}).items():
        if name not in Limits._fields:
            raise mistake(name, unknown("limit", name, Limits._fields))
        if type(value) is not int or value < 1:
            raise mistake(name, f"`{name}` takes a whole number above zero")
    values["limits"] = Limits(**values.get("limits", {}))
    for name, phrase in values.get("words", {}).items():
        if problem := problem_with_word(name, phrase):
            misplaced = f"`{name}` is a setting, and goes above `[words]`"
            raise mistake(name, misplaced if name in Settings._fields else problem, table="words")
    values["words"] = Words(**values.get("words", {}))
    return Settings(**values)


def setting_error(root: Path, key: str, message: str, table: str = "") -> UsageError:
    """An error at the line that sets `key`, or else at the line that opens its table."""
    path, start = root / FILE_NAME, 0
    text = decode(path.read_bytes())
    for name in filter(None, (table, key)):
        found = re.compile(rf"""^[ \t\["']*{re.escape(name)}\b""", re.MULTILINE).search(text, start)
        start = found.start() if found else start
    return UsageError(message, text.count("\n", 0, start) + 1, str(path))
