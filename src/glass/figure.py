"""The result of a block, and its HTML in a page."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from glass.errors import Diagnostic, Severity
from glass.picture import Picture, UrlOf, as_written
from glass.words import Words, fill


class Problem(NamedTuple):
    """A diagnostic whose line counts from the opening fence, so that it stays valid when its block moves."""

    line: int
    severity: Severity
    message: str


def data_url(name: str, content: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(content).decode()}"


class Card(NamedTuple):
    """What a page shows of a failed block. The error's message is left out, since it may quote data."""

    title: str = ""
    missing_file: str = ""
    """A data file that the block names and that does not exist."""


def card_key(note: str, line: int) -> str:
    """Lets the preview find the card of the error at this line, without naming the note in the page."""
    return xxh3_64_hexdigest(ascii((note, line)).encode())


@dataclass(frozen=True)
class Figure:
    picture: Picture | None = None
    """None for a dataset, and for a block that failed."""
    downloads: dict[str, bytes] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    card: Card = field(default_factory=Card)
    words: Words = field(default_factory=Words)
    colors: dict[str, int] = field(default_factory=dict)
    """Which of the theme's series each name has, so that later charts of the note can keep to that."""

    @property
    def error(self) -> str | None:
        """The error's message, for the terminal. A page gets only the `card`."""
        return next((problem.message for problem in self.problems if problem.severity == "error"), None)

    def diagnostics(self, path: str, fence_line: int) -> list[Diagnostic]:
        return [
            Diagnostic(path, fence_line + each.line, each.severity, each.message) for each in self.problems
        ]

    def card_texts(self, fence_line: int) -> tuple[str, str]:
        """The heading and the text of the error card. A block that stands in no note has line 0."""
        words, (title, missing_file) = self.words, self.card
        heading = f"{words.chart_failed}: {title}" if title else words.chart_failed
        cause = fill(words.no_file, name=missing_file) if missing_file else words.see_messages
        return heading, f"{cause} {fill(words.block_line, line=fence_line)}" if fence_line else cause

    def download_label(self, name: str) -> str:
        return str(getattr(self.words, f"download_{name.rpartition('.')[2]}"))

    def html(
        self,
        note: str,
        fence_line: int,
        publish: Callable[[str, bytes], str] = data_url,
        url_of: UrlOf = as_written,
    ) -> str:
        """`publish` takes a download's name and bytes, and gives its URL."""
        if self.error:
            heading, text = (escape(each, quote=False) for each in self.card_texts(fence_line))
            key = card_key(note, fence_line + self.problems[0].line)
            opening = f'<figure class="glass glass-error" data-card="{key}">'
            return f"{opening}<strong>{heading}</strong><p>{text}</p></figure>"
        if self.picture is None:
            return ""
        links = " ".join(
            f'<a href="{escape(publish(name, content))}" download="{escape(name)}">'
            f"{escape(self.download_label(name))}</a>"
            for name, content in self.downloads.items()
        )
        downloads = f'<p class="glass-downloads">{links}</p>' if links else ""
        classes = f"glass glass-span glass-{self.picture.span}" if self.picture.span else "glass"
        return f'<figure class="{classes}">{self.picture.linked_html(url_of)}{downloads}</figure>'

    def size(self) -> int:
        """About how many bytes it holds."""
        drawn = len(self.picture.html) + len(self.picture.svg) if self.picture else 0
        return 1000 + drawn + sum(map(len, self.downloads.values()))
