"""Which file a name means."""

import posixpath
import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from fnmatch import fnmatchcase

lazy from pathspec import GitIgnoreSpec

from glass.errors import BlockError, quoted
from glass.memo import derived, product
from glass.syntax.references import unwrap
from glass.vault.files import exists, listing
from glass.vault.vault import NOTE_ENDINGS, Vault, exclude_patterns

_ESCAPED = re.compile(r"\[([*?\[])\]")
_LITERAL = re.compile(rf"(?:[^*?\[]|{_ESCAPED.pattern})+")


def fold(name: str) -> str:
    """The name with its letter case and Unicode form normalised, for comparing."""
    return composed(name).casefold()


def composed(name: str) -> str:
    """The name in Unicode's NFC. Under an ASCII locale, a file's name comes with its UTF-8 bytes escaped."""
    if name.isascii():
        return name
    with suppress(UnicodeError):
        name = name.encode(errors="surrogateescape").decode()
    return unicodedata.normalize("NFC", name)


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTE_ENDINGS)


def stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def ancestors(path: str) -> list[str]:
    """`a/b/c` gives `a` and `a/b`."""
    return [path[: slash.start()] for slash in re.finditer("/", path)]


def is_excluded(vault: Vault, path: str) -> bool:
    is_hidden = path.startswith(".") or "/." in path
    if is_hidden or not exclude_patterns(vault):
        return is_hidden
    return _matches_exclude(vault, path)


def public_files(vault: Vault) -> list[str]:
    """Files whose names may be shown: notes are left out, since any of them could be private."""
    matches = _exclusion(vault)
    return [path for path in listing(vault).files if not is_note(path) and not matches(path)]


def files_at(vault: Vault, path: str) -> list[str]:
    """The files at this path, in any letter case."""
    return _by_tail(vault).get(fold(f"/{path}"), [])


@derived
def resolve(vault: Vault, folder: str, name: str, beside_first: bool = False) -> str | None:
    """`look_up` as a question, so that the asker stays fresh when other files come and go."""
    return look_up(vault, folder, name, beside_first)


def look_up(vault: Vault, folder: str, name: str, beside_first: bool) -> str | None:
    """As Obsidian does: the exact path, or else the nearest file of that name. `.md` may be left out."""
    name, by_tail = name.replace("\\", "/"), _by_tail(vault)
    from_root, beside = posixpath.normpath(name.lstrip("/")), posixpath.normpath(posixpath.join(folder, name))
    first, second = (beside, from_root) if beside_first or name.startswith(".") else (from_root, beside)
    base = posixpath.basename(from_root)
    if base in (".", ".."):
        return None

    def rank(path: str, ending: str) -> tuple[bool, bool, int, str]:
        return not _is_same_case(path, base, ending), not is_within(path, folder), path.count("/"), path

    for ending in ("", *NOTE_ENDINGS) if "." in base else (*NOTE_ENDINGS, ""):
        found = by_tail.get(fold(f"/{first}{ending}")) or by_tail.get(fold(f"/{second}{ending}"))
        if not found and len(found := by_tail.get(fold(from_root + ending), [])) > 1:
            best = _best_by_folder(vault, from_root, ending)
            found = [best[each] for each in (folder, "") if each in best]
        if found:
            return min(rank(path, ending) for path in found)[-1] if len(found) > 1 else found[0]
    return None


def find_file(vault: Vault, note: str, reference: str) -> str | None:
    """A block's file: beside the note, then from the root. A `[[wikilink]]` is found by name."""
    folder = posixpath.dirname(note)
    reference, is_wikilink = unwrap(reference)
    if is_wikilink:
        return resolve(vault, folder, reference)
    paths = _paths_meant(folder, reference)
    for candidate in paths:
        if exists(vault, candidate):
            return candidate
    # The note may have been written on a file system that ignores letter case.
    found = resolve(vault, folder, reference, True)
    if found and fold(found) in map(fold, paths):
        return found
    if re.match(r"[/\\~]|[A-Za-z]:", reference):
        raise BlockError(
            "an absolute path is not read; put the file among the notes and give its path from there"
        )
    return None


def find_note(vault: Vault, note: str, name: str, is_wikilink: bool) -> str | None:
    """The note that `Other` or `Other.md` names. An empty name is the note itself."""
    name = name.strip()
    found = resolve(vault, posixpath.dirname(note), name, not is_wikilink) if name else note
    return found if found == note or (found and is_note(found)) else None


