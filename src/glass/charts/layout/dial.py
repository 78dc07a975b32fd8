"""Polar axes: x runs clockwise from the top, labelled round the rim, and y runs outwards in rings."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from glass.charts.channels import Categories, Channel, Quantity
from glass.charts.channels.roles import step_of
from glass.charts.context import Floats
from glass.charts.layout.circle import Circle
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box, Layer
from glass.charts.layout.panel import Panel
from glass.charts.scales import Axis, AxisRoom, ContinuousScale, ScaleNeeds
from glass.charts.text import LINE, widest, wrap

_GAP = 7
_HOLE = 0.3
_FEW_NAMES = 16


def dial_height(x: Channel, width: float) -> float:
    """Many names are turned to point outwards, and then need as much room above and below as beside."""
    has_many_names = isinstance(x, Categories) and not x.is_ordered and len(x.labels) > _FEW_NAMES
    return min(width, 620) if has_many_names else min(max(width * 0.66, 260), 460)


@dataclass(frozen=True)
class Dial:
    circle: Circle
    around: Axis
    """Its domain is one whole turn."""
    outward: Axis
    names: list[Label]
    has_bars: bool
    """Bars stand round a hole. They widen outwards, so it is their area that is in proportion."""

    @classmethod
    def of(cls, panel: Panel, x: Channel, y: Quantity, has_bars: bool = False) -> Self:
        """`x` and `y` have all the values to make room for."""
        box, zoom = panel.box, panel.context.zoom
        around = _around(x, has_bars, AxisRoom(2 * min(box.width, box.height), True, zoom))
        color = panel.context.color("muted" if isinstance(x, Quantity) else "text")
        circle, names = _rim(box, around, color, zoom)
        length = circle.radius * (1 - _HOLE if has_bars else 1)
        outward = ContinuousScale.of([ScaleNeeds(y, zero=True)]).axis(AxisRoom(length * 1.2, False, zoom))
        return cls(circle, around, outward, names, has_bars)

    def angles(self, x: Channel) -> Floats:
        return self.around.shares(x.values) * math.tau

    def radii(self, values: Floats) -> Floats:
        shares = self.outward.shares(self.outward.clip(values))
        return self.circle.radius * (np.sqrt(_HOLE**2 + shares * (1 - _HOLE**2)) if self.has_bars else shares)

    def pixels(self, angles: Floats, radii: Floats) -> tuple[Floats, Floats]:
        return self.circle.x + radii * np.sin(angles), self.circle.y - radii * np.cos(angles)

    def draw_grid(self, panel: Panel) -> None:
        (x, y, radius), ticks = self.circle, np.array(self.outward.ticks)
        style = {"stroke": panel.context.color("text"), "strokeWidth": 1}
        rings = {"x": x, "y": y, "size": (2 * self.radii(ticks)) ** 2, "filled": False}
        panel.add(Layer("point", rings | style | {"opacity": np.where(ticks == 0, 0.6, 0.13)}, role="grid"))
        if not self.has_bars and 0 < len(self.around.ticks) <= 60:
            angles = self.around.shares(np.array(self.around.ticks)) * math.tau
            x2, y2 = self.pixels(angles, np.full(len(angles), radius))
            ends = {"x": np.full(len(x2), x), "y": np.full(len(y2), y), "x2": x2, "y2": y2}
            panel.add(Layer("rule", ends | style | {"opacity": 0.13}, role="grid"))

    def label(self, panel: Panel) -> None:
        """The rings are labelled up the top spoke, each just inside itself."""
        canvas, color = panel.canvas, panel.context.color("text" if self.has_bars else "muted")
        for name in self.names:
            if name.angle:
                canvas.labels.append(name)
            else:
                canvas.write(name)
        rings = zip(self.radii(np.array(self.outward.ticks)).tolist(), self.outward.labels, strict=True)
        for radius, lines in sorted(rings, reverse=True):
            if radius > 12:
                canvas.write(Label(lines, self.circle.x, self.circle.y - radius + 7, color, "center", "halo"))


def _around(x: Channel, has_bars: bool, room: AxisRoom) -> Axis:
    """The last value is one step short of the first, as December is of January."""
    if isinstance(x, Categories):
        # The first bar starts at the top, as an hour does on a clock. In a wind rose it points there.
        is_compass = x.labels[0].casefold() in ("n", "north")
        start = float(x.places[0]) - (0.5 if has_bars and not is_compass else 0)
        turn = float(np.ptp(x.places)) + 1
        return Axis(x, (start, start + turn), x.places.tolist(), [[label] for label in x.labels])
    axis = ContinuousScale.of([ScaleNeeds(x, zero=False, is_tight=True)]).axis(room)
    low, high = sorted(axis.domain)
    end = high if x.scale.domain else high + step_of(x)
    ticks = [(tick, lines) for tick, lines in zip(axis.ticks, axis.labels, strict=True) if tick < end]
    return Axis(x, (low, end), [tick for tick, _ in ticks], [lines for _, lines in ticks], axis.transform)


def _rim(box: Box, around: Axis, color: str, zoom: float) -> tuple[Circle, list[Label]]:
    """Horizontal labels if they fit, or every few of them if x has an order; or else turned ones."""
    x, angles = around.channel, (around.shares(np.array(around.ticks)) * math.tau).tolist()
    middle = box.left + box.width / 2, box.top + box.height / 2
    is_named = isinstance(x, Categories)
    texts = [wrap(lines[0], box.width * 0.25 / zoom, 4) if is_named else lines for lines in around.labels]
    beside, above = max(map(widest, texts), default=0), LINE * max(map(len, texts), default=1)
    radius = min(box.width / 2 - beside * zoom, box.height / 2 - above * zoom) - _GAP - 3
    circle = Circle(*middle, max(radius, 10))
    labels = [
        _horizontal(circle, angle, lines, color, zoom) for angle, lines in zip(angles, texts, strict=True)
    ]
    may_skip = not isinstance(x, Categories) or x.is_ordered
    for stride in range(1, len(labels) + 1 if may_skip else 2):
        kept = labels[: max(len(labels) - stride + 1, 1) : stride]
        if len(kept) <= 40 and not any(_touch(*pair, zoom) for pair in combinations(kept, 2)):
            return circle, kept
    half = min(box.width, box.height) / 2
    texts = [wrap(lines[0], half * 0.5 / zoom, 1) for lines in around.labels]
    circle = Circle(*middle, max(half - max(map(widest, texts), default=0) * zoom - _GAP - 5, 10))
    stride = math.ceil(len(texts) * LINE * zoom / (math.tau * circle.radius)) or 1
    turned = [_turned(circle, angle, lines, color) for angle, lines in zip(angles, texts, strict=True)]
    return circle, turned[: max(len(turned) - stride + 1, 1) : stride]


def _horizontal(circle: Circle, angle: float, lines: list[str], color: str, zoom: float) -> Label:
    x, y = circle.point(angle, circle.radius + _GAP)
    align = "center" if abs(math.sin(angle)) < 0.15 else "left" if angle < math.pi else "right"
    height = LINE * zoom * len(lines)
    return Label(lines, x, y - height * (1 + math.cos(angle)) / 2 + LINE * zoom / 2, color, align)


def _turned(circle: Circle, angle: float, lines: list[str], color: str) -> Label:
    align, turn = ("left", 270) if angle < math.pi else ("right", 90)
    degrees = round(math.degrees(angle) + turn, 1) % 360 or 360
    return Label(lines, *circle.point(angle, circle.radius + _GAP), color, align, angle=degrees)


def _touch(first: Label, second: Label, zoom: float) -> bool:
    one, other = first.box(zoom), second.box(zoom)
    share_a_line = one.top < other.bottom + 2 and other.top < one.bottom + 2
    return share_a_line and one.left < other.right + 6 and other.left < one.right + 6
