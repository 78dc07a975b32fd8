"""What a block comes to, and how that is placed in a page."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

from glass.errors import Diagnostic
from glass.picture import Picture


class Problem(NamedTuple):
    """Its line counts from the opening fence, so a figure stays good when its block moves."""

    line: int
    severity: Literal["error", "warning"]
    message: str


def data_url(name: str, content: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(content).decode()}"


@dataclass(frozen=True)
class Figure:
    picture: Picture | None = None
    """None for a dataset, and for a block that failed."""
    downloads: dict[str, bytes] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()

    @property
    def error(self) -> str | None:
        return next((problem.message for problem in self.problems if problem.severity == "error"), None)

    def diagnostics(self, path: str, fence_line: int) -> list[Diagnostic]:
        return [
            Diagnostic(path, fence_line + each.line, each.severity, each.message) for each in self.problems
        ]

    def html(self, publish: Callable[[str, bytes], str] = data_url) -> str:
        """`publish` takes a download's name and bytes, and gives its URL."""
        if self.error:
            card = f"<strong>This chart could not be drawn</strong><p>{escape(self.error, quote=False)}</p>"
            return f'<figure class="glass glass-error">{card}</figure>'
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
