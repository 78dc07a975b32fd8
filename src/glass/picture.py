"""What a chart becomes, in a form that needs neither pandas nor Altair to store or to place."""

from dataclasses import dataclass, field
from typing import Literal

Medium = Literal["html", "markdown"]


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

    colors: dict[str, int] = field(default_factory=dict)
    """Which of the theme's series each name has, so that later charts of the note can keep to that."""

    title: str = ""
    text: str = ""
    """For the medium `html`, as plain text for search: the title, and the other words that the page shows."""
