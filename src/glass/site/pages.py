"""The pages of notes and of lists."""

import posixpath
from typing import NamedTuple

from markupsafe import Markup

from glass.site import navigation
from glass.site.addresses import inside
from glass.site.ahead import draw_note_ahead, draw_queries_ahead
from glass.site.body import NoteRenderer, PageState, pages_list
from glass.site.bundle import Bundle
from glass.site.headings import shown_outline
from glass.site.linker import Linker
from glass.site.navigation import PAGE_LENGTH, NavList
from glass.site.properties import description, properties_html
from glass.site.search import Passage, index_row, words_in
from glass.site.templates import render_page
from glass.site.value_pages import mistakes_in_each, scope_of
from glass.vault import Vault
from glass.vault.each import each_of
from glass.vault.notes import outline
from glass.vault.vault import words
from glass.words import fill


class _Listing(NamedTuple):
    """One page of a list."""

    entries: list[navigation.NavEntry]
    number: int
    page_count: int
    previous: str
    """The address of the page before it. Empty on the first, as `next` is on the last."""
    next: str


def note_page(vault: Vault, note: str, value: str = "") -> Bundle:
    """A note's page. For a note with `each`, the page for `value`, or with no value the list of pages."""
    bundle, scope = Bundle(), scope_of(vault, note, value)
    label, address, _ = navigation.page_entry(vault, note, value)
    has_pages = each_of(vault, note) is not None
    is_list = has_pages and not value
    found = (
        outline(vault, note)._replace(heading="", anchors=())
        if is_list
        else shown_outline(vault, note, scope)
    )
    body = NoteRenderer(PageState(Linker(vault, address, bundle, scope)), ((note, ""),))
    # A note that opens with its own title is not given a second one.
    has_own_title = bool(found.heading) and (not found.title or found.heading in (found.title, label))
    title = found.heading if has_own_title else label
    tokens = [] if is_list else body.source.tokens
    draw_queries_ahead(body.linker, note, tokens, "html")
    html, passages = body.render(tokens)
    for line, message in body.source.lost_text():
        body.linker.warn(note, line, message)
    own_folder = posixpath.dirname(inside(vault, note))
    # With `home` or a permalink, the note may be the page of a folder that it is not in.
    listed_folder = navigation.folder_with_page(vault, address)
    is_folder_page = listed_folder is not None
    folder = own_folder if listed_folder is None else listed_folder
    tags = list(dict.fromkeys(navigation.tag_entry(vault, tag) for tag in found.tags))
    levels = navigation.sidebar(vault, folder, None if is_folder_page else note)
    listing = _listing(vault, NavList("folder", folder), 1) if is_folder_page else None
    if is_list and listing:
        html = pages_list(body.linker, note)
    elif is_list:
        listing = _listing(vault, NavList("values", note), 1)
    if shown := properties_html(body.linker, note):
        html = html.replace("</h1>", f"</h1>{shown}", 1) if has_own_title else shown + html
        passages.append(Passage("", "", words_in(shown)))
    anchors = found.anchors[1:] if has_own_title else found.anchors
    bundle.files[address] = render_page(
        vault,
        address,
        levels=[*levels, navigation.values_level(vault, note, value)] if has_pages else levels,
        title=title if value in title else f"{title}: {value}",
        has_own_title=has_own_title,
        description=description(vault, note, value),
        body=Markup(html),
        tags=tags,
        contents=[anchor for anchor in anchors if 0 < anchor.level <= 3],
        listing=listing,
        backlinks=_listing(vault, NavList("backlinks", note, value), 1),
    )
    names = [found.heading, *found.aliases, *(tag.label for tag in tags)]
    bundle.search_entry = index_row(address, label, own_folder, names, passages)
    return bundle


def note_fragment(vault: Vault, note: str, bundle: Bundle) -> str:
    """The note alone, for a page that is not ours. Its downloads are data URLs."""
    linker, each = Linker(vault, navigation.entry(vault, note).address, bundle), each_of(vault, note)
    if each and each.variable in vault.variables:
        linker.scope = scope_of(vault, note, vault.variables[each.variable])
    else:
        bundle.diagnostics += mistakes_in_each(vault, note)
        if each:
            return pages_list(linker, note)
    body = NoteRenderer(PageState(linker, inlines_downloads=True), ((note, ""),))
    draw_note_ahead(linker, note, body.source.tokens)
    return body.render(body.source.tokens).html


def list_page(vault: Vault, listed: NavList, number: int) -> Bundle:
    match listed.kind:
        case "folder":
            title = navigation.folder_entry(vault, listed.name).label
        case "tags":
            title = words(vault).tags
        case "tag":
            title = navigation.tag_entry(vault, listed.name).label
        case "backlinks":
            title = fill(
                words(vault).links_to, note=navigation.page_entry(vault, listed.name, listed.value).label
            )
        case "values":
            title = navigation.entry(vault, listed.name).label
    address = navigation.list_address(vault, listed, number)
    levels = navigation.sidebar(vault, listed.name if listed.kind == "folder" else "", None)
    page = render_page(vault, address, levels=levels, title=title, listing=_listing(vault, listed, number))
    return Bundle({address: page})


def _listing(vault: Vault, listed: NavList, number: int) -> _Listing:
    count = navigation.page_count(vault, listed)
    return _Listing(
        navigation.entries(vault, listed)[(number - 1) * PAGE_LENGTH : number * PAGE_LENGTH],
        number,
        count,
        previous=navigation.list_address(vault, listed, number - 1) if number > 1 else "",
        next=navigation.list_address(vault, listed, number + 1) if number < count else "",
    )
