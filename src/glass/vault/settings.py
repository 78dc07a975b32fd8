"""`glass.toml`."""

import re
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import quote

from glass.color import HexColor
from glass.decoding import decode, is_encoding, unknown_encoding
from glass.errors import UsageError
from glass.limits import Limits
from glass.validation.model import Parsed
from glass.validation.toml import TomlFile
from glass.vault.connections import Connection, problem_with_connection
from glass.words import Words, problem_with_word

FILE_NAME = "glass.toml"


def _site_url(text: str) -> str | None:
    """None for a URL with a password or a query, which every page would publish."""
    if not text:
        return ""
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[^?#]*)?", text, re.IGNORECASE):
        return None
    return quote(text.removesuffix("index.html").rstrip("/"), safe=":/%[]") + "/"


_WANTED_URL = """the address of the site's top folder, such as "https://example.org/notes/\""""
_SiteUrl = Annotated[str, Parsed(_site_url, _WANTED_URL, may_be_secret=True)]
_Variable = Annotated[str, Parsed(str, "a single value")]


class VaultSettings(NamedTuple):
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
    url: _SiteUrl = ""
    """Ends in `/`, unless it is empty."""
    properties: tuple[str, ...] = ()
    unwritten_links: Literal["warn", "ignore"] = "warn"
    image_prefix: str = ""
    allow_hosts: tuple[str, ...] = ()
    vars: dict[str, _Variable] = {}  # noqa: RUF012
    connections: dict[str, Connection] = {}  # noqa: RUF012
    colors: dict[str, HexColor] = {}  # noqa: RUF012
    limits: Limits = Limits()
    words: Words = Words()


_NOUNS: dict[type, str] = {
    VaultSettings: "setting",
    Limits: "limit",
    Words: "word",
    Connection: "key of a connection:",
}
# A variable may share its name with any other setting. These two would silently stop hiding notes.
_NEVER_VARIABLES = ("exclude", "marked_only")


def read_settings(root: Path) -> VaultSettings:
    """A mistake here stops the command: a misspelt `exclude` must not publish what it was meant to hide."""
    path = root / FILE_NAME
    if not path.is_symlink() and not path.exists():
        return VaultSettings()
    file = _open(path)
    settings = file.validated(file.values)
    if any(not pattern.strip(" !") for pattern in settings.exclude):
        raise file.error_at(("exclude",), "`exclude` has an empty pattern; remove it")
    if settings.encoding and not is_encoding(settings.encoding):
        raise file.error_at(("encoding",), unknown_encoding(settings.encoding))
    for name in settings.vars:
        if name in _NEVER_VARIABLES:
            raise file.error_at(("vars", name), file.misplaced(name, "vars"))
    for name, connection in settings.connections.items():
        if fault := problem_with_connection(name, connection):
            key, message = fault
            raise file.error_at(("connections", name, key), message)
    for name, phrase in file.values.get("words", {}).items():
        if problem := problem_with_word(name, phrase):
            raise file.error_at(("words", name), problem)
    return settings


def setting_error(root: Path, key: str, message: str) -> UsageError:
    """An error at the line that sets `key`."""
    return _open(root / FILE_NAME).error_at((key,), message)


def _open(path: Path) -> TomlFile[VaultSettings]:
    try:
        return TomlFile(decode(path.read_bytes()), str(path), VaultSettings, _NOUNS)
    except OSError as error:
        raise UsageError(f"cannot read the settings: {error.strerror}", 1, str(path)) from None
