"""The pages of a note that has one for each value. They lie in a folder beside their list."""

import os
import posixpath
import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from glass.errors import Diagnostic, quoted
from glass.memo import derived
from glass.site.addresses import addresses, free_name, inside, mirrored, reserved
from glass.site.permalinks import DEVICE_NAME
from glass.values import ColumnValues, distinct_values
from glass.vault import Vault
from glass.vault.each import Each, each_of, each_or_mistake
from glass.vault.names import ancestors, fold, is_note, stem
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.vault import limits

_LONGEST_NAME = 120
"""In bytes. File systems take 255, and some store a letter and its accent separately."""


class _PageValues(NamedTuple):
    values: tuple[str, ...]
    diagnostics: list[Diagnostic]


@derived
def notes_with_pages(vault: Vault) -> tuple[str, ...]:
    return tuple(note for note in addresses(vault) if each_of(vault, note))


@derived
def value_pages(vault: Vault, note: str) -> dict[str, str]:
    """Each value's page, in the order in which they are listed. Empty for any other note."""
    return _named(vault, note, *_folders(vault, False)[note]) if each_of(vault, note) else {}


@derived
def copied_value_pages(vault: Vault, note: str) -> dict[str, str]:
    """The same for a Markdown copy, in which a note stays in its folder whatever its address."""
    pages = _named(vault, note, *_folders(vault, True)[note]) if each_of(vault, note) else {}
    return {value: f"{page.removesuffix('.html')}.md" for value, page in pages.items()}


def _named(vault: Vault, note: str, folder: str, others: list[str]) -> dict[str, str]:
    values = _values(vault, note).values
    taken, pages = {"index.html", *others}, {}
    # A value that is already a valid file name gets first claim on that name.
    for value in sorted(values, key=lambda value: file_name(value) != value):
        pages[value] = free_name(file_name(value), ".html", taken)
        taken.add(fold(pages[value]))
    # Spelt as the names of files on disk are, which under an ASCII locale have their UTF-8 bytes escaped.
    return {value: f"{folder}/{os.fsdecode(pages[value].encode())}" for value in values}


@derived
def value_address(vault: Vault, note: str, value: str) -> str | None:
    return value_pages(vault, note).get(value)


def value_called(vault: Vault, note: str, name: str) -> str | None:
    """The value that a link names: as it is spelt, or by its page's name, in any letter case."""
    pages = value_pages(vault, note)
    if name in pages:
        return name
    spellings = {fold(stem(name)) if is_note(name) or name.endswith(".html") else None, fold(name)}
    by_page = (value for value, page in pages.items() if fold(stem(page)) in spellings)
    return next(by_page, None) or next((value for value in pages if fold(value) in spellings), None)


def scope_of(vault: Vault, note: str, value: str, around: PageScope = NO_SCOPE) -> PageScope:
    """`around`, with the variable of the note's `each` set to `value`, unless that is empty."""
    each = each_of(vault, note) if value else None
    return around.with_variable(each.variable, value) if each else around


def mistakes_in_each(vault: Vault, note: str) -> list[Diagnostic]:
    found = each_or_mistake(vault, note)
    if isinstance(found, Each):
        return _values(vault, note).diagnostics
    return [found] if found else []


def file_name(value: str) -> str:
    """A name that is valid on Linux, macOS and Windows, is not hidden, and can be written in a wikilink."""
    letters = unicodedata.normalize("NFC", value[:_LONGEST_NAME])
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in " _.,&+'()" else "-" for c in letters)
    name = re.sub("-+", "-", kept).encode()[:_LONGEST_NAME].decode(errors="ignore")
    return DEVICE_NAME.sub(r"\1-page", name.lstrip("-._ ").rstrip("-. ")) or "page"


def merged_diagnostics(vault: Vault, note: str, found: dict[str, list[Diagnostic]]) -> list[Diagnostic]:
    """Merges the diagnostics of the values' pages. Each names its values, unless all have it."""
    each, values = each_of(vault, note), defaultdict(list)
    for value, diagnostics in found.items():
        for diagnostic in dict.fromkeys(diagnostics):
            values[diagnostic].append(value)

    def named(diagnostic: Diagnostic, some: list[str]) -> Diagnostic:
        if not each or len(some) == len(found):
            return diagnostic
        listed = ", ".join(map(quoted, some[:3])) + (f" and {len(some) - 3:,} more" if some[3:] else "")
        return diagnostic._replace(message=f"where {each.variable} is {listed}: {diagnostic.message}")

    return [named(*pair) for pair in values.items()]


@derived
def _values(vault: Vault, note: str) -> _PageValues:
    each, bounds = each_of(vault, note), limits(vault)
    assert each
    found = (
        distinct_values(vault, note, each.values)
        if isinstance(each.values, str)
        else ColumnValues(each.values)
    )
    values = tuple(dict.fromkeys(value for value in found.values if value.strip()))
    if len(values) > bounds.pages:
        refusal = bounds.refusal("pages", f"`each` has {len(values):,} values")
        return _PageValues((), [Diagnostic(note, each.line, "error", refusal.message)])
    if found.problem:
        return _PageValues(
            values, [Diagnostic(note, each.line, found.problem.severity, found.problem.message)]
        )
    nothing = Diagnostic(note, each.line, "warning", "`each` has no values, so it makes no pages")
    return _PageValues(values, [] if values else [nothing])


@derived
def _folders(vault: Vault, is_copy: bool) -> dict[str, tuple[str, list[str]]]:
    """The folder for each note's value pages, with the names that the vault already uses in it."""
    pages = addresses(vault)
    if is_copy:
        pages = {note: f"{posixpath.splitext(inside(vault, note))[0]}.html" for note in pages}
    taken = {fold(path) for path in (*mirrored(vault), *pages.values(), *reserved(vault))}
    in_use = defaultdict(set)
    for page in pages.values():
        for path in (*ancestors(page), page):
            folder, name = posixpath.split(fold(path))
            in_use[folder].add(name)
    found = {}
    for note in notes_with_pages(vault):
        folder = free_name(pages[note].removesuffix(".html"), "", taken)
        taken.add(fold(folder))
        found[note] = folder, sorted(in_use[fold(folder)])
    return found
