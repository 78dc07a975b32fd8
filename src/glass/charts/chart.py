"""What a kind of chart gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from glass.charts.channels import Readout
from glass.charts.context import Spec
from glass.charts.layout import Canvas
from glass.charts.marks.mark import Mark


@dataclass(frozen=True)
class Chart:
    name: str
    """What its description calls it: `Bar chart`."""
    marks: list[Mark]
    """The first is the leading mark, which sets the axes, the facets and the description."""
    horizontal: bool | None = False
    """Whether the marks' x runs down the side. With None it does if its names would not fit underneath."""


class VegaLiteChart(NamedTuple):
    """A chart whose Vega-Lite spec the block gives itself."""

    spec: Spec
    summary: str
    claimed_colors: dict[str, int]
    """Which of the theme's series each name has."""


class TextFigure(NamedTuple):
    """A kind that is text in a page, and a picture only when it is exported as one."""

    text: str
    """HTML for a page, and otherwise Markdown."""
    summary: str
    canvas: Callable[[], Canvas]
    readouts: tuple[Readout, ...] = ()
    """The values that it draws without writing them, as in a sparkline."""
