"""Where a figure's links to notes lead in a host's site."""

import posixpath
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from glass.picture import VaultLink, as_written
from glass.vault import Vault
from glass.vault.names import is_note, resolve
from glass.vault.withholding import is_private
lazy from glass.syntax.anchors import slug
lazy from glass.vault.outline import reference_of

PageUrl = Callable[[Path], str | None]
"""Gives the relative URL of the page that the host makes of a file, or None if it makes none."""


def url_in_host(vault: Vault, note: str, page_url: PageUrl, link: VaultLink) -> str | None:
    reference = reference_of(link)
    if reference is None:
        return None
    folder, is_wikilink = posixpath.dirname(note), reference.is_wikilink
    path = resolve(vault, folder, reference.name, not is_wikilink) if reference.name else note
    if path is None or (not is_note(path) and link.kind == "cell"):
        return as_written(link)
    if is_note(path) and is_private(vault, path):
        return None
    url = page_url(vault.root / path)
    if url is None:
        return as_written(link)
    # A wikilink names a heading by its words.
    anchor = slug(reference.anchor) if is_wikilink else reference.anchor
    return f"{url}#{quote(anchor)}" if anchor else url
