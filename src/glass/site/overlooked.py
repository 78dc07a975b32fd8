"""Settings that are meant to hide notes, but would not. They stop the build."""

import posixpath
import re
from pathlib import Path

from glass.errors import Diagnostic, GlassError, UsageError, quoted
from glass.memo import flattened
from glass.site.addresses import candidates
from glass.vault import Vault, files
from glass.vault.names import is_excluded, is_note, is_within, matcher
from glass.vault.obsidian import vaults_around
from glass.vault.settings import FILE_NAME, setting_error
from glass.vault.vault import exclude_patterns, shown

_PRIVACY_SETTING = re.compile(rb"^\s*(exclude|marked_only)\s*[=:]", re.MULTILINE)
_USUAL_FOLDERS = ("templates", "attachments", "build", "dist", "site", "scripts", "assets")
"""Lists name these whether or not they are there, and a public note may share the name."""
_MISNAMED = (f".{FILE_NAME}", f"{FILE_NAME}.txt", "glass.yaml", "glass.yml")


def refuse_overlooked_settings(vault: Vault) -> None:
    """Only the root's glass.toml is read."""
    if reason := dict(files.listing(vault).skipped).get(""):
        raise GlassError(reason, 1, str(vault.root))
    if unreadable := _unreadable_obsidian_settings(vault):
        raise UsageError(unreadable.message, unreadable.line, unreadable.path)
    if problem := _missed_exclusion(vault, vault.root.name):
        raise setting_error(vault.root, "exclude", problem)
    others = [vault.root / path for path in _nested_settings(vault)]
    if not (vault.root / FILE_NAME).exists():
        for path in filter(_hides_notes, (vault.root / name for name in _MISNAMED)):
            problem = f"these settings hide notes, but only a file called {FILE_NAME} is read"
            raise UsageError(f"{problem}; rename it", 1, str(path))
        others += [folder / FILE_NAME for folder in vault.root.parents]
    for path in filter(_hides_notes, others):
        problem = f"these settings hide notes, but are not read, since the root is '{shown(vault.root)}'"
        raise UsageError(
            f"{problem}; move them there, or make this folder the root with --root", 1, str(path)
        )


@flattened
def _missed_exclusion(vault: Vault, root_name: str) -> str:
    """A message if a pattern matches no file, though a slight change would hide a note."""
    paths = files.listing(vault).files
    for pattern in exclude_patterns(vault):
        if pattern.startswith("!") or pattern.lower() in _USUAL_FOLDERS:
            continue
        if not pattern.startswith("[[") and any(map(matcher([pattern]), paths)):
            continue
        for meant in _respellings(pattern, root_name):
            matched = filter(matcher([meant]), paths)
            if any(is_note(path) and not is_excluded(vault, path) for path in matched):
                problem = f"the pattern {quoted(pattern)} in `exclude` matches no file"
                return f"{problem}; did you mean {quoted(meant)}? If it is a folder's name, end it with /"
    return ""


def _respellings(pattern: str, root_name: str) -> list[str]:
    """For a note's name or link, a path from outside the root, or a list in one text."""
    parts = (part.strip().removeprefix("[[").removesuffix("]]") for part in pattern.split(", "))
    inside = (re.sub(rf"^(\./)?{re.escape(root_name)}/", "/", part) for part in parts)
    names = [name for name in inside if name.strip("/") and not name.startswith("!")]
    return [each for name in names for each in (name, f"{name}.md") if each != pattern]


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
