"""Redirects from the former address of a note that has a `permalink` or is the home page."""

import posixpath

from glass.memo import derived
from glass.site.addresses import addresses, default_addresses, mirrored, permalinks
from glass.site.navigation import list_address, list_pages
from glass.site.value_pages import notes_with_pages, value_pages
from glass.vault import Vault
from glass.vault.names import ancestors, fold
from glass.vault.outputs import NOT_FOUND_PAGE


@derived
def all_pages(vault: Vault) -> list[str]:
    """The address of every page of notes and lists."""
    return [
        *addresses(vault).values(),
        *(page for note in notes_with_pages(vault) for page in value_pages(vault, note).values()),
        *(list_address(vault, *page) for page in list_pages(vault)),
    ]


@derived
def redirects(vault: Vault) -> dict[str, tuple[str, str]]:
    """The note and value that each old address leads to. An address in use gets no redirect."""
    pages, former = addresses(vault), (*permalinks(vault).pages.items(), *default_addresses(vault).items())
    moved = [(note, old) for note, old in former if old != pages[note]]
    if not moved:
        return {}
    taken, found = {NOT_FOUND_PAGE, *map(fold, (*all_pages(vault), *mirrored(vault)))}, {}
    for note, old in moved:
        values = value_pages(vault, note).items()
        old_pages = {
            value: f"{old.removesuffix('.html')}/{posixpath.basename(page)}" for value, page in values
        }
        for value, page in {"": old, **old_pages}.items():
            if taken.isdisjoint(map(fold, (page, *ancestors(page)))):
                found[page] = note, value
                taken.add(fold(page))
    return found
