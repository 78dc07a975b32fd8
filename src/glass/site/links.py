"""What a link in a published note leads to, and which notes link where."""

import posixpath
from collections import defaultdict
from typing import Literal, NamedTuple

from glass.memo import derived
from glass.site.addresses import address, folders, inside, published, top
from glass.site.value_pages import notes_with_pages, value_called
from glass.vault import Vault
from glass.vault.files import listing
from glass.vault.names import ancestors, fold, is_excluded, is_note, is_within, look_up
from glass.vault.notes import outline
from glass.vault.vault import page_settings
lazy from glass.site.properties import property_references
lazy from glass.syntax.anchors import Anchor


class Target(NamedTuple):
    kind: Literal["note", "attachment", "folder", "private", "elsewhere", "unsupported", "missing"]
    """`elsewhere` is a note in the root but outside the folder that is published."""
    path: str = ""
    value: str = ""
    """Names one page of a note that has one for each value."""


def target_of(vault: Vault, note: str, name: str, is_wikilink: bool) -> Target:
    return _target(vault, posixpath.dirname(note), name, is_wikilink) if name else Target("note", note)


@derived
def _target(vault: Vault, folder: str, name: str, is_wikilink: bool) -> Target:
    path = look_up(vault, folder, name, not is_wikilink)
    if path is None:
        if is_wikilink and (note := _aliases(vault).get(fold(name))):
            return Target("note", note)
        if page := _value_page(vault, folder, name, is_wikilink):
            return page
        place = posixpath.normpath(posixpath.join(folder, name)).strip("/.")
        is_folder = (
            not is_wikilink and is_within(place, top(vault)) and inside(vault, place) in folders(vault)
        )
        return Target("folder", inside(vault, place)) if is_folder else Target("missing")
    if is_note(path):
        if not is_within(path, vault.target):
            return Target("elsewhere")
        return Target("note", path) if address(vault, path) else Target("private")
    is_link_to_note = is_note(listing(vault).links.get(path, ""))
    if is_link_to_note or is_excluded(vault, path):
        return Target("private")
    # A canvas holds the text of its cards, comments and all, and the paths of notes that may be private.
    return Target("unsupported") if fold(path).endswith((".canvas", ".base")) else Target("attachment", path)


def _value_page(vault: Vault, folder: str, name: str, is_wikilink: bool) -> Target | None:
    """What `Review/North` names. The value may have slashes of its own."""
    with_pages = notes_with_pages(vault) if "/" in name else ()
    for head in ancestors(name) if with_pages else ():
        note = look_up(vault, folder, head, not is_wikilink)
        if note in with_pages and (value := value_called(vault, note, name[len(head) + 1 :])):
            return Target("note", note, value)
    return None


@derived
def anchors(vault: Vault, note: str) -> tuple[tuple[Anchor, ...], tuple[str, ...]]:
    """The note's headings and blocks with a `^id`, and the ids in its raw HTML."""
    found = outline(vault, note)
    return found.anchors, found.html_ids


@derived
def backlinks(vault: Vault, note: str, value: str) -> list[str]:
    return all_backlinks(vault).get((note, value), [])


@derived
def all_backlinks(vault: Vault) -> dict[tuple[str, str], list[str]]:
    """The notes that link to each page, by the page's note and value."""
    linking = defaultdict(list)
    for note in published(vault):
        for linked in _linked_notes(vault, note):
            linking[linked].append(note)
    return dict(linking)


@derived
def _linked_notes(vault: Vault, note: str) -> list[tuple[str, str]]:
    references = outline(vault, note).references
    if page_settings(vault).properties:
        references += property_references(vault, note)
    targets = (target_of(vault, note, each.name, each.is_wikilink) for each in references)
    return sorted({(each.path, each.value) for each in targets if each.kind == "note" and each.path != note})


@derived
def _aliases(vault: Vault) -> dict[str, str]:
    return {
        fold(alias): note for note in reversed(published(vault)) for alias in outline(vault, note).aliases
    }
