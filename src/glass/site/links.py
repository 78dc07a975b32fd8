"""What a link in a published note leads to, and which notes link where."""

import posixpath
from collections import defaultdict
from typing import TYPE_CHECKING, Literal, NamedTuple

from glass.memo import derived
from glass.site.addresses import address, folders, inside, published, top
from glass.vault import Vault
from glass.vault.files import listing
from glass.vault.names import fold, is_excluded, is_note, is_within, resolve
from glass.vault.notes import outline

if TYPE_CHECKING:
    from glass.syntax.anchors import Anchor


class Target(NamedTuple):
    kind: Literal["note", "attachment", "folder", "private", "elsewhere", "unsupported", "missing"]
    """`elsewhere` is a note in the root but outside the folder that is published."""
    path: str = ""


def target_of(vault: Vault, note: str, name: str, is_wikilink: bool) -> Target:
    return _target(vault, posixpath.dirname(note), name, is_wikilink) if name else Target("note", note)


@derived
def _target(vault: Vault, folder: str, name: str, is_wikilink: bool) -> Target:
    path = resolve(vault, folder, name, not is_wikilink)
    if path is None:
        if is_wikilink and (note := _aliases(vault).get(fold(name))):
            return Target("note", note)
        place = posixpath.normpath(posixpath.join(folder, name)).strip("/.")
        is_folder = (
            not is_wikilink and is_within(place, top(vault)) and inside(vault, place) in folders(vault)
        )
        return Target("folder", inside(vault, place)) if is_folder else Target("missing")
    if is_note(path):
        if not is_within(path, vault.target):
            return Target("elsewhere")
        return Target("note", path) if address(vault, path) else Target("private")
    is_note_in_disguise = is_note(listing(vault).links.get(path, ""))
    if is_note_in_disguise or is_excluded(vault, path):
        return Target("private")
    # A canvas holds the text of its cards, comments and all, and the paths of notes that may be private.
    return Target("unsupported") if fold(path).endswith((".canvas", ".base")) else Target("attachment", path)


@derived
def anchors(vault: Vault, note: str) -> "tuple[tuple[Anchor, ...], tuple[str, ...]]":
    """Its headings and marked blocks, and the ids in its raw HTML."""
    found = outline(vault, note)
    return found.anchors, found.html_ids


@derived
def backlinks(vault: Vault, note: str) -> list[str]:
    return all_backlinks(vault).get(note, [])


@derived
def all_backlinks(vault: Vault) -> dict[str, list[str]]:
    linking = defaultdict(list)
    for note in published(vault):
        for linked in _linked_notes(vault, note):
            linking[linked].append(note)
    return dict(linking)


@derived
def _linked_notes(vault: Vault, note: str) -> list[str]:
    targets = (
        target_of(vault, note, each.name, each.is_wikilink) for each in outline(vault, note).references
    )
    return sorted({target.path for target in targets if target.kind == "note"} - {note})


@derived
def _aliases(vault: Vault) -> dict[str, str]:
    return {
        fold(alias): note for note in reversed(published(vault)) for alias in outline(vault, note).aliases
    }
