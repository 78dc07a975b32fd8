"""Messages about notes that are left out of the site."""

import posixpath
from typing import Literal

from glass.errors import Diagnostic, quoted, unknown
from glass.memo import derived, flattened
from glass.site.addresses import address, candidates, home_note, published
from glass.vault import Vault, files
from glass.vault.names import is_excluded, is_note, is_within, stem
from glass.vault.notes import Unreadable
from glass.vault.obsidian import vaults_around
from glass.vault.settings import FILE_NAME, setting_error
from glass.vault.vault import marked_only, page_settings
from glass.vault.withholding import marks_what_it_publishes, withholding

_SET_MARKED_ONLY = (
    f"in {FILE_NAME}, set `marked_only = true` to publish only those, or `marked_only = false` to publish all"
)
LOST_MARKS = (
    "no note says `publish: true` any more, or `.obsidian/` is gone, so the notes that were withheld would "
    f"be published; {_SET_MARKED_ONLY}"
)


@derived
def left_out(vault: Vault) -> list[Diagnostic]:
    diagnostics = [
        Diagnostic(path, 1, "error" if reason.startswith("cannot") else "warning", reason)
        for path, reason in files.listing(vault).skipped
        if is_within(path, vault.target) and not is_excluded(vault, path)
    ]
    for note in candidates(vault):
        if isinstance(cause := withholding(vault, note), Unreadable):
            severity: Literal["error", "warning"] = "error" if cause.is_error else "warning"
            diagnostics.append(Diagnostic(note, cause.line, severity, f"not published: {cause.message}"))
    if unmarked := count_unmarked(vault):
        diagnostics.append(Diagnostic(vault.target, 1, "warning", _about_unmarked(unmarked)))
    if not diagnostics and not published(vault):
        why = (
            "every note here is private or excluded" if candidates(vault) else "there is no visible note here"
        )
        diagnostics.append(Diagnostic(vault.target, 1, "warning", f"nothing is published: {why}"))
    return diagnostics


@derived
def count_unmarked(vault: Vault) -> int:
    return sum(withholding(vault, note) == "unmarked" for note in candidates(vault))


def has_lost_marks(vault: Vault) -> bool:
    """For an output that has withheld unmarked notes: taking off the last mark must not publish them all."""
    return marked_only(vault) is None and not any(
        marks_what_it_publishes(vault, note) for note in candidates(vault)
    )


def is_in_obsidian(vault: Vault) -> bool:
    return any(vaults_around(vault, posixpath.dirname(note)) for note in candidates(vault))


def _about_unmarked(count: int) -> str:
    withheld = "1 note is" if count == 1 else f"{count:,} notes are"
    return (
        f"{withheld} withheld, since this Obsidian vault marks what it publishes with `publish: true`; "
        + _SET_MARKED_ONLY
    )


def missing_home(vault: Vault) -> list[Diagnostic]:
    if not (problem := _problem_with_home(vault)):
        return []
    return [Diagnostic(FILE_NAME, setting_error(vault.root, "home", problem).line or 1, "error", problem)]


@flattened
def _problem_with_home(vault: Vault) -> str | None:
    name, note = page_settings(vault).home, home_note(vault)
    if not name:
        return None
    if not is_note(note):
        return f"`home` names an {unknown('note', name, map(stem, published(vault)))}"
    # Where only a part of the root is built, the home page may rightly lie outside it.
    if is_within(note, vault.target) and not address(vault, note):
        return f"`home` names {quoted(note)}, which is not published"
    return None
