"""Navigation: folders, tags and backlinks, as lists that are cut into pages."""

import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from itertools import chain
from math import ceil
from typing import Literal, NamedTuple

from glass.memo import derived
from glass.site.addresses import address, addresses, folders, free_name, inside, reserved, top
from glass.site.headings import shown_outline
from glass.site.links import all_backlinks, backlinks
from glass.site.value_pages import notes_with_pages, value_address, value_pages
from glass.syntax.values import PREFIX
from glass.vault import Vault
from glass.vault.each import each_of
from glass.vault.files import digest_of
from glass.vault.names import ancestors, fold, stem
from glass.vault.notes import outline, tags
from glass.vault.vault import page_settings, root_path

PAGE_LENGTH = 60
SIDEBAR_LENGTH = 16


class NavEntry(NamedTuple):
    label: str
    address: str
    kind: Literal["folder", "note", "tag"] = "note"


class NavList(NamedTuple):
    kind: Literal["folder", "tags", "tag", "backlinks", "values"]
    name: str = ""
    value: str = ""
    """Set for the backlinks of one value's page."""


class SidebarLevel(NamedTuple):
    """One folder on the way to a page, with the entries nearest to the one that leads there."""

    folder: NavEntry
    entries: list[NavEntry]
    is_cut: bool


@derived
def site_title(vault: Vault) -> str:
    return page_settings(vault).title or (root_path(vault) / top(vault)).name or "Notes"


@derived
def entry(vault: Vault, note: str) -> NavEntry:
    found, each, name = outline(vault, note), each_of(vault, note), stem(note)
    # A title or heading that differs from one value's page to the next cannot name their list.
    title = "" if each and each.mention.search(found.title) else found.title
    heading = found.heading if fold(name) in ("index", "readme") else ""
    if PREFIX in heading and not title:
        heading = "" if each else shown_outline(vault, note).heading
    if fold(name) == "index":
        name = posixpath.basename(posixpath.dirname(inside(vault, note))) or site_title(vault)
    return NavEntry(title or heading or name, address(vault, note) or "")


@derived
def page_entry(vault: Vault, note: str, value: str) -> NavEntry:
    """The entry for one value's page, labelled to make sense alone. With no value, the note's entry."""
    each, own = each_of(vault, note), entry(vault, note)
    if not (each and value):
        return own
    title, filled = each.mention.subn(lambda _: value, outline(vault, note).title)
    return NavEntry(title if filled else f"{own.label}: {value}", value_address(vault, note, value) or "")


@derived
def entries(vault: Vault, listed: NavList) -> list[NavEntry]:
    match listed.kind:
        case "folder":
            subfolders, notes = folders(vault)[listed.name]
            found = [*(folder_entry(vault, each) for each in subfolders), *(entry(vault, n) for n in notes)]
        case "tags":
            found = [tag_entry(vault, tag) for tag in _tags(vault)]
        case "tag":
            found = [entry(vault, note) for note in _tags(vault)[listed.name][1]]
        case "backlinks":
            found = [entry(vault, note) for note in backlinks(vault, listed.name, listed.value)]
        case "values":
            return [NavEntry(*pair) for pair in value_pages(vault, listed.name).items()]
    return sorted(found, key=_order)


@derived
def list_pages(vault: Vault) -> list[tuple[NavList, int]]:
    """Every page that is only a list. The first page of some lists is part of a note's page."""
    lists = [NavList("folder", folder) for folder in folders(vault)]
    lists += [NavList("tags"), *(NavList("tag", tag) for tag in _tags(vault))] if _tags(vault) else []
    lists += [
        NavList("backlinks", *page)
        for page, linking in all_backlinks(vault).items()
        if len(linking) > PAGE_LENGTH
    ]
    lists += [NavList("values", note) for note in notes_with_pages(vault)]
    taken = set(addresses(vault).values())
    taken.update(*(value_pages(vault, note).values() for note in notes_with_pages(vault)))
    numbered = ((each, number) for each in lists for number in range(1, page_count(vault, each) + 1))
    return [page for page in numbered if list_address(vault, *page) not in taken]


def page_count(vault: Vault, listed: NavList) -> int:
    return max(1, ceil(len(entries(vault, listed)) / PAGE_LENGTH))


