"""Works out which files of an output folder are glass's own, when the record of them is lost."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from pathlib import Path

from glass.decoding import decode
from glass.errors import GlassError
from glass.site.addresses import candidates, inside, top
from glass.site.manifest import digests_of, digests_of_file
from glass.site.seal import Owner, owner_of_page
from glass.syntax.cutting import LINE_END
from glass.syntax.fences import is_block
from glass.vault import Vault
from glass.vault.files import exists, read_chunks
from glass.vault.names import fold, is_note
from glass.vault.outline import outline_of, reference_at
from glass.vault.outputs import ASSETS_FOLDER, CHART_FILE, NO_JEKYLL, OUTPUT_MARKER, SITEMAP, page_tag
from glass.vault.source import Source, parse_source, read_source

_ASSET = re.compile(
    rf"{ASSETS_FOLDER.pattern}/(site\.css|site\.js|figures\.js|icon\.svg|search\.js|files/[0-9a-f]{{12}}/[^/]+)"
)
# glass copies no file for a script or a style sheet, so those that raw HTML names are someone else's.
_TAG = re.compile(r"<(?!script|link)\w+\s[^<>]*>")
_URL = re.compile(r"""\b(?:href|src|poster)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_CHART_LINE = re.compile(rf"[-*+>.)\d\s]*(?:!?\[[^\]]*\]\([^()]*{CHART_FILE.pattern}\)(?: · )?)+")
_DIVIDER_LINE = re.compile(r"<!-- ?more ?-->")
_PROPERTY_LINE = re.compile(r"---|[\w-]+: *(?:true|false)")


def survey(vault: Vault, folder: Path, is_copy: bool) -> dict[str, Owner]:
    """The files that are, or may be, from glass. `is_copy` says that a Markdown copy is being built."""
    names = list(_files_in(folder))
    charts = _chart_files(vault, names)
    owners: dict[str, Owner] = {name: "glass" for name in names if name in charts or _ASSET.fullmatch(name)}
    linked: set[str] = set()
    for name in names:
        if (name.endswith(".html") or name == SITEMAP) and name not in owners:
            owners[name] = _site_page(folder, name, linked)
    if linked and (folder / NO_JEKYLL).is_file() and not (folder / NO_JEKYLL).stat().st_size:
        owners[NO_JEKYLL] = "glass"
    if is_copy or charts:
        owners |= _copied_pages(vault, folder, list(filter(is_note, names)), set(charts.values()), linked)
    for name in names:
        if fold(f"/{name}") in linked or fold(posixpath.basename(name)) in linked:
            if _is_attachment(vault, folder, name):
                owners[name] = "glass"
            owners.setdefault(name, "unverified")
    return {name: owner for name, owner in owners.items() if owner != "other"}


def _files_in(folder: Path) -> Iterator[str]:
    """The folder's files, except hidden files, links and those of another output: glass writes none."""
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [
            name
            for name in subfolders
            if not name.startswith(".") and not os.path.exists(f"{parent}/{name}/{OUTPUT_MARKER}")
        ]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            if path.is_file() and not path.is_symlink() and os.access(path, os.R_OK):
                yield path.relative_to(folder).as_posix()


def _chart_files(vault: Vault, names: list[str]) -> dict[str, str]:
    """The images and downloads of a Markdown copy, each with its page."""
    pages = [*(inside(vault, note) for note in candidates(vault)), *filter(is_note, names)]
    tagged, found = {page_tag(page): page for page in pages}, {}
    for name in names:
        parent, base = posixpath.split(name)
        if chart := CHART_FILE.fullmatch(base):
            page = tagged.get(chart["tag"], "")
            if ASSETS_FOLDER.fullmatch(parent) or (page and posixpath.dirname(page) == parent):
                found[name] = page
    return found


def _site_page(folder: Path, name: str, linked: set[str]) -> Owner:
    """Adds to `linked` the files that a page from glass links to, each as `/` and its path."""
    page = (folder / name).read_bytes()
    owner = owner_of_page(page, name)
    if owner != "other":
        for target in _targets_in_html(decode(page)):
            linked.add(fold(posixpath.normpath(posixpath.join("/", posixpath.dirname(name), target))))
    return owner


def _targets_in_html(html: str) -> Iterator[str]:
    for url in _URL.findall(" ".join(_TAG.findall(html))):
        if reference := reference_at(unescape("".join(url))):
            yield reference.name


def _copied_pages(
    vault: Vault, folder: Path, names: list[str], with_charts: set[str], linked: set[str]
) -> dict[str, Owner]:
    """Adds to `linked` the bare names of the files that they link to, since wikilinks give no more."""
    owners: dict[str, Owner] = {}
    for name in names:
        note = _note_copied_as(vault, name)
        if note or name in with_charts:
            owners[name] = "unverified"
        with suppress(GlassError):
            if note and _is_copy_of(read_source(vault, note), decode((folder / name).read_bytes())):
                owners[name] = "glass"
    if with_charts or "glass" in owners.values():
        # Copies carry no seal, so the copy of a deleted note looks like one of the generator's own pages.
        owners |= {name: "unverified" for name in names if name not in owners}
    for name in owners:
        with suppress(GlassError):
            copy = parse_source(decode((folder / name).read_bytes()))
            targets = [*(each.name for each in outline_of(copy).references), *_targets_in_html(copy.body)]
            linked.update(fold(posixpath.basename(target)) for target in targets)
    return owners


def _note_copied_as(vault: Vault, page: str) -> str | None:
    for name in (page, re.sub(r"(?<![^/])_(?=index\.[^/]*$)", "", page)):  # Hugo's name for it.
        if exists(vault, note := posixpath.join(top(vault), name)):
            return note
    return None


def _is_copy_of(note: Source, text: str) -> bool:
    """Whether the text is the note's, but for its charts and properties such as `publish: true`."""
    copy_head = parse_source(text).head
    added = set(_filled(copy_head.splitlines())) - set(_filled(note.head.splitlines()))
    lines = LINE_END.split(note.body)
    for start, end in (fence.map for fence in filter(is_block, note.tokens) if fence.map):
        lines[start:end] = [""] * (end - start)
    copied = _filled(LINE_END.split(text[len(copy_head) :]))
    prose = [line for line in copied if not _CHART_LINE.fullmatch(line) and not _DIVIDER_LINE.fullmatch(line)]
    return bool(copied) and prose == _filled(lines) and all(map(_PROPERTY_LINE.fullmatch, added))


def _filled(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip(" \t>")]


def _is_attachment(vault: Vault, folder: Path, name: str) -> bool:
    """Whether the vault has the same file in the same place."""
    source = posixpath.join(top(vault), name)
    with suppress(GlassError):
        if not is_note(name) and exists(vault, source):
            return bool(digests_of(read_chunks(vault, source)) & digests_of_file(folder / name))
    return False