def matching(vault: Vault, note: str, pattern: str) -> tuple[str, ...]:
    """The files that a glob matches, in name order: beside the note, or else from the root."""
    found = (
        _glob(vault, candidate)
        for candidate in _paths_meant(posixpath.dirname(note), pattern, escape=_escape)
    )
    return next(filter(None, found), ())


def notes_in(vault: Vault, note: str, folder_or_glob: str) -> tuple[str, ...]:
    """The notes under a folder, or those that a glob matches. Private ones are among them."""
    for candidate in _paths_meant(posixpath.dirname(note), folder_or_glob, escape=_escape):
        for pattern in (posixpath.normpath(f"{candidate}/**"), candidate):
            if notes := tuple(filter(is_note, _glob(vault, pattern))):
                return notes
    return ()


def _paths_meant(folder: str, reference: str, escape: Callable[[str], str] = str) -> list[str]:
    """The paths that a reference may mean: beside the note, then from the root."""
    written = reference.strip().replace("\\", "/")
    both = (posixpath.normpath(posixpath.join(base, written)).lstrip("/") for base in (escape(folder), ""))
    paths = [
        candidate
        for candidate in dict.fromkeys(both)
        if candidate.split("/")[0] != ".." and ":/" not in candidate
    ]
    if not paths and ":/" not in written:
        raise BlockError(f"{quoted(written)} is outside the root; move it in, or put a glass.toml above both")
    return paths


def _escape(folder: str) -> str:
    return re.sub(r"[*?\[]", r"[\g<0>]", folder)


@derived
def _glob(vault: Vault, pattern: str) -> tuple[str, ...]:
    def matches(parts: list[str], wanted: list[str]) -> bool:
        reached = {0}
        for each in wanted:
            if each == "**":
                reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
            else:
                reached = {at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], each)}
        return len(parts) in reached

    wanted = fold(pattern).split("/")
    # Only paths that start with the pattern's literal start can match, and those lie together.
    start = _LITERAL.match(fold(pattern))
    prefix = _ESCAPED.sub(r"\1", start[0]) if start else ""
    files = _in_folded_order(vault)
    first, end = bisect_left(files, (prefix,)), bisect_left(files, (f"{prefix}\U0010ffff",))
    return tuple(sorted(path for folded, path in files[first:end] if matches(folded.split("/"), wanted)))


def _is_same_case(path: str, name: str, ending: str) -> bool:
    return path.removesuffix(ending).endswith(posixpath.basename(name))


@product(weigh=lambda files: 200 * len(files), on_disk=False)
def _in_folded_order(vault: Vault) -> list[tuple[str, str]]:
    return sorted((fold(path), path) for path in listing(vault).files)


@product(weigh=lambda index: 200 * len(index), on_disk=False)
def _by_tail(vault: Vault) -> dict[str, list[str]]:
    """The files by each folded ending of their paths: `A/b/c` is under `/a/b/c`, `b/c` and `c`."""
    index = defaultdict(list)
    for folded, path in _in_folded_order(vault):
        index[f"/{folded}"].append(path)
        for slash in re.finditer("/", folded):
            index[folded[slash.end() :]].append(path)
    return dict(index)


@product(weigh=lambda best: 200 * len(best), on_disk=False)
def _best_by_folder(vault: Vault, name: str, ending: str) -> dict[str, str]:
    """For each folder, the file in or below it that the name fits best."""
    paths = _by_tail(vault)[fold(name + ending)]
    best: dict[str, str] = {}
    for *_, path in sorted((not _is_same_case(each, name, ending), each.count("/"), each) for each in paths):
        for folder in ("", *ancestors(path)):
            best.setdefault(folder, path)
    return best


@derived
def _matches_exclude(vault: Vault, path: str) -> bool:
    return _exclusion(vault)(path)


@product(weigh=lambda matcher: 1000, on_disk=False)
def _exclusion(vault: Vault) -> Callable[[str], bool]:
    matches, links = matcher(exclude_patterns(vault)), listing(vault).links
    return lambda path: matches(path) or (path in links and matches(links[path]))


def matcher(written: Iterable[str]) -> Callable[[str], bool]:
    """For patterns as in .gitignore, in any letter case."""
    patterns = [fold(pattern).replace("\\", "/").removeprefix("./") for pattern in written]
    # A folder may really be called `#inbox` or `[old]`, which .gitignore reads as a comment or a choice.
    literal = [pattern for pattern in patterns if re.search(r"^#|\[", pattern) and pattern[0] != "!"]
    spec = GitIgnoreSpec.from_lines(patterns + [re.sub(r"[#\[\]]", r"\\\g<0>", each) for each in literal])
    return lambda path: spec.match_file(fold(path))