def list_address(vault: Vault, listed: NavList, number: int = 1) -> str:
    if number > 1:
        return f"{reserved(vault).assets}/lists/{digest_of(ascii(tuple(listed)).encode())[:12]}-{number}.html"
    match listed.kind:
        case "folder":
            return folder_entry(vault, listed.name).address
        case "tags":
            return f"{reserved(vault).tags}/index.html"
        case "tag":
            return tag_entry(vault, listed.name).address
        case "backlinks" | "values":
            return page_entry(vault, listed.name, listed.value).address


@derived
def folder_entry(vault: Vault, folder: str) -> NavEntry:
    label = posixpath.basename(folder) or site_title(vault)
    return NavEntry(label, _folder_addresses(vault)[folder], "folder")


@derived
def folder_with_page(vault: Vault, page: str) -> str | None:
    """The folder whose own page this is, if there is one."""
    folder = posixpath.dirname(page)
    return folder if _folder_addresses(vault).get(folder) == page else None


@derived
def tag_entry(vault: Vault, tag: str) -> NavEntry:
    return _tags(vault)[fold(tag)][0]


@derived
def has_tags(vault: Vault) -> bool:
    return bool(_tags(vault))


@derived
def sidebar(vault: Vault, folder: str, note: str | None) -> list[SidebarLevel]:
    """A level for each folder from the top down to `folder`. Its size does not grow with the vault."""
    way_down = ["", *ancestors(f"{folder}/")] if folder else [""]
    leading = [*(folder_entry(vault, each) for each in way_down[1:]), entry(vault, note) if note else None]
    levels = []
    for each, next_entry in zip(way_down, leading, strict=True):
        listed = entries(vault, NavList("folder", each))
        position = bisect_left(listed, _order(next_entry), key=_order) if next_entry else 0
        levels.append(_level(folder_entry(vault, each), listed, position))
    return levels


@derived
def values_level(vault: Vault, note: str, value: str) -> SidebarLevel:
    """In the sidebar, a note with a page for each value opens as a folder does."""
    listed = entries(vault, NavList("values", note))
    return _level(entry(vault, note), listed, [each.label for each in listed].index(value) if value else 0)


def _level(folder: NavEntry, listed: list[NavEntry], position: int) -> SidebarLevel:
    """Subfolders and notes are truncated separately, so that neither crowds out the other."""
    first_note = bisect_left(listed, True, key=lambda each: each.kind != "folder")
    subfolders = _around(listed[:first_note], position if position < first_note else 0)
    nearest = subfolders + _around(listed[first_note:], position - first_note)
    return SidebarLevel(folder, nearest, is_cut=len(nearest) < len(listed))


def _around(listed: list[NavEntry], position: int) -> list[NavEntry]:
    start = max(0, min(position - SIDEBAR_LENGTH // 2, len(listed) - SIDEBAR_LENGTH))
    return listed[start : start + SIDEBAR_LENGTH]


def _order(listed: NavEntry) -> tuple[bool, str, str]:
    """Folders first, then by name, with `Week 2` before `Week 10`."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), fold(listed.label))
    return listed.kind != "folder", padded, listed.address


@derived
def _folder_addresses(vault: Vault) -> dict[str, str]:
    pages = set(addresses(vault).values())
    taken, given = set(map(fold, pages)), {}
    for folder in folders(vault):
        index = posixpath.join(folder, "index")
        given[folder] = free_name(index, ".html", () if f"{index}.html" in pages else taken)
        taken.add(fold(given[folder]))
    return given


@derived
def _tags(vault: Vault) -> dict[str, tuple[NavEntry, list[str]]]:
    """Each tag's entry and notes, by its folded name. A note tagged `a/b` is also under `a`."""
    spellings: dict[str, str] = {}
    tagged: dict[str, dict[str, None]] = defaultdict(dict)
    for note in addresses(vault):
        for tag in chain.from_iterable((*ancestors(tag), tag) for tag in tags(vault, note)):
            spellings.setdefault(fold(tag), tag)
            tagged[fold(tag)][note] = None
    taken, found = {"index.html"}, {}
    for tag in sorted(tagged):
        name = free_name("-".join(re.findall(r"\w+", tag))[:60] or "tag", ".html", taken)
        taken.add(name)
        found[tag] = (
            NavEntry(f"#{spellings[tag]}", f"{reserved(vault).tags}/{name}", "tag"),
            list(tagged[tag]),
        )
    return found
