"""The address that a note asks for with `permalink`, and which note gets one that several ask for."""

import os
import re
from urllib.parse import unquote

from glass.errors import GlassError, quoted
from glass.memo import derived
from glass.vault import Vault
from glass.vault.names import composed, fold
from glass.vault.notes import properties
lazy from glass.syntax.front_matter import values_of

_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f\ud800-\udfff\\:*?"<>|#]')
DEVICE_NAME = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d) *(?=\.|$)", re.IGNORECASE)
"""Names such as CON and NUL, which Windows reserves."""
_LONGEST = 200
"""In bytes. File systems take 255 for a name, and Windows about as many for a whole path."""


@derived
def permalink(vault: Vault, note: str) -> str:
    return next(iter(values_of(properties(vault, note), "permalink")), "")


def page_at(permalink: str) -> str:
    """From the top of the site: `a/b` gives `a/b.html`, and `a/b/` gives `a/b/index.html`."""
    path = composed(unquote(permalink)).removeprefix("./")
    parts = [part.strip() for part in path.split("/") if part.strip()]
    if character := _NOT_IN_A_NAME.search(path):
        raise GlassError(
            f"it has {quoted(character[0])}; write a path within the site, such as 'guides/start'"
        )
    if len(path.encode()) > _LONGEST:
        raise GlassError(f"it is longer than {_LONGEST} bytes")
    for part in parts:
        if part.startswith(".") or part.endswith(".") or DEVICE_NAME.match(part):
            raise GlassError(f"{quoted(part)} cannot name a page or a folder on every system")
    if path.endswith("/") or not parts:
        parts.append("index")
    if any(fold(folder).endswith(".html") for folder in parts[:-1]):
        raise GlassError("a folder's name ends in .html, as only a page's may")
    name = re.sub(r"\.html$", "", parts.pop(), flags=re.IGNORECASE)
    page = "/".join([*parts, "index.html" if fold(name) == "index" else f"{name}.html"])
    return os.fsdecode(page.encode())  # Spelt as file names are under an ASCII locale.


def conflicts(own: dict[str, str], wanted: dict[str, str]) -> dict[str, str]:
    """The notes that cannot have the page they want, each with the note that has it.

    A note that stays at its `own` page keeps that. Otherwise the first in `wanted` wins.
    """
    holders: dict[str, str] = {}
    refused = {}
    for note in sorted(wanted, key=lambda note: fold(wanted[note]) != fold(own[note])):
        if (holder := holders.setdefault(fold(wanted[note]), note)) != note:
            refused[note] = holder
    staying = [note for note in own if note not in wanted or note in refused]
    for note in staying:  # A refused note stays at its own page too, which may refuse another.
        if loser := holders.pop(fold(own[note]), None):
            refused[loser] = note
            staying.append(loser)
    return refused
