"""Which file a name means."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from fnmatch import fnmatchcase

from glass.errors import BlockError, quoted
from glass.memo import derived, product
from glass.syntax.references import unwrap
from glass.vault.files import exists, listing
from glass.vault.vault import NOTE_ENDINGS, Vault, privacy


def fold(name: str) -> str:
    """What is left of a name when letter case and Unicode form are ignored."""
    return unicodedata.normalize("NFC", name).casefold()


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTE_ENDINGS)


def stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def is_excluded(vault: Vault, path: str) -> bool:
    is_hidden = path.startswith(".") or "/." in path
    if is_hidden or not privacy(vault)[0]:
        return is_hidden
    return _matches_exclude(vault, path)


def public_files(vault: Vault) -> list[str]:
    """Files whose names may be shown: notes are left out, since any of them could be private."""
    matches = _exclusion(vault)
    return [path for path in listing(vault).files if not is_note(path) and not matches(path)]


def namesakes(vault: Vault, path: str) -> list[str]:
    """The files with this one's name, in any folder and any letter case."""
    return _by_name(vault).get(fold(posixpath.basename(path)), [])


@derived
def resolve(vault: Vault, folder: str, name: str, beside_first: bool = False) -> str | None:
    """As Obsidian does: the exact path, or else the nearest file of that name. `.md` may be left out."""
    name = name.replace("\\", "/")
    from_root, beside = posixpath.normpath(name.lstrip("/")), posixpath.normpath(posixpath.join(folder, name))
    places = [beside, from_root] if beside_first or name.startswith(".") else [from_root, beside]

    def rank(path: str, ending: str) -> tuple[int, bool, bool, int, str] | None:
        place = next((n for n, each in enumerate(places) if fold(path) == fold(each + ending)), len(places))
        if place == len(places) and not fold(path).endswith(fold(f"/{from_root}{ending}")):
            return None
        is_same_case = path.removesuffix(ending).endswith(posixpath.basename(from_root))
        return place, not is_same_case, not is_within(path, folder), path.count("/"), path

    for ending in ("", *NOTE_ENDINGS) if "." in posixpath.basename(from_root) else (*NOTE_ENDINGS, ""):
        if ranks := [found for path in namesakes(vault, from_root + ending) if (found := rank(path, ending))]:
            return min(ranks)[-1]
    return None


def find_file(vault: Vault, note: str, reference: str) -> str | None:
    """A block's file: beside the note, then from the root. A `[[wikilink]]` is found by name."""
    folder = posixpath.dirname(note)
    reference, is_wikilink = unwrap(reference)
    if is_wikilink:
        return resolve(vault, folder, reference)
    places = _places(folder, reference)
    for place in places:
        if exists(vault, place):
            return place
    # Where the note was written, letter case may not have mattered.
    found = resolve(vault, folder, reference, True)
    if found and fold(found) in map(fold, places):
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
    found = (_glob(vault, place) for place in _places(posixpath.dirname(note), pattern, literal=_escape))
    return next(filter(None, found), ())


def notes_in(vault: Vault, note: str, folder_or_glob: str) -> tuple[str, ...]:
    """The notes under a folder, or those that a glob matches. Private ones are among them."""
    for place in _places(posixpath.dirname(note), folder_or_glob, literal=_escape):
        for pattern in (posixpath.normpath(f"{place}/**"), place):
            if notes := tuple(filter(is_note, _glob(vault, pattern))):
                return notes
    return ()


def _places(folder: str, reference: str, literal: Callable[[str], str] = str) -> list[str]:
    written = reference.strip().replace("\\", "/")
    both = (posixpath.normpath(posixpath.join(base, written)).lstrip("/") for base in (literal(folder), ""))
    places = [place for place in dict.fromkeys(both) if place.split("/")[0] != ".." and ":/" not in place]
    if not places and ":/" not in written:
        raise BlockError(f"{quoted(written)} is outside the root; move it in, or put a glass.toml above both")
    return places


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
    return tuple(path for path in listing(vault).files if matches(fold(path).split("/"), wanted))


@product(weigh=lambda index: 200 * len(index), on_disk=False)
def _by_name(vault: Vault) -> dict[str, list[str]]:
    index = defaultdict(list)
    for path in listing(vault).files:
        index[fold(posixpath.basename(path))].append(path)
    return dict(index)


@derived
def _matches_exclude(vault: Vault, path: str) -> bool:
    return _exclusion(vault)(path)


@product(weigh=lambda matcher: 1000, on_disk=False)
def _exclusion(vault: Vault) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    patterns = [fold(pattern).replace("\\", "/").removeprefix("./") for pattern in privacy(vault)[0]]
    # A folder may really be called `#inbox` or `[old]`, which .gitignore reads as a comment or a choice.
    literal = [pattern for pattern in patterns if re.search(r"^#|\[", pattern) and pattern[0] != "!"]
    spec = GitIgnoreSpec.from_lines(patterns + [re.sub(r"[#\[\]]", r"\\\g<0>", each) for each in literal])
    links = listing(vault).links
    return lambda path: spec.match_file(fold(path)) or spec.match_file(fold(links.get(path, path)))
