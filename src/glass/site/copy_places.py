"""Where each page of a Markdown copy goes."""

import posixpath

from glass.site.addresses import free_name, inside
from glass.site.hugo import hugo_names
from glass.site.value_pages import copied_value_pages
from glass.vault import Vault
from glass.vault.names import fold


def copy_places(vault: Vault, pages: list[tuple[str, str]], is_hugo: bool) -> list[str]:
    """For each note and value, a path from the top of the copy."""
    places = [
        copied_value_pages(vault, note)[value] if value else inside(vault, note) for note, value in pages
    ]
    if not is_hugo:
        return places
    # Hugo would publish `Review.md` and the folder `Review/` at one address.
    taken = set(map(fold, places))
    for index, (note, value) in enumerate(pages):
        if not value and (first := next(iter(copied_value_pages(vault, note).values()), None)):
            section = posixpath.join(posixpath.dirname(first), "_index")
            places[index] = free_name(section, ".md", taken)
    return hugo_names(places)
