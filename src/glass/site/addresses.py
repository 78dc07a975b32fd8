"""Which notes are published, and where in the output each thing goes. No two things get one place."""

import posixpath
from collections.abc import Container
from itertools import count
from typing import NamedTuple
from urllib.parse import quote

from glass.errors import Diagnostic, GlassError, quoted
from glass.memo import derived
from glass.site.permalinks import conflicts, page_at, permalink
from glass.syntax.references import unwrap
from glass.vault import Vault
from glass.vault.files import digest_of, listing
from glass.vault.names import ancestors, files_at, fold, is_note, is_within, resolve, stem
from glass.vault.notes import property_line
from glass.vault.outputs import SITEMAP
from glass.vault.vault import page_settings
from glass.vault.withholding import is_private


class Reserved(NamedTuple):
    """The folders that glass makes for itself, under names that the vault does not use."""

    assets: str
    tags: str


class Permalinks(NamedTuple):
    pages: dict[str, str]
    """The address of each note whose `permalink` or `home` could be honoured."""
    warnings: list[Diagnostic]


def top(vault: Vault) -> str:
    """The folder of the vault that the output mirrors."""
    return posixpath.dirname(vault.target) if is_note(vault.target) else vault.target


def inside(vault: Vault, path: str) -> str:
    """A path from the root as a path from the top of the output."""
    return path[len(top(vault)) :].lstrip("/")


def mirrored(vault: Vault) -> list[str]:
    """The files under the top, as paths from there."""
    return [inside(vault, path) for path in listing(vault).files if is_within(path, top(vault))]


@derived
def candidates(vault: Vault) -> tuple[str, ...]:
    """The notes that are published unless they are private."""
    return tuple(path for path in listing(vault).files if is_note(path) and is_within(path, vault.target))


@derived
def published(vault: Vault) -> tuple[str, ...]:
    return tuple(note for note in candidates(vault) if not is_private(vault, note))


@derived
def default_addresses(vault: Vault) -> dict[str, str]:
    """Each published note's page, going by its path. A note called `index` is its folder's page."""
    wanted = {}
    for note in published(vault):
        name = "index" if fold(stem(note)) == "index" else stem(note)
        wanted[note] = posixpath.join(posixpath.dirname(inside(vault, note)), name)
    parents = {fold(folder) for name in wanted.values() for folder in ancestors(name)}
    taken = parents | {fold(f"{name}.html") for name in wanted.values()}
    given, pages = set(parents), {}
    # Of notes whose paths differ only in letter case, the exact spelling gets the address.
    for note, name in sorted(wanted.items(), key=lambda item: not item[1].endswith(stem(item[0]))):
        pages[note] = free_name(name, ".html", taken if fold(f"{name}.html") in given else ())
        given.add(fold(pages[note]))
        taken.add(fold(pages[note]))
    return pages


@derived
def addresses(vault: Vault) -> dict[str, str]:
    """Each published note's page, with `permalink` and `home` followed."""
    pages = default_addresses(vault) | permalinks(vault).pages
    home = home_note(vault)
    if home in pages:
        displaced = [note for note, page in pages.items() if page == "index.html"]
        pages |= dict.fromkeys(displaced, free_name("index", ".html", set(map(fold, pages.values()))))
        pages[home] = "index.html"
    return pages


@derived
def home_note(vault: Vault) -> str:
    """The note that the `home` setting names, published or not. Empty if there is none."""
    name = unwrap(page_settings(vault).home)[0].strip()
    return (name and resolve(vault, top(vault), name)) or ""


@derived
def permalinks(vault: Vault) -> Permalinks:
    own, wanted, problems = default_addresses(vault), {}, {}
    asked = {note: text for note in own if (text := permalink(vault, note))}
    files = {fold(path) for path in mirrored(vault)} if asked else set()
    folders = {folder for path in files for folder in ancestors(path)}
    for note, text in asked.items():
        try:
            page = page_at(text)
        except GlassError as error:
            problems[note] = error.message
            continue
        if fold(page) in folders or not files.isdisjoint(ancestors(fold(page))):
            problems[note] = "a file and a folder would have the same name"
        else:
            wanted[note] = page
    problems |= {note: f"{holder} has that address" for note, holder in conflicts(own, wanted).items()}
    warnings = []
    for note, problem in problems.items():
        message = f"the permalink {quoted(asked[note])} is not used: {problem}"
        warnings.append(Diagnostic(note, property_line(vault, note, "permalink"), "warning", message))
    return Permalinks({note: page for note, page in wanted.items() if note not in problems}, warnings)


@derived
def address(vault: Vault, note: str) -> str | None:
    """None for a note that is not published."""
    return addresses(vault).get(note)


@derived
def folders(vault: Vault) -> dict[str, tuple[list[str], list[str]]]:
    """Each folder's subfolders and notes, leaving out the note that is the folder's own page."""
    found: dict[str, tuple[list[str], list[str]]] = {"": ([], [])}
    for note, page in addresses(vault).items():
        for folder in ancestors(inside(vault, note)):
            if folder not in found:
                found[folder] = [], []
                found[posixpath.dirname(folder)][0].append(folder)
        folder = posixpath.dirname(inside(vault, note))
        if page != posixpath.join(folder, "index.html"):
            found[folder][1].append(note)
    return found


@derived
def reserved(vault: Vault) -> Reserved:
    paths = (*mirrored(vault), *permalinks(vault).pages.values())
    taken = {fold(path.partition("/")[0]) for path in paths}
    return Reserved(free_name("glass-assets", "", taken), free_name("tags", "", taken))


@derived
def attachment_address(vault: Vault, path: str) -> str:
    """The attachment's own path if no page can take that, or else one in a separate folder."""
    differs_only_in_case = len(files_at(vault, path)) > 1
    is_sitemap = page_settings(vault).url and fold(inside(vault, path)) == SITEMAP
    if is_within(path, top(vault)) and not (
        differs_only_in_case or is_sitemap or fold(path).endswith(".html")
    ):
        return inside(vault, path)
    return hashed_address(vault, posixpath.basename(path), path.encode(errors="surrogateescape"))


def hashed_address(vault: Vault, name: str, identity: bytes) -> str:
    """A path that keeps the file's name, in a folder named by a digest so that it cannot clash."""
    return f"{reserved(vault).assets}/files/{digest_of(identity)[:12]}/{name}"


def free_name(name: str, ending: str, taken: Container[str]) -> str:
    """The first of `name`, `name-2`, `name-3`… that is not taken. `taken` holds folded names."""
    names = (f"{name}{ending}" if number == 1 else f"{name}-{number}{ending}" for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def href(page: str, target: str) -> str:
    """The relative URL of `target`, for a link on `page`."""
    here, there = page.split("/")[:-1], target.split("/")
    while here and len(there) > 1 and here[0] == there[0]:
        del here[0], there[0]
    return quote("../" * len(here) + "/".join(there), errors="surrogateescape")
