"""The addresses that notes have left, for a `permalink` or to be the home page."""

from glass.memo import derived
from glass.site.addresses import addresses, own_addresses, permalinks
from glass.site.navigation import list_address, list_pages
from glass.site.value_pages import notes_with_pages, value_pages
from glass.vault import Vault
from glass.vault.names import fold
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
def redirects(vault: Vault) -> dict[str, str]:
    """The note that each old address leads to. One that another page has now is that page's."""
    pages, former = addresses(vault), (*permalinks(vault).pages.items(), *own_addresses(vault).items())
    moved = [(note, old) for note, old in former if old != pages[note]]
    taken, found = {NOT_FOUND_PAGE, *map(fold, all_pages(vault) if moved else ())}, {}
    for note, old in moved:
        if fold(old) not in taken:
            found[old] = note
            taken.add(fold(old))
    return found
