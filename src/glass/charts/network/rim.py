"""Names around a circle: level if they are few, and otherwise pointing outwards."""

import math
from dataclasses import dataclass

import numpy as np

from glass.charts.context import Floats, Rows
from glass.charts.layout.canvas import Canvas, Stroke
from glass.charts.layout.circle import Circle
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box
from glass.charts.network.captions import Caption, bounds
from glass.charts.network.stacking import stacked
from glass.charts.text import LINE, widest

_LARGEST = 190
"""The radius, when names are level."""
_LEADER = 8


@dataclass(frozen=True)
class Rim:
    captions: list[Caption]
    angles: Floats
    """Of each node, clockwise from the top. NaN for one that is not drawn."""
    zoom: float
    gap: float
    """From the circle to a name."""

    def _lines(self, width: float, most: int) -> list[list[str]]:
        share = 0.26 if most > 2 else 0.22
        room = (width * share - self.gap) / self.zoom
        return [caption.lines(room, most, stretch=room * 1.1) for caption in self.captions]

    def _sides(self) -> list[Rows]:
        """The nodes on the right and on the left, each from the top down."""
        order = np.argsort(self.angles)
        return [order[self.angles[order] <= math.pi], order[self.angles[order] > math.pi][::-1]]

    def _heights(self, width: float) -> Floats:
        return np.array([len(lines) * LINE * self.zoom + 1 for lines in self._lines(width, 5)])

    def _level_height(self, width: float) -> float:
        heights = self._heights(width)
        return max(float(heights[side].sum()) for side in self._sides())

    def _are_level(self, width: float, height: float) -> bool:
        return max(map(len, self._sides())) <= 14 and self._level_height(width) <= height

    def _reach(self, width: float, are_level: bool) -> float:
        """How far the names stand out."""
        longest = max(map(widest, self._lines(width, 5 if are_level else self._turned_lines(width))))
        return longest * self.zoom + self.gap + (_LEADER if are_level else 0) + 3

    def _turned_lines(self, width: float) -> int:
        return 2 if 2 * LINE * self.zoom * len(self.captions) < width * 1.6 else 1

    def height(self, width: float) -> float:
        if not self._are_level(width, 1.3 * width):
            return width
        radius = min(width / 2 - self._reach(width, True), _LARGEST)
        return max(2 * (radius + self.gap + LINE * self.zoom), self._level_height(width) + 1)

    def circle(self, box: Box) -> Circle:
        are_level = self._are_level(box.width, box.height)
        reach = self._reach(box.width if are_level else min(box.width, box.height), are_level)
        above = self.gap + LINE * self.zoom if are_level else reach
        radius = max(min(box.width / 2 - reach, box.height / 2 - above), 10)
        return Circle(box.left + box.width / 2, box.top + box.height / 2, radius)

    def write(self, canvas: Canvas, box: Box, circle: Circle, fills: list[tuple[int, str]]) -> None:
        """`fills` has each node to name, with its colour. The first have the first claim to room."""
        if self._are_level(box.width, box.height):
            self._write_level(canvas, box, circle, dict(fills))
        else:
            self._write_turned(canvas, min(box.width, box.height), circle, fills)

    def _write_level(self, canvas: Canvas, box: Box, circle: Circle, fills: dict[int, str]) -> None:
        all_lines, heights, radius = (
            self._lines(box.width, 5),
            self._heights(box.width),
            circle.radius + self.gap,
        )
        for side, outward, align in zip(self._sides(), (1, -1), ("left", "right"), strict=True):
            wanted = circle.y - (radius + heights[side] / 2) * np.cos(self.angles[side])
            middles = stacked(wanted, heights[side], box.top, box.bottom)
            for node, middle, place in zip(side.tolist(), middles.tolist(), wanted.tolist(), strict=True):
                if node not in fills:
                    continue
                lines, angle, is_moved = all_lines[node], float(self.angles[node]), abs(middle - place) > 7
                # As near as the label's box can come without touching the circle.
                rise = max(abs(middle - circle.y) - heights[node] / 2 + 3, 0)
                reach = max(
                    math.sqrt(max(radius**2 - rise**2, 0)),
                    0 if is_moved else radius * abs(math.sin(angle)) - 12,
                    4,
                )
                x = circle.x + outward * (reach + (_LEADER if is_moved else 0))
                y = middle - (len(lines) - 1) * LINE * self.zoom / 2
                if canvas.write(Label(lines, x, y, fills[node], align), box=bounds(box)) and is_moved:
                    start = circle.point(angle, circle.radius + 1)
                    canvas.strokes.append(
                        Stroke(*start, x - outward * 3, middle, canvas.context.color("muted"), 0.6)
                    )

    def _write_turned(
        self, canvas: Canvas, width: float, circle: Circle, fills: list[tuple[int, str]]
    ) -> None:
        """A name with no room between its neighbours is left out, or if only on a phone, hidden there."""
        all_lines, radius = self._lines(width, self._turned_lines(width)), circle.radius + self.gap
        # Which pixels of the rim are taken, on a wide screen and on a phone.
        taken = np.zeros((2, math.ceil(math.tau * radius)), bool)
        for node, fill in fills:
            lines, angle = all_lines[node], float(self.angles[node])
            outward = 1 if angle <= math.pi else -1
            first = angle - outward * (len(lines) - 1) * LINE / 2 / radius
            fits = 0
            for pixels, zoom in zip(taken, (1, self.zoom), strict=True):
                ends = sorted(
                    (first * radius + outward * zoom * each) for each in (-7, len(lines) * LINE - 8)
                )
                covered = np.arange(round(ends[0] - 2 * (zoom - 1)), round(ends[1] + 2 * (zoom - 1))) % len(
                    pixels
                )
                if pixels[covered].any():
                    break
                pixels[covered], fits = True, fits + 1
            if fits:
                align, turn = "left" if outward > 0 else "right", round(math.degrees(angle) - outward * 90, 1)
                role = "" if fits == 2 else "roomy"
                canvas.labels.append(
                    Label(lines, *circle.point(first, radius), fill, align, role, angle=turn)
                )
