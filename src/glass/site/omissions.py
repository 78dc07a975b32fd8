"""Messages about notes that are left out of the site, and about settings that would be overlooked."""

import posixpath
import re
from pathlib import Path
from typing import Literal

from glass.errors import Diagnostic, GlassError, UsageError, quoted, unknown
from glass.memo import derived, flattened
from glass.site.addresses import address, candidates, home_note, published
from glass.vault import Vault, files
from glass.vault.names import is_excluded, is_note, is_within, stem
from glass.vault.notes import Unreadable
from glass.vault.obsidian import vaults_around
from glass.vault.settings import FILE_NAME, setting_error
from glass.vault.vault import marked_only, page_settings, shown
from glass.vault.withholding import marks_what_it_publishes, withholding

_SET_MARKED_ONLY = (
    f"in {FILE_NAME}, set `marked_only = true` to publish only those, or `marked_only = false` to publish all"
)
LOST_MARKS = (
    "no note says `publish: true` any more, or `.obsidian/` is gone, so the notes that were withheld would "
    f"be published; {_SET_MARKED_ONLY}"
)
_PRIVACY_SETTING = re.compile(rb"^\s*(exclude|marked_only)\s*=", re.MULTILINE)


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


def refuse_ambiguous_root(vault: Vault) -> None:
    """Raises if settings that hide notes would go unread. Only the root's glass.toml is read."""
    if reason := dict(files.listing(vault).skipped).get(""):
        raise GlassError(reason, 1, str(vault.root))
    if unreadable := _unreadable_obsidian_settings(vault):
        raise UsageError(unreadable.message, unreadable.line, unreadable.path)
    others = [vault.root / path for path in _nested_settings(vault)]
    if not (vault.root / FILE_NAME).exists():
        others += [folder / FILE_NAME for folder in vault.root.parents]
    for path in filter(_hides_notes, others):
        problem = f"these settings hide notes, but are not read, since the root is '{shown(vault.root)}'"
        raise UsageError(
            f"{problem}; move them there, or make this folder the root with --root", 1, str(path)
        )


@flattened
def _unreadable_obsidian_settings(vault: Vault) -> Diagnostic | None:
    folders = () if is_note(vault.target) else dict.fromkeys(map(posixpath.dirname, candidates(vault)))
    problems = (each.problem for folder in folders for each in vaults_around(vault, folder))
    return next(filter(None, problems), None)


@flattened
def _nested_settings(vault: Vault) -> list[str]:
    found = (path for path in files.listing(vault).files if path.endswith(f"/{FILE_NAME}"))
    return [
        path
        for path in found
        if (is_within(path, vault.target) or is_within(vault.target, posixpath.dirname(path)))
        and not is_excluded(vault, path)
    ]


def _hides_notes(path: Path) -> bool:
    try:
        return bool(_PRIVACY_SETTING.search(path.read_bytes().removeprefix(b"\xef\xbb\xbf")))
    except OSError:
        return False
