"""What a block comes to, and how that is placed in a page."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

from xxhash import xxh3_64_hexdigest

from glass.errors import Diagnostic
from glass.picture import Picture


class Problem(NamedTuple):
    """Its line counts from the opening fence, so a figure stays good when its block moves."""

    line: int
    severity: Literal["error", "warning"]
    message: str


def data_url(name: str, content: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(content).decode()}"


class Card(NamedTuple):
    """All that a page may say of a block that failed. A message may quote data, so it is not among this."""

    title: str = ""
    missing_file: str = ""
    """A data file that the block names and that does not exist."""

    def heading(self) -> str:
        return (
            f"This chart could not be drawn: {self.title}" if self.title else "This chart could not be drawn"
        )

    def text(self, fence_line: int) -> str:
        cause = (
            f"There is no file {self.missing_file}" if self.missing_file else "The build's messages say why"
        )
        return f"{cause}. Its block starts at line {fence_line}." if fence_line else f"{cause}."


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

    @property
    def error(self) -> str | None:
        """For the terminal. A page gets the `card`."""
        return next((problem.message for problem in self.problems if problem.severity == "error"), None)

    def diagnostics(self, path: str, fence_line: int) -> list[Diagnostic]:
        return [
            Diagnostic(path, fence_line + each.line, each.severity, each.message) for each in self.problems
        ]

    def html(self, note: str, fence_line: int, publish: Callable[[str, bytes], str] = data_url) -> str:
        """`publish` takes a download's name and bytes, and gives its URL."""
        if self.error:
            heading, text = (
                escape(each, False) for each in (self.card.heading(), self.card.text(fence_line))
            )
            key = card_key(note, fence_line + self.problems[0].line)
            opening = f'<figure class="glass glass-error" data-card="{key}">'
            return f"{opening}<strong>{heading}</strong><p>{text}</p></figure>"
        if self.picture is None:
            return ""
        links = " ".join(
            f'<a href="{escape(publish(name, content))}" download="{escape(name)}">{download_label(name)}</a>'
            for name, content in self.downloads.items()
        )
        downloads = f'<p class="glass-downloads">{links}</p>' if links else ""
        return f'<figure class="glass">{self.picture.html}{downloads}</figure>'

    def size(self) -> int:
        """About how many bytes it holds."""
        drawn = len(self.picture.html) + len(self.picture.svg) if self.picture else 0
        return 1000 + drawn + sum(map(len, self.downloads.values()))


def download_label(name: str) -> str:
    return "Download " + {"csv": "CSV", "xlsx": "Excel", "parquet": "Parquet"}[name.rpartition(".")[2]]
