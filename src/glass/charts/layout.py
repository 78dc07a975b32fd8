"""Shares the canvas out between the axes' labels and the panels, one for each facet."""

import math
from dataclasses import replace
from typing import NamedTuple

from glass.charts.axes.axis import LABEL_PADDING, Room
from glass.charts.axes.categories import Categories
from glass.charts.axes.columns import Dimension
from glass.charts.canvas import EDGE, Box, Canvas, Note
from glass.charts.request import Request
from glass.charts.text import BOLD, LINE, widest, wrap
from glass.errors import BlockError


class Panel(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def for_labels(self) -> Box:
        """Labels may stand a little outside, short of the axes' own."""
        return self.left - 6, self.top - 6, self.right + 6, self.bottom + 2


class Layout:
    """Settles both axes and the canvas's height, which grows if the labels would not fit in it."""

    def __init__(
        self,
        canvas: Canvas,
        across: Dimension,
        up: Dimension,
        facet: Categories,
        columns: int,
        row_height: float,
        right: float,
    ) -> None:
        """`row_height` lets the categories down the side set the height. `right` is kept free for labels."""
        self.canvas, self.columns = canvas, columns
        request, zoom = canvas.request, canvas.request.zoom
        rows = math.ceil(len(facet.labels) / columns)
        across, least_left, least_right = _ranged(across, canvas.width, runs_forward=True)
        up, least_top, least_bottom = _ranged(up, canvas.height, runs_forward=isinstance(up, Categories))
        above = 4 + (7 + LINE * bool(facet.name)) * zoom
        foot = wrap(across.name, canvas.width * 0.9 / zoom, 4) if across.is_titled else []
        canvas.foot = LINE * len(foot) + 8 * bool(foot)
        top = max(canvas.top, least_top - above)

        # The labels at the side settle the width, and those underneath then settle the height.
        least_height = 40 if request.block.height else 210 if rows == 1 else 140
        row = (canvas.height - top - canvas.foot) / rows - above
        guess = max(row - max(2 * LINE + LABEL_PADDING, least_bottom), least_height)
        wanted = 0.0
        if row_height and isinstance(up, Categories) and not request.block.height:
            wanted = row_height * float(up.places[-1] + 1)
            guess = min(wanted, 1.5 * guess)
        self.up = up.axis(Room(guess, False, zoom, canvas.width * (0.42 if columns == 1 else 0.3)))
        if facet.name and isinstance(up, Categories):
            what, line = "the facets have {} rows of categories between them", request.block.line_of("facet")
            request.limits.enforce("marks", len(self.up.ticks) * len(facet.labels), what, line)
        left = max(EDGE + self.up.label_width() * zoom + LABEL_PADDING + 1, least_left)
        left, length, gap = self._fit_across(across, left, max(right, least_right, EDGE + 3))
        titles = [wrap(label, length / zoom / BOLD, 8) for label in facet.labels]
        more = (max(map(len, titles)) - 1) * LINE * zoom
        above, row = above + more, row - more
        canvas.stagger = self.across.depth() * zoom * self.across.staggers
        canvas.spill = (self.across.depth() + 11) * (zoom - 1) + canvas.stagger
        below = max(LABEL_PADDING + self.across.depth() + 3, least_bottom - canvas.foot)
        height = max(row - below - canvas.spill * (rows - 1) / rows, least_height)
        if wanted:
            height = wanted if self.up.least_length else guess
        height = max(height, self.up.least_length or 0.85 * guess)
        pitch = above + height + below + canvas.spill
        canvas.height = round(top + rows * pitch - canvas.spill + canvas.foot)

        places = (divmod(index, columns) for index in range(len(titles)))
        corners = ((left + column * (length + gap), top + row * pitch + above) for row, column in places)
        self.panels = [
            Panel(*(round(each, 1) for each in (x, y, x + length, y + height))) for x, y in corners
        ]
        self._write_titles(titles if facet.name else [], foot)

    def _write_titles(self, facets: list[list[str]], foot: list[str]) -> None:
        canvas, request, zoom = self.canvas, self.canvas.request, self.canvas.request.zoom
        for panel, lines in zip(self.panels, facets, strict=False):
            first = panel.top - 6 * zoom - LINE * zoom * (len(lines) - 0.5)
            canvas.notes.append(Note(lines, panel.left, first, request.color("text"), weight=700))
        if foot:
            middle = (self.panels[0].left + self.panels[self.columns - 1].right) / 2
            middle = min(middle, canvas.width - widest(foot) * zoom / 2)
            first = canvas.height - canvas.foot + 5 + LINE / 2
            canvas.notes.append(Note(foot, middle, first, request.color("muted"), "center", "foot"))

    def _fit_across(self, across: Dimension, left: float, right: float) -> tuple[float, float, float]:
        """The left margin, a panel's width and the gap between panels, once no label stands out too far."""
        gap, zoom = 22.0, self.canvas.request.zoom
        for _ in range(5):
            length = max((self.canvas.width - left - right - gap * (self.columns - 1)) / self.columns, 10)
            self.across = across.axis(Room(length, True, zoom))
            before, after = self.across.overhang(length, zoom)
            if before <= left and after <= right and (self.columns == 1 or before + after + 6 <= gap):
                break
            left, right, gap = max(left, before + 3), max(right, after + 3), max(gap, before + after + 12)
        return left, length, gap


def column_count(request: Request, panels: int, is_lying: bool = False) -> int:
    most = max(int(request.width / request.page_zoom) // (210 if is_lying else 140), 1)
    return min(panels, 2 if panels == 4 and most == 3 else most)


def _ranged(dimension: Dimension, size: float, runs_forward: bool) -> tuple[Dimension, float, float]:
    """For a scale's `range` in pixels: the dimension in its direction, and the margins that it leaves."""
    scale = dimension.scale
    if scale.range is None:
        return dimension, 0, 0
    ends = [value for each in scale.range if isinstance(value := each.value, int | float)]
    if len(scale.range) != 2 or len(ends) != 2 or max(0, min(ends)) + 40 > min(size, max(ends)):
        problem = f"the `range` of an axis is where it starts and ends, in pixels from 0 to {size:g}"
        raise BlockError(problem, scale.line_of("range"))
    if (ends[0] < ends[1]) != runs_forward:
        dimension = replace(dimension, scale=replace(scale, reverse=not scale.reverse))
    return dimension, min(ends), size - max(ends)
