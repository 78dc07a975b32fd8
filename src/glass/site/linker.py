"""Turns the references on one page into URLs, noting the attachments they need and those that are broken."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import quote

from glass.errors import Diagnostic, nearest, quoted
from glass.picture import VaultLink
from glass.site.addresses import address, attachment_address, hashed_address, href
from glass.site.bundle import Bundle
from glass.site.links import Target, anchors, target_of
from glass.site.media import is_file_name
from glass.site.navigation import folder_entry
from glass.site.value_pages import value_address, value_pages
from glass.syntax.anchors import Anchor, AnchorIndex
from glass.syntax.cutting import line_starts
from glass.vault import Vault
from glass.vault.each import each_of
from glass.vault.names import stem
from glass.vault.outline import Reference, reference_at, reference_of
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.vault import page_settings

_LINKING_TAG = re.compile(
    r"""<(?:a|iframe|img|audio|video|source|track)\s(?:[^<>"']|"[^"]*"|'[^']*')*>""", re.I
)
_URL_ATTRIBUTE = re.compile(r"""\s(src|href|poster)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.I)


class ResolvedLink(NamedTuple):
    target: Target
    url: str | None = None
    anchor: Anchor | None = None


@dataclass
class Linker:
    vault: Vault
    page: str
    bundle: Bundle
    scope: PageScope = NO_SCOPE
    _indexes: dict[str, AnchorIndex] = field(default_factory=dict, init=False)

    def warn(self, note: str, line: int, message: str) -> None:
        self.bundle.diagnostics.append(Diagnostic(note, line, "warning", message))

    def publish(self, name: str, content: bytes) -> str:
        """Add a download to the site, and give its URL."""
        place = hashed_address(self.vault, name, content)
        self.bundle.files[place] = content
        return href(self.page, place)

    def follow(self, reference: Reference, note: str, line: int) -> ResolvedLink:
        """A private target gets no URL and no warning: to readers it looks like one that does not exist."""
        target = target_of(self.vault, note, reference.name, reference.is_wikilink)
        match target.kind:
            case "note":
                return self._to_note(target, reference, lambda message: self.warn(note, line, message))
            case "folder":
                return ResolvedLink(target, href(self.page, folder_entry(self.vault, target.path).address))
            case "attachment":
                place = attachment_address(self.vault, target.path)
                self.bundle.attachments[place] = target.path
                fragment = f"#{quote(reference.anchor, safe='=&,')}" if reference.anchor else ""
                return ResolvedLink(target, href(self.page, place) + fragment)
            case "missing" if is_file_name(reference.name) or self._warns_of_unwritten():
                self.warn(note, line, f"broken link: no note or file is called {quoted(reference.name)}")
            case "unsupported":
                self.warn(note, line, f"{quoted(reference.name)} is not published: only Obsidian can show it")
            case "elsewhere":
                self.warn(note, line, f"{quoted(reference.name)} is not among the notes being published")
        return ResolvedLink(target)

    def follow_from_figure(self, link: VaultLink, note: str, fence_line: int) -> ResolvedLink:
        """A table's cell may link only to a published note, so data never publishes a file or warns."""
        reference = reference_of(link)
        if reference is None or (
            link.kind == "cell" and target_of(self.vault, note, link.target, True).kind != "note"
        ):
            return ResolvedLink(Target("missing"))
        return self.follow(reference, note, fence_line + link.line)

    def relink(self, raw_html: str, note: str, line: int) -> str:
        """Raw HTML with its links into the vault pointed at their places in the site."""
        starts = line_starts(raw_html)

        def attribute(match: re.Match[str], tag_line: int) -> str:
            reference = reference_at(unescape(match[2].strip("\"'")).strip())
            if reference is None:
                return match[0]
            url = self.follow(reference, note, tag_line).url
            return f' {match[1]}="{escape(url)}"' if url else ""

        def tag(match: re.Match[str]) -> str:
            tag_line = line + bisect_right(starts, match.start()) - 1
            return _URL_ATTRIBUTE.sub(lambda found: attribute(found, tag_line), match[0])

        return _LINKING_TAG.sub(tag, raw_html)

    def _warns_of_unwritten(self) -> bool:
        return page_settings(self.vault).unwritten_links == "warn"

    def _to_note(self, target: Target, reference: Reference, warn: Callable[[str], None]) -> ResolvedLink:
        vault, note = self.vault, target.path
        each = each_of(vault, note) if reference.anchor and not target.value else None
        # A link to a heading of a note with `each` leads to the page for this page's own value.
        own_value = dict(self.scope.variables).get(each.variable, "") if each else ""
        if own_value and value_address(vault, note, own_value):
            target = target._replace(value=own_value)
        page = (
            value_address(vault, note, target.value) if target.value else address(vault, note)
        ) or self.page
        if not reference.anchor:
            return ResolvedLink(target, href(self.page, page))
        if each and not target.value:
            first = next(iter(value_pages(vault, note)), "…")
            example = f"[[{stem(note)}/{first}#{reference.anchor}]]"
            warn(f"{note} has a page for each {each.variable}; name one, as in {example}")
            return ResolvedLink(target, href(self.page, page))
        known, html_ids = anchors(vault, note)
        if note not in self._indexes:
            self._indexes[note] = AnchorIndex(known)
        anchor = self._indexes[note].find(reference.anchor)
        if anchor or reference.anchor in html_ids:
            fragment = "#" + quote(anchor.id if anchor else reference.anchor)
            return ResolvedLink(
                target, fragment if page == self.page else href(self.page, page) + fragment, anchor
            )
        what = "block" if reference.anchor.startswith("^") else "heading"
        match = nearest(reference.anchor, (each.text or each.id for each in known[:50]))
        hint = f"; did you mean {quoted(match)}?" if match else ""
        warn(f"broken link: {note} has no {what} {quoted(reference.anchor)}{hint}")
        return ResolvedLink(target, href(self.page, page))
