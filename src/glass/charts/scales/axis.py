"""An axis whose domain, ticks and labels are settled."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glass.block.chart import Scale
from glass.charts.channels import Categories, Channel
from glass.charts.context import Floats
from glass.charts.text import LINE, widest

LABEL_PADDING = 9


class ScaleNeeds(NamedTuple):
    """What a mark asks of the scale that positions it."""

    channel: Channel
    reach: Floats | None = None
    """Values to make room for, if not the channel's own: the tops of a stack, or both ends of a range."""
    zero: bool | None = None
    """Whether to include zero. With None, the scale does when zero is near."""
    is_tight: bool = False
    """Whether the axis ends with the data and has no grid, as along a line."""
    step: float = 0
    """How much of the axis each mark takes."""
    grain: float = 0
    """Ticks are multiples of this value."""
    margins: tuple[float, float] = (0, 0)
    """Pixels to keep free beyond the least and the greatest value."""
    has_grid: bool = False
    """Whether categories have grid lines."""
    row_height: float = 0
    """Pixels for each category down the side, which then set the chart's height."""
    runs_down: bool = False
    """Whether a quantity at the side starts at the top, as categories do."""
    has_ticks: bool = True
    """Without ticks a quantity has no visible axis, as where only a mark's length means something."""
    least_length: float = 0
    least_width: float = 0
    """Pixels along a quantity at the side, and beside it, that the mark needs for its own labels."""


class AxisRoom(NamedTuple):
    """What an axis has to fit into."""

    length: float
    is_horizontal: bool
    zoom: float
    depth: float = 0
    """How wide the labels of a vertical axis may be."""


class Transform(NamedTuple):
    """A type of continuous scale, and the function that makes it linear."""

    type: str
    apply: Callable[[Floats], Floats]
    invert: Callable[[Floats], Floats]


def _power(exponent: float) -> Callable[[Floats], Floats]:
    return lambda values: np.sign(values) * np.abs(values) ** exponent


LINEAR = Transform("linear", np.asarray, np.asarray)
_TRANSFORMS = {
    "log": Transform("log", np.log10, lambda values: 10.0**values),
    "sqrt": Transform("sqrt", _power(0.5), _power(2)),
    "pow": Transform("pow", _power(2), _power(0.5)),
    "symlog": Transform(
        "symlog",
        lambda values: np.sign(values) * np.log1p(np.abs(values)),
        lambda values: np.sign(values) * np.expm1(np.abs(values)),
    ),
}


def transform_of(scale: Scale) -> Transform:
    return _TRANSFORMS.get((scale.type or "").lower(), LINEAR)


def values_along(channel: Channel, axis: Channel) -> Floats:
    """A mark's values, or the places that its categories have among those of the axis."""
    if isinstance(channel, Categories) and isinstance(axis, Categories):
        return channel.placed_like(axis)
    return channel.values


@dataclass(frozen=True)
class Axis:
    channel: Channel
    """Gives its title and its format, or all of its categories."""
    domain: tuple[float, float]
    """The values, or the places of categories, at the left and right or at the bottom and top."""
    ticks: list[float]
    labels: list[list[str]]
    """The lines of each tick's label."""
    transform: Transform = LINEAR
    has_grid: bool = False
    has_tick_marks: bool = False
    is_tight: bool = False
    angle: int = 0
    staggers: bool = False
    """Whether every other label moves down a row on a phone."""
    is_crowded: bool = False
    """Whether the labels would be much easier to read down the side."""
    least_length: float = 0
    least_width: float = 0
    range: tuple[float, float] = (0, 1)
    """The pixels at which the domain starts and ends, once the axis is in a frame."""

    def values_of(self, channel: Channel) -> Floats:
        return values_along(channel, self.channel)

    def shares(self, values: Floats) -> Floats:
        """How far along the axis each value lies, from 0 to 1."""
        first, last = self.transform.apply(np.array(self.domain))
        shares: Floats = (self.transform.apply(values) - first) / (last - first)
        return shares

    def values_at(self, shares: Floats) -> Floats:
        first, last = self.transform.apply(np.array(self.domain))
        return self.transform.invert(first + shares * (last - first))

    def pixels(self, channel: Channel) -> Floats:
        """Like Vega, it stops at the axis's ends."""
        start, end = self.range
        return start + self.shares(self.clip(self.values_of(channel))) * (end - start)

    def length_of(self, step: float) -> float:
        """How many pixels a step along a linear axis takes. Negative where it runs left or up."""
        return step * (self.range[1] - self.range[0]) / (self.domain[1] - self.domain[0])

    def clip(self, values: Floats) -> Floats:
        return values.clip(min(self.domain), max(self.domain))

    def label_width(self) -> float:
        return max([self.least_width, *map(widest, self.labels)])

    def depth(self) -> float:
        """The height of the labels under a horizontal axis."""
        if self.angle:
            turn = math.radians(self.angle)
            return self.label_width() * math.sin(turn) + LINE * math.cos(turn)
        return LINE * max(map(len, self.labels), default=0)

    def overhang(self, length: float, zoom: float) -> tuple[float, float]:
        """How far the labels stand out at the left and right."""
        if not self.ticks:
            return 0, 0
        places = self.shares(np.array(self.ticks)) * length
        left = right = np.array([widest(lines) for lines in self.labels]) * zoom / 2
        if self.angle:
            right = np.array([len(lines) for lines in self.labels]) * LINE * zoom * 0.7
            left = 2 * left * math.cos(math.radians(self.angle)) + right
        return float((left - places).max()), float((right + places).max() - length)
