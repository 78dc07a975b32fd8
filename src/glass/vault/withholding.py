"""Which notes are kept from readers, and why."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

lazy from pathspec import GitIgnoreSpec

from glass.decoding import decode
from glass.errors import GlassError
from glass.memo import derived, product
from glass.vault.files import listing, read_bytes
from glass.vault.names import fold, is_excluded, is_note, is_within
from glass.vault.notes import Unreadable, outline_or_cause
from glass.vault.obsidian import vaults_around
from glass.vault.vault import Vault, exclude_patterns, marked_only
lazy from glass.syntax.front_matter import read_front_matter
lazy from glass.syntax.publishing import may_opt_in, opts_in, says_publish

Cause = Unreadable | Literal["private", "obsidian", "unmarked"]
"""`unmarked` is for a note that lacks `publish: true` in an Obsidian vault where others have it."""


@derived
def withholding(vault: Vault, note: str) -> Cause | None:
    if is_excluded(vault, note):
        return "private"
    # An exclusion inferred from Obsidian's settings does not apply to a note that is built by name.
    around = () if note == vault.target else vaults_around(vault, posixpath.dirname(note))
    if around and is_kept_out(vault, note):
        return "obsidian"
    if problem := next((each.problem for each in around if each.problem), None):
        return Unreadable(1, f"{problem.path}: {problem.message}", is_error=True)
    found, needs_mark = outline_or_cause(vault, note), marked_only(vault)
    if isinstance(found, Unreadable):
        return found
    if found.says_private or (needs_mark and not says_publish(found.properties)):
        return "private"
    if (
        needs_mark is None
        and around
        and not opts_in(found.properties)
        and marks_what_it_publishes(vault, note)
    ):
        return None if any(each.includes(note) for each in around) else "unmarked"
    return None


def marks_what_it_publishes(vault: Vault, note: str) -> bool:
    """Whether the note lies in an Obsidian vault that has marked notes, or folders chosen for Publish."""
    around = vaults_around(vault, posixpath.dirname(note))
    return any(each.included for each in around) or (
        bool(around) and _has_marked_notes(vault, around[0].folder)
    )


def is_private(vault: Vault, note: str) -> bool:
    return withholding(vault, note) is not None


def is_kept_out(vault: Vault, note: str) -> bool:
    """Whether Obsidian's settings exclude the note or make it a template, and `exclude` has no `!` for it."""
    paths = {note, _links(vault).get(note, note)}
    is_named = any(
        each.keeps_out(path) for path in paths for each in vaults_around(vault, posixpath.dirname(path))
    )
    return is_named and not _exceptions(vault)(fold(note))


@derived
def _links(vault: Vault) -> dict[str, str]:
    return listing(vault).links


@product(weigh=lambda matcher: 1000, on_disk=False)
def _exceptions(vault: Vault) -> Callable[[str], bool]:
    """Matches the paths that `exclude` lets through with `!`."""
    patterns = (fold(pattern[1:]) for pattern in exclude_patterns(vault) if pattern.startswith("!"))
    return GitIgnoreSpec.from_lines(patterns).match_file


@derived
def _has_marked_notes(vault: Vault, folder: str) -> bool:
    """Whether any says `publish: true`. A template does not count: it says so for the notes made from it."""
    notes = (path for path in listing(vault).files if is_note(path) and is_within(path, folder))
    return any(
        _is_marked(vault, note) and not is_excluded(vault, note) and not is_kept_out(vault, note)
        for note in notes
    )


@derived
def _is_marked(vault: Vault, note: str) -> bool:
    """Reads only the front matter, since most of a vault may lie outside the folder that is published."""
    with suppress(GlassError):
        text = decode(read_bytes(vault, note))
        if "publish" in text.lower() or "share" in text.lower():
            head = read_front_matter(text)
            return may_opt_in(text[: head.length]) if head.problem else opts_in(head.properties)
    return False
