"""A note's tokens as HTML, with its charts and embeds in place."""

from dataclasses import dataclass, field, replace
from html import escape
from typing import NamedTuple

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from glass.errors import BlockError, Diagnostic, quoted
from glass.figure import data_url
from glass.picture import Picture, VaultLink
from glass.render import render_fence
from glass.site import sanitizer
from glass.site.addresses import href
from glass.site.direction import directed, site_direction
from glass.site.drawings import NO_PICTURE, is_drawing, picture_of
from glass.site.excerpt import excerpt
from glass.site.formulas import Macros, typeset
from glass.site.highlighting import code_html
from glass.site.linker import Linker, ResolvedLink
from glass.site.media import image_size, media_html, remote_media_html
from glass.site.navigation import page_entry, tag_entry
from glass.site.search import Passage, passages
from glass.site.value_pages import scope_of, value_pages
from glass.syntax.fences import is_meant_as_block, language_of
from glass.syntax.parser import PARSER
from glass.syntax.text import plain_text
from glass.syntax.values import with_values
from glass.values import value_of
from glass.vault.each import each_of
from glass.vault.names import stem
from glass.vault.outline import Reference, reference_in
from glass.vault.source import Source, read_source
from glass.vault.vault import limits, page_settings, words

_attributes = RendererHTML.renderAttrs


class RenderedNote(NamedTuple):
    html: str
    passages: list[Passage]
    """The note's own text, without that of its embeds, for the search index."""


@dataclass
class PageState:
    """What the notes that are rendered into one page share."""

    linker: Linker
    inlines_downloads: bool = False
    sources: dict[str, Source] = field(default_factory=dict)
    embeds: int = 0
    embedded_bytes: int = 0

    def source(self, note: str) -> Source:
        if note not in self.sources:
            self.sources[note] = read_source(self.linker.vault, note)
        return self.sources[note]


