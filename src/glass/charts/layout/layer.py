"""What is handed to Altair: layers of one Vega-Lite mark each, in frames that give them their axes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from glass.charts.channels import Categories, Readout
from glass.charts.context import Floats, RowIndices
from glass.charts.scales import Axis, SizeScale


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def for_labels(self) -> Box:
        """Labels may stand a little outside a panel, short of the axes' own."""
        return Box(self.left - 6, self.top - 6, self.right + 6, self.bottom + 2)


@dataclass(frozen=True)
class Layer:
    mark: str
    """One of Vega-Lite's: `bar`, `rect`, `line`, `area`, `point`, `rule`, `arc` or `text`."""
    fields: dict[str, Any]
    """By Vega-Lite's names for channels and mark properties.

    A `Quantity`, `Categories` or `Coloring` is encoded through its scale. A list or an array gives the
    property outright for each row, and anything else but None gives it for all.
    """
    readout: Readout | None = None
    keys: RowIndices | None = None
    """For each row, its index in the read-out, or -1."""
    tips: Sequence[str] | None = None
    """The tooltips of rows, or of paths, that have no read-out."""
    classes: Sequence[str] | None = None
    """Each row's classes in figure.css, without `glass-`."""
    styles: Sequence[str] | None = None
    """Each row's `style` attribute, for the variables that its classes read."""
    paths: RowIndices | None = None
    """For lines and areas: rows with the same number, which follow each other, are joined."""
    stack: str = ""
    """`x` or `y`: the channel whose values are stacked, in the order of the rows."""
    dodge: Categories | None = None
    """The series that its offsets set side by side."""
    series: Sequence[str] | None = None
    """The series that each row names, for words and swatches. A mark's follows from its colour."""
    role: str = "mark"


class Trail(NamedTuple):
    """Where the points of one line are. The figures' script finds them by this, without an element each."""

    readout: Readout
    keys: RowIndices
    xs: Floats
    ys: Floats
    along: str
    """`x` or `y`: the way that it runs on the screen. Empty for a line around a dial."""
    panel: Box
    series: str
    fill: str
    """Empty if it has several colours."""


@dataclass
class Frame:
    box: Box
    x: Axis | None = None
    y: Axis | None = None
    """The horizontal and the vertical axis. Without axes, layers give their positions in pixels."""
    sizes: SizeScale | None = None
    title: str = ""
    """The facet's name."""
    has_y_labels: bool = True
    y_color: str = ""
    """Set for a second y axis, as its labels' colour. It stands on the right, and has no x axis drawn."""
    layers: list[Layer] = field(default_factory=list)

    def axis_of(self, channel: str) -> Axis | None:
        return {"x": self.x, "x2": self.x, "y": self.y, "y2": self.y}.get(channel)
