"""What became of the pages that a preview has shown, as their notes are renamed, broken and deleted."""

import posixpath
from typing import NamedTuple

from glass.site.addresses import addresses, candidates, inside
from glass.vault import Vault
from glass.vault.files import content
from glass.vault.notes import Unreadable
from glass.vault.withholding import withholding

_WITHHELD = {
    "private": "it is marked private, or the settings exclude it",
    "obsidian": "Obsidian's settings exclude it, or make it a template",
    "unmarked": "other notes say `publish: true`, and it does not",
}


class LostPages(NamedTuple):
    """Pages that are gone, by their addresses."""

    moved: dict[str, str]
    """Each moved page's new address. A key that ends in `/` stands for the pages in that folder."""
    reasons: dict[str, str]
    """Why each of the others is gone."""
    broken: set[str]
    """Pages whose notes cannot be read. A folder's list may have taken such a page's address."""


class PageHistory:
    def __init__(self) -> None:
        self._notes: dict[str, str] = {}
        """The note for each address that the site has had so far."""
        self._digests: dict[str, str] = {}
        """The digest of each note's last text, kept after the note has gone."""
        self._present: set[str] = set()

    def lost_pages(self, vault: Vault) -> LostPages:
        """Call it after each build."""
        pages, present = addresses(vault), set(candidates(vault))
        causes = {note: withholding(vault, note) for note in present - pages.keys()}
        broken = [note for note, cause in causes.items() if isinstance(cause, Unreadable)]
        renamed = self._renamed(vault, present, [*pages, *broken])
        self._notes = (
            {f"{posixpath.splitext(inside(vault, note))[0]}.html": note for note in broken}
            | {page: renamed.get(note, note) for page, note in self._notes.items()}
            | {page: note for note, page in pages.items()}
        )
        lost = LostPages({}, {}, set())
        for page, note in self._notes.items():
            cause = causes.get(note)
            if isinstance(cause, Unreadable):
                lost.broken.add(page)
                lost.reasons[page] = f"{vault.shown(note)}:{cause.line}: not published: {cause.message}"
            elif cause:
                lost.reasons[page] = f"{vault.shown(note)} is not published: {_WITHHELD[cause]}"
            elif note not in pages:
                lost.reasons[page] = f"{vault.shown(note)} was deleted, or moved out of the notes"
            elif pages[note] != page:
                lost.moved.update(_moves(page, pages[note]))
        return lost

    def _renamed(self, vault: Vault, present: set[str], shown: list[str]) -> dict[str, str]:
        """A vanished note's new path: the note with the same text, or else the only one that appeared."""
        left, came = self._present - present, present - self._present
        renamed = dict(zip(left, came, strict=True)) if len(left) == len(came) == 1 else {}
        digests = {note: found.digest for note in shown if (found := content(vault, note)) and found.size}
        by_digest = {digests[note]: note for note in sorted(digests, key=came.__contains__)}
        for note in self._digests.keys() - present:
            if self._digests[note] in by_digest:
                renamed[note] = by_digest[self._digests.pop(note)]
        self._present = present
        self._digests |= digests
        return renamed


def _moves(old: str, new: str) -> dict[str, str]:
    """A renamed note takes its value pages with it, and its whole folder may have moved too."""
    return {
        f"{posixpath.dirname(old)}/": posixpath.join(posixpath.dirname(new), ""),
        f"{old.removesuffix('.html')}/": f"{new.removesuffix('.html')}/",
        old: new,
    }