class NoteRenderer:
    """Renders a note or a part of one. `trail` is each (note, anchor) from the page's own down to it."""

    def __init__(
        self, page: PageState, trail: tuple[tuple[str, str], ...], linker: Linker | None = None
    ) -> None:
        self.page, self.trail = page, trail
        self.linker, self.vault = linker or page.linker, page.linker.vault
        self.note = trail[-1][0]
        self.source = page.source(self.note)
        self.slots: list[str] = []
        """HTML of glass's own making, which is put in after the rest has been sanitised."""
        self.pictures: dict[str, Picture] = {}
        """The figures' pictures, by the ids of their slots."""
        self.macros: Macros = {}
        self.footnote_prefix = f"-{page.embeds}-" if len(trail) > 1 else ""

    def render(self, tokens: list[Token]) -> RenderedNote:
        # The tokens may serve another embed of the same note, so they are never changed.
        environment = {"docId": self.footnote_prefix.strip("-") or None}
        tokens = directed(tokens, site_direction(self.vault))
        html = PARSER.renderer.render(self.blocks(tokens), PARSER.options, environment)
        if page_settings(self.vault).sanitize:
            html = sanitizer.sanitize(html)
        slots = {str(number): content for number, content in enumerate(self.slots)}
        whole = sanitizer.SLOT_TAG.sub(lambda slot: slots.pop(slot[1], ""), html)
        return RenderedNote(whole, passages(html, self.pictures))

    def blocks(self, tokens: list[Token]) -> list[Token]:
        converted: list[Token] = []
        for token in tokens:
            if token.type == "inline":
                children = with_values(token, self.value).children or []
                converted.append(token.copy(children=[self.inline(child) for child in children]))
            elif (html := self.block_html(token)) is not None:
                is_named_leaf = "id" in token.attrs and token.nesting == 0
                named = f"<div{_attributes(token)}>{html}</div>" if is_named_leaf else html
                converted.append(Token("html_block", "", 0, content=named))
            else:
                converted.append(token)
            # An embedded note has blocks, which cannot stand inside a <p>.
            if token.type == "paragraph_close" and _embeds_a_note(converted[-2]):
                opener = converted[-3]
                converted[-3] = opener.copy(tag="div", attrs=opener.attrs | {"class": "paragraph"})
                converted[-1] = token.copy(tag="div")
        return converted

    def block_html(self, token: Token) -> str | None:
        match token.type:
            case "fence" if is_meant_as_block(token):
                return self.chart(token)
            case "fence" | "code_block":
                return code_html(token.content, language_of(token.info))
            case "math_block":
                return self.math(token)
            case "html_block":
                return self.linker.relink(token.content, self.note, self.source.line_of(token))
            case "footnote_open":
                number = token.meta["id"] + 1
                return f'<li id="fn{self.footnote_prefix}{number}" value="{number}">'
            case "list_item_open" if "checked" in token.meta:
                done, to_do = escape(words(self.vault).done), escape(words(self.vault).to_do)
                state = f'checked aria-label="{done}"' if token.meta["checked"] else f'aria-label="{to_do}"'
                return f'<li{_attributes(token)}><input type="checkbox" disabled {state}>'
            case "table_open":
                return f'<div class="table" tabindex="0"><table{_attributes(token)}>'
            case "table_close":
                return "</table></div>"
        return None

    def inline(self, token: Token) -> Token:
        match token.type:
            case "link_open" if link := self.follow(token):
                return token.copy(
                    attrs=token.attrs | {"href": link.url} if link.url else {"class": "unresolved"}
                )
            case "softbreak" if page_settings(self.vault).line_breaks:
                html = "<br>\n"
            case "wikilink":
                html = _link_html(self.follow(token), token.content)
            case "embed" | "image":
                return self.embed(token)
            case "drawing":
                html = self.drawing(token, self.note, "")
            case "tag":
                url = href(self.linker.page, tag_entry(self.vault, token.meta["name"]).address)
                html = f'<a class="tag" href="{url}">{escape(token.content)}</a>'
            case "math_inline" | "math_inline_double":
                html = self.math(token)
            case "html_inline":
                html = self.linker.relink(token.content, self.note, self.source.line_of(token))
            case _:
                return token
        return _raw(html)

    def follow(self, token: Token) -> ResolvedLink | None:
        reference = reference_in(token)
        return reference and self.linker.follow(reference, self.note, self.source.line_of(token))

    def warn(self, token: Token, message: str) -> None:
        self.linker.warn(self.note, self.source.line_of(token), message)

    def slot(self, html: str) -> str:
        self.slots.append(html)
        return f'<{sanitizer.SLOT} id="{len(self.slots) - 1}"></{sanitizer.SLOT}>'

    def value(self, expression: str, span: Token) -> str:
        value = value_of(self.vault, self.note, expression, self.linker.scope)
        self.linker.bundle.diagnostics += value.diagnostics(self.note, self.source.line_of(span))
        return value.text

    def chart(self, token: Token) -> str:
        figure = render_fence(self.vault, self.note, token.info, token.content, "html", self.linker.scope)
        line = self.source.line_of(token)
        self.linker.bundle.diagnostics += figure.diagnostics(self.note, line)
        if len(self.trail) == 1 and figure.picture is not None:
            self.linker.bundle.charts += 1
        if figure.picture:
            self.pictures[str(len(self.slots))] = figure.picture
        publish = data_url if self.page.inlines_downloads else self.linker.publish

        def url_of(link: VaultLink) -> str | None:
            return self.linker.follow_from_figure(link, self.note, line).url

        return self.slot(figure.html(self.note, line, publish, url_of))

    def math(self, token: Token) -> str:
        formula = typeset(token.content, is_displayed=token.type != "math_inline", macros=self.macros)
        if formula is None:
            self.warn(token, f"the formula {quoted(token.content.strip())} cannot be read; check its braces")
            return f"<code>{escape(token.content)}</code>"
        for command in formula.unknown:
            hint = "check its spelling, or define it earlier in the note"
            self.warn(token, f"the formula has {command}, which is unknown; {hint}")
        return formula.html

    def drawing(self, token: Token, path: str, caption: str) -> str:
        """An Excalidraw drawing as an image. Empty if it was not exported as one."""
        picture = picture_of(self.vault, path)
        if picture is None:
            return ""
        link = self.linker.follow(Reference(picture, "", True), self.note, self.source.line_of(token))
        return self.slot(media_html(link.url or "", picture, caption, image_size(self.vault, picture)))

    def embed(self, token: Token) -> Token:
        link = self.follow(token)
        caption = token.meta["alias"] if token.type == "embed" else plain_text(token)
        if link is None:
            return _raw(remote_media_html(str(token.attrs["src"]), caption))
        if link.url is None:
            reference = reference_in(token)
            return _raw(
                _link_html(link, reference.name) if reference and link.target.kind != "private" else ""
            )
        if not link.anchor and is_drawing(self.vault, link.target):
            if picture := self.drawing(token, link.target.path, caption):
                return _raw(picture)
            self.warn(token, f"the drawing {quoted(link.target.path)} {NO_PICTURE}")
            return _raw(_link_html(link, stem(link.target.path)))
        if link.target.kind == "attachment":
            size = image_size(self.vault, link.target.path)
            return _raw(self.slot(media_html(link.url, link.target.path, caption, size)))
        if html := self.embedded_note(token, link):
            return Token("html_inline", "", 0, content=self.slot(html), meta={"is_note": True})
        return _raw(_link_html(link, token.content or link.target.path))

    def embedded_note(self, token: Token, link: ResolvedLink) -> str | None:
        """None if the note cannot be embedded, so that a link is shown instead."""
        reference, note = reference_in(token), link.target.path
        if link.target.kind != "note" or (reference and reference.anchor and not link.anchor):
            return None
        if not link.target.value and each_of(self.vault, note):
            return self.framed(link, pages_list(self.linker, note))
        place = note, link.anchor.id if link.anchor else ""
        if place in self.trail:
            self.warn(token, f"embedding {quoted(token.content)} here would never end, so it is a link")
            return None
        try:
            html = self.embed_within_limits(place, link)
        except BlockError as error:
            if len(self.trail) > 1:
                raise
            # Only the outermost embed is replaced by a link, so nothing half-expanded is published.
            self.linker.bundle.diagnostics.append(
                Diagnostic(self.note, self.source.line_of(token), "error", str(error))
            )
            return None
        return self.framed(link, html)

    def framed(self, link: ResolvedLink, html: str) -> str:
        label = page_entry(self.vault, link.target.path, link.target.value).label
        origin = f'<a class="embed-source" href="{link.url}">{escape(label)}</a>'
        return f'<div class="embed">{origin}{html}</div>'

    def embed_within_limits(self, place: tuple[str, str], link: ResolvedLink) -> str:
        page, bounds = self.page, limits(self.vault)
        page.embeds += 1
        bounds.enforce("embeds", page.embeds, "the page has too many embeds")
        bounds.enforce("embed_bytes", page.embedded_bytes, "the page's embeds are too large")
        bounds.enforce("block_depth", len(self.trail), "embeds are nested too deep")
        before = page.embedded_bytes
        scope = scope_of(self.vault, place[0], link.target.value, self.linker.scope)
        linker = self.linker if scope == self.linker.scope else replace(self.linker, scope=scope)
        body = NoteRenderer(page, (*self.trail, place), linker)
        html = body.render(excerpt(body.source.tokens, link.anchor)).html
        page.embedded_bytes = before + len(html.encode(errors="replace"))
        bounds.enforce("embed_bytes", page.embedded_bytes, "the page's embeds are too large")
        return html


def pages_list(linker: Linker, note: str) -> str:
    """Links to the note's page for each value."""
    items = (
        f'<li class="note"><a href="{href(linker.page, page)}">{escape(value)}</a></li>'
        for value, page in value_pages(linker.vault, note).items()
    )
    return f'<ul class="entries">{"".join(items)}</ul>'


def _embeds_a_note(inline: Token) -> bool:
    return any("is_note" in child.meta for child in inline.children or [])


def _link_html(link: ResolvedLink | None, text: str) -> str:
    if link and link.url:
        return f'<a href="{escape(link.url)}">{escape(text)}</a>'
    return f'<a class="unresolved">{escape(text)}</a>'


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)
