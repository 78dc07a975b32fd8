"""Names around a circle: horizontal if they are few, and otherwise pointing outwards."""

import math
from dataclasses import dataclass

import numpy as np

from glass.charts.context import Floats, RowIndices
from glass.charts.layout.canvas import Canvas, Stroke
from glass.charts.layout.circle import Circle
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box
from glass.charts.network.captions import NodeCaption, bounds, height_of
from glass.charts.network.stacking import packed_middles
from glass.charts.text import LINE, widest

_LARGEST = 190
"""The greatest radius when names are horizontal."""
_MOST_HORIZONTAL = 14
"""The most horizontal names on one side of the circle."""
_SMALLEST_RADIAL = 150
"""The least width and height of a panel whose names point outwards."""
_LEADER = 8

Lines = list[list[str]]


@dataclass(frozen=True)
class Rim:
    captions: list[NodeCaption]
    angles: Floats
    """Each node's angle, clockwise from the top. NaN for a node that is not drawn."""
    zoom: float
    gap: float
    """Pixels between the circle and a name."""

    def _wrapped(self, width: float, most: int) -> Lines:
        """The wrapped names. If most do not fit, none is written, and the circle takes their room."""
        room = (width * 0.26 - self.gap) / self.zoom
        labels = [caption.lines(room, most, stretch=room * 1.3) for caption in self.captions]
        return labels if labels.count([""]) <= len(labels) / 2 else [[""] for _ in labels]

    def _sides(self) -> list[RowIndices]:
        """The nodes on the right and on the left, each from the top down."""
        order = np.argsort(self.angles)
        return [order[self.angles[order] <= math.pi], order[self.angles[order] > math.pi][::-1]]

    def _heights(self, labels: Lines) -> Floats:
        return np.array([height_of(lines, self.zoom) for lines in labels])

    def _side_height(self, labels: Lines) -> float:
        return max(float(self._heights(labels)[side].sum()) for side in self._sides())

    def _horizontal(self, width: float, height: float) -> Lines | None:
        """The names on as many lines as fit, or None if they cannot be horizontal."""
        if max(map(len, self._sides())) > _MOST_HORIZONTAL:
            return None
        choices = (self._wrapped(width, most) for most in (5, 3, 2, 1))
        return next((labels for labels in choices if self._side_height(labels) <= height), None)

    def _radial(self, box: Box) -> Lines:
        """The names pointing outwards, or none if they would leave no room for the circle."""
        width = min(box.width, box.height)
        if width < _SMALLEST_RADIAL:
            return [[""] for _ in self.captions]
        return self._wrapped(width, 2 if 2 * LINE * len(self.captions) < 1.6 * width else 1)

    def _reach(self, labels: Lines) -> float:
        """How far the names stand out."""
        return max(map(widest, labels)) * self.zoom + self.gap + 3

    def height(self, width: float) -> float:
        if not (labels := self._horizontal(width, 1.3 * width)):
            return width
        radius = min(width / 2 - self._reach(labels) - _LEADER, _LARGEST)
        return max(2 * (radius + self.gap + LINE * self.zoom), self._side_height(labels) + 1)

    def circle(self, box: Box) -> Circle:
        if labels := self._horizontal(box.width, box.height):
            beside, above = self._reach(labels) + _LEADER, self.gap + LINE * self.zoom
        else:
            beside = above = self._reach(self._radial(box))
        radius = max(min(box.width / 2 - beside, box.height / 2 - above), 10)
        return Circle(box.left + box.width / 2, box.top + box.height / 2, radius)

    def write(self, canvas: Canvas, box: Box, circle: Circle, fills: dict[int, str]) -> None:
        """`fills` has each node to name, with its colour. Earlier nodes are placed first."""
        if labels := self._horizontal(box.width, box.height):
            self._write_horizontal(canvas, box, circle, labels, fills)
        else:
            self._write_radial(canvas, circle, self._radial(box), fills)

    def _write_horizontal(
        self, canvas: Canvas, box: Box, circle: Circle, labels: Lines, fills: dict[int, str]
    ) -> None:
        """A name that its neighbours have pushed away from its node gets a leader line."""
        heights, radius = self._heights(labels), circle.radius + self.gap
        muted = canvas.context.color("muted")
        for side, outward, align in zip(self._sides(), (1, -1), ("left", "right"), strict=True):
            wanted = circle.y - (radius + heights[side] / 2) * np.cos(self.angles[side])
            middles = packed_middles(wanted, heights[side], box.top, box.bottom)
            for node, middle, place in zip(side.tolist(), middles.tolist(), wanted.tolist(), strict=True):
                lines, angle, is_moved = labels[node], float(self.angles[node]), abs(middle - place) > 7
                # As near as the label's box can come without touching the circle.
                rise = max(abs(middle - circle.y) - heights[node] / 2 + 3, 0)
                nearest = math.sqrt(max(radius**2 - rise**2, 16))
                reach = nearest + _LEADER if is_moved else max(nearest, radius * abs(math.sin(angle)) - 12)
                x, y = circle.x + outward * reach, middle - (len(lines) - 1) * LINE * self.zoom / 2
                is_written = node in fills and canvas.write(
                    Label(lines, x, y, fills[node], align), box=bounds(box)
                )
                if is_written and is_moved:
                    inset = heights[node] / 2 - LINE * self.zoom / 2
                    end = x - outward * 3, min(max(place, middle - inset), middle + inset)
                    canvas.strokes += _leader(circle, angle, end, muted)

    def _write_radial(self, canvas: Canvas, circle: Circle, labels: Lines, fills: dict[int, str]) -> None:
        """A name that overlaps its neighbours is left out, or hidden on phones if it overlaps only there."""
        radius = circle.radius + self.gap
        # Which pixels of the rim are taken, on a wide screen and on a phone.
        taken = np.zeros((2, math.ceil(math.tau * radius)), bool)
        for node, fill in fills.items():
            lines, angle = labels[node], float(self.angles[node])
            outward, align = (1, "left") if angle <= math.pi else (-1, "right")
            first = angle - outward * (len(lines) - 1) * LINE / 2 / radius
            fits = 0
            for pixels, zoom in zip(taken, (1, self.zoom), strict=True):
                # figure.css also moves enlarged text down a little.
                slack = 2 * (zoom - 1)
                offsets = np.arange(-7 * zoom - slack, (len(lines) * LINE - 8) * zoom + slack)
                covered = (first * radius + outward * offsets).round().astype(np.intp) % len(pixels)
                if pixels[covered].any():
                    break
                pixels[covered], fits = True, fits + 1
            if fits and lines[0]:
                role, turn = "" if fits == 2 else "roomy", round(math.degrees(angle) - outward * 90, 1)
                x, y = circle.point(first, radius)
                canvas.labels.append(Label(lines, x, y, fill, align, role, angle=turn))


def _leader(circle: Circle, angle: float, end: tuple[float, float], color: str) -> list[Stroke]:
    """A leader line from the rim to `end`. It bends if a straight line would cut the circle."""
    start, radius = circle.point(angle, circle.radius + 1), circle.radius + 3
    turn = math.atan2(end[0] - circle.x, circle.y - end[1]) % math.tau - angle
    if math.dist(end, circle[:2]) * math.cos(turn) >= radius:
        return [Stroke(*start, *end, color, 0.6)]
    bend = circle.point(angle + turn / 2, radius / max(math.cos(turn / 2), 0.8) + 2)
    return [Stroke(*start, *bend, color, 0.6), Stroke(*bend, *end, color, 0.6)]
