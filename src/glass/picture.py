"""What a chart becomes, in a form that needs neither pandas nor Altair to store or to place."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

Medium = Literal["html", "markdown"]

_LINK = re.compile(r'<glass-link to="([^"]*)" kind="(\w+)" line="(\d+)">(.*?)</glass-link>')


class VaultLink(NamedTuple):
    """A link to a note or a file. Only the page that places the picture knows its URL, if it may have one."""

    target: str
    kind: str
    """`wikilink` or `url` as an author wrote it, or `cell` for a note's name in a table."""
    line: int = 0
    """Counted from the block's opening fence."""

    def around(self, markup: str) -> str:
        """A placeholder. Users' text cannot pass for one, since its `<` is escaped in either medium."""
        target = quote(self.target, errors="replace")
        return f'<glass-link to="{target}" kind="{self.kind}" line="{self.line}">{markup}</glass-link>'


UrlOf = Callable[[VaultLink], str | None]


def as_written(link: VaultLink) -> str | None:
    """For a page that knows no addresses of notes."""
    return link.target if link.kind == "url" else None


def html_link(url: str, html: str) -> str:
    return f'<a href="{escape(url)}">{html}</a>'


def markdown_link(url: str, markdown: str) -> str:
    return f"[{markdown}]({quote(url, safe='%/:?#&=@+,;!', errors='replace')})"


@dataclass(frozen=True)
class Picture:
    alt: str
    """A description in plain text."""

    html: str = ""
    """For the medium `html`: all that goes inside `<figure class="glass">`, without a blank line."""

    svg: str = ""
    """For the medium `markdown`: a file that stands alone. Empty for kinds that are text."""

    markdown: str = ""
    """For the medium `markdown`: the text that follows the image (a caption) or replaces it (a table)."""

    title: str = ""
    text: str = ""
    """For the medium `html`, as plain text for search: the title, and the other words that the page shows."""

    span: str = ""
    """Its share of a row of figures, such as `half`."""

    def linked_html(self, url_of: UrlOf = as_written) -> str:
        return _linked(self.html, url_of, html_link)

    def linked_markdown(self, url_of: UrlOf = as_written) -> str:
        return _linked(self.markdown, url_of, markdown_link)


def _linked(text: str, url_of: UrlOf, write: Callable[[str, str], str]) -> str:
    """A link that has no URL leaves its words alone."""

    def replacement(found: re.Match[str]) -> str:
        url = url_of(VaultLink(unquote(found[1]), found[2], int(found[3])))
        return write(url, found[4]) if url else found[4]

    return _LINK.sub(replacement, text)
