"""What a kind of chart gives back."""

from collections.abc import Callable
from typing import NamedTuple

from glass.charts.canvas import Canvas
from glass.charts.readings import Readings


class Chart(NamedTuple):
    canvas: Canvas
    summary: str
    readings: Readings | None = None


class Written(NamedTuple):
    """A kind that is text in a page, and a picture only when it is exported as one."""

    text: str
    """HTML for a page, and otherwise Markdown."""
    summary: str
    canvas: Callable[[], Canvas]
