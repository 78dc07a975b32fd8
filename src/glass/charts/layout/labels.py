"""Words placed by the pixel, and the room that is left for them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glass.charts.context import Floats, Mask
from glass.charts.layout.layer import Box
from glass.charts.text import BOLD, LINE, SIZE, widest

# What a label may lie over, from the least harm to the most.
NOTHING, LINES, DOTS, RULES = range(4)
_CELL = 2
_LEFT_SHARE = {"left": 0, "center": 0.5, "right": 1}


class Label(NamedTuple):
    lines: list[str]
    x: float
    y: float
    """The middle of the first line."""
    fill: str
    align: str = "left"
    role: str = ""
    """Its classes in figure.css, without `glass-`. `halo` sets it off from what lies beneath."""
    size: float = SIZE
    weight: int = 400
    angle: float = 0
    """Degrees clockwise. The room for a turned label is not checked."""
    series: str = ""
    """The series that it names, which a reader can bring forward by choosing it."""

    def box(self, zoom: float) -> Box:
        width = widest(self.lines) * zoom * (BOLD if self.weight > 400 else 1)
        left, top = self.x - width * _LEFT_SHARE[self.align], self.y - LINE * zoom / 2
        return Box(left, top, left + width, top + LINE * zoom * len(self.lines))


class Space:
    """Which cells of the picture are covered, by marks and by labels."""

    def __init__(self, width: float, height: float, zoom: float) -> None:
        self.shape, self.zoom = (int(height) // _CELL + 1, int(width) // _CELL + 1), zoom
        self._dots: list[tuple[Floats, Floats, Floats, int]] = []
        self._paths: list[tuple[Floats, Floats, Mask, int]] = []
        self._boxes: list[Floats] = []

    def add_dots(self, xs: Floats, ys: Floats, radii: Floats, level: int = DOTS) -> None:
        self._dots.append((xs, ys, radii, level))

    def add_path(self, xs: Floats, ys: Floats, is_joined: Mask, level: int = LINES) -> None:
        """`is_joined` tells for each point but the last whether a line runs on to the next."""
        self._paths.append((xs, ys, is_joined, level))

    def add_boxes(self, xs: Floats, ys: Floats, x2s: Floats, y2s: Floats) -> None:
        self._boxes.append(
            np.array([np.minimum(xs, x2s), np.minimum(ys, y2s), np.maximum(xs, x2s), np.maximum(ys, y2s)])
        )

    def claim(self, label: Label, bounds: Box, room: tuple[float, float], over: int, always: bool) -> int:
        """Take the label's cells. Gives 2 if it fits on a phone too, 1 if only on a wide screen, or 0."""
        covered = []
        for taken, zoom in zip(self._labels, (1, self.zoom), strict=True):
            box = label.box(zoom)
            is_inside = bounds.left <= box.left and box.right <= bounds.right
            is_inside &= bounds.top <= box.top and box.bottom <= bounds.bottom
            if not is_inside or box.width + 3 > room[0] or box.height - 2 > room[1]:
                break
            cells = taken[_cells(box.left - 1, box.top + 1, box.right + 3, box.bottom + 1)]
            letters = _cells(box.left, box.top + 3 * zoom, box.right + 1, box.bottom - 2 * zoom)
            if cells.any() or (over < RULES and self._marks[letters].max(initial=0) > over):
                break
            covered.append(cells)
        if always and len(covered) < 2:
            return 0
        for cells in covered:
            cells[:] = True
        return len(covered)

    @cached_property
    def _labels(self) -> Mask:
        """On a wide screen, and on a phone."""
        return np.zeros((2, *self.shape), bool)

    @cached_property
    def _marks(self) -> NDArray[np.uint8]:
        """Worked out when the first label asks, which is after all marks are drawn."""
        levels = np.zeros(self.shape, np.uint8)
        for boxes in self._boxes:
            for box in boxes.T.tolist():
                levels[_cells(*box)] = LINES
        for xs, ys, radii, level in sorted(self._dots, key=lambda dots: dots[3]):
            for x, y, radius in zip(xs.tolist(), ys.tolist(), (radii * 0.85).tolist(), strict=True):
                levels[_cells(x - radius, y - radius, x + radius + 1, y + radius + 1)] = level
        for xs, ys, is_joined, level in self._paths:
            lengths = np.where(is_joined, np.hypot(np.diff(xs), np.diff(ys)), 0)
            counts = (lengths / _CELL).astype(np.intp) + 1
            along = np.interp(np.arange(counts.sum() + 1), np.append(0, counts.cumsum()), np.arange(len(xs)))
            rows, columns = (
                (np.interp(along, np.arange(len(xs)), pixels) // _CELL).clip(0, size - 1).astype(np.intp)
                for pixels, size in zip((ys, xs), self.shape, strict=True)
            )
            levels[rows, columns] = np.maximum(levels[rows, columns], level)
        return levels


def _cells(left: float, top: float, right: float, bottom: float) -> tuple[slice, slice]:
    first_row, first_column, row, column = (max(int(each), 0) // _CELL for each in (top, left, bottom, right))
    return slice(first_row, row), slice(first_column, column)
