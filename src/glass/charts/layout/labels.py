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


class OccupancyGrid:
    """Which cells of the picture are covered, by marks and by labels."""

    def __init__(self, width: float, height: float, zoom: float) -> None:
        self.shape, self.zoom = (int(height) // _CELL + 1, int(width) // _CELL + 1), zoom
        self._boxes: list[tuple[int, Floats]] = []
        self._paths: list[tuple[Floats, Floats, Mask, int]] = []

    def add_boxes(self, xs: Floats, ys: Floats, x2s: Floats, y2s: Floats, cover: int = LINES) -> None:
        corners = [np.minimum(xs, x2s), np.minimum(ys, y2s), np.maximum(xs, x2s), np.maximum(ys, y2s)]
        self._boxes.append((cover, np.transpose(corners)))

    def add_dots(self, xs: Floats, ys: Floats, radii: Floats, cover: int = DOTS) -> None:
        reach = radii * 0.85
        self.add_boxes(xs - reach, ys - reach, xs + reach + 1, ys + reach + 1, cover)

    def add_path(self, xs: Floats, ys: Floats, is_joined: Mask, cover: int = LINES) -> None:
        """`is_joined` tells for each point but the last whether a line runs on to the next."""
        self._paths.append((xs, ys, is_joined, cover))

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
        """The cells that labels take on a wide screen, and those that they take on a phone."""
        return np.zeros((2, *self.shape), bool)

    @cached_property
    def _marks(self) -> NDArray[np.uint8]:
        """What covers each cell. It is worked out for the first label, after all marks are drawn."""
        covers = np.zeros(self.shape, np.uint8)
        for cover, boxes in sorted(self._boxes, key=lambda each: each[0]):
            for box in boxes.tolist():
                covers[_cells(*box)] = cover
        for xs, ys, is_joined, cover in self._paths:
            lengths = np.where(is_joined, np.hypot(np.diff(xs), np.diff(ys)), 0)
            counts = (lengths / _CELL).astype(np.intp) + 1
            along = np.interp(np.arange(counts.sum() + 1), np.append(0, counts.cumsum()), np.arange(len(xs)))
            rows, columns = (
                (np.interp(along, np.arange(len(xs)), pixels) // _CELL).clip(0, size - 1).astype(np.intp)
                for pixels, size in zip((ys, xs), self.shape, strict=True)
            )
            covers[rows, columns] = np.maximum(covers[rows, columns], cover)
        return covers


def _cells(left: float, top: float, right: float, bottom: float) -> tuple[slice, slice]:
    first_row, first_column, row, column = (max(int(each), 0) // _CELL for each in (top, left, bottom, right))
    return slice(first_row, row), slice(first_column, column)
