"""A caption's Markdown: emphasis, code and links. Images and HTML stay text."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from glass.block import Text
from glass.labels import clean
from glass.markdown_text import escape_markdown
from glass.picture import VaultLink, html_link, markdown_link
from glass.syntax.wikilinks import wikilinks_plugin
from glass.vault.outline import reference_at

_OUTSIDE = re.compile("https?://|mailto:|tel:", re.IGNORECASE)
_HTML = {tag: (f"<{tag}>", f"</{tag}>") for tag in ("em", "strong", "s", "code")}
# The whole caption is in italics there.
_MARKDOWN = {"strong": ("**", "**"), "s": ("~~", "~~")}


def as_html(caption: Text) -> str:
    return _written(caption, escape, _HTML, html_link)


def as_markdown(caption: Text) -> str:
    words = _written(caption, _markdown_piece, _MARKDOWN, markdown_link).strip()
    return f"*{words}*" if words else ""


def as_text(caption: str) -> str:
    return clean("".join(map(_words, _tokens(caption))))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """A link of any other scheme, such as `javascript:`, stays text."""
        return bool(_OUTSIDE.match(url) or reference_at(url))


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False}).enable("strikethrough").disable("image")
    parser.use(gfm_autolink_plugin).use(wikilinks_plugin)
    # The rule tables are compiled on first use, which must not happen on two threads at once.
    parser.parseInline("*ready*")
    return parser


def _tokens(caption: str) -> list[Token]:
    return (_parser().parseInline(clean(caption))[0].children or []) if caption else []


def _words(token: Token) -> str:
    """A value within a wikilink comes escaped, and the wikilink's rule leaves it so."""
    return unescapeAll(token.content) if token.type in ("wikilink", "embed") else token.content


def _written(
    caption: Text,
    escaped: Callable[[str], str],
    tags: Mapping[str, tuple[str, str]],
    link: Callable[[str, str], str],
) -> str:
    pieces: list[str] = []
    open_links: list[tuple[int, str]] = []
    line = caption.line or 0
    for token in _tokens(caption):
        words, (opening, closing) = escaped(_words(token)), tags.get(token.tag, ("", ""))
        if token.type == "link_open":
            open_links.append((len(pieces), str(token.attrs["href"])))
        elif token.type == "link_close":
            start, url = open_links.pop()
            words = "".join(pieces[start:])
            if not open_links:
                pieces[start:] = [
                    link(url, words) if _OUTSIDE.match(url) else VaultLink(url, "url", line).around(words)
                ]
        elif token.type in ("wikilink", "embed") and not open_links:
            pieces.append(VaultLink(unescapeAll(token.meta["target"]), "wikilink", line).around(words))
        else:
            pieces.append({1: opening, 0: opening + words + closing, -1: closing}[token.nesting])
    return "".join(pieces)


def _markdown_piece(text: str) -> str:
    """With the spaces at its ends, which `escape_markdown` trims."""
    return re.sub(r"\S(.*\S)?", lambda words: escape_markdown(words[0], in_prose=True), text)
