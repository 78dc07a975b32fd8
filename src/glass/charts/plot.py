"""A pair of axes on the canvas, repeated in a panel for each facet."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from glass.charts import layers
from glass.charts.axes.axis import LABEL_PADDING, Axis, Room
from glass.charts.axes.categories import Categories
from glass.charts.axes.columns import Dimension
from glass.charts.canvas import EDGE, Canvas, Note
from glass.charts.legend import Entry
from glass.charts.request import Floats, Request, Rows, Spec
from glass.charts.text import LINE, widest, wrap

_TURNED = {"x": "y", "y": "x", "x2": "y2", "y2": "x2"}


class Panel(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Plot:
    """Kinds speak of `x` and `y` as if the chart stood upright; when it lies down, the plot swaps them."""

    def __init__(
        self,
        request: Request,
        x: Dimension,
        y: Dimension,
        facet: Categories,
        legend: Sequence[Entry] = (),
        *,
        is_lying: bool = False,
        row_height: float = 0,
        right: float = 0,
    ) -> None:
        """`row_height` lets the categories down the side set the height. `right` is kept free for labels."""
        self.request, self.x, self.y, self.facet, self.is_lying = request, x, y, facet, is_lying
        across, up = (y, x) if is_lying else (x, y)
        self.canvas = canvas = Canvas(request, legend, up.name * up.is_titled)
        zoom, count = request.zoom, len(facet.labels)
        columns = column_count(request, count, is_lying)
        rows = math.ceil(count / columns)
        titles = [wrap(label, canvas.width / columns * 0.6 / zoom, 3) for label in facet.labels]
        above = 12 + (max(map(len, titles)) * LINE * zoom + 2) * bool(facet.name)
        foot = wrap(across.name, canvas.width * 0.9 / zoom, 4) if across.is_titled else []
        canvas.foot = foot_height = LINE * len(foot) + 8 * bool(foot)

        height = (canvas.height - canvas.top - foot_height) / rows - above - LINE - LABEL_PADDING - 2
        least_height = 40 if request.block.height else 210 if rows == 1 else 140
        depth = canvas.width * (0.42 if count == 1 else 0.3)
        self.up = up.axis(Room(max(height - LINE, least_height), False, zoom, depth))
        left = EDGE + self.up.label_width() * zoom + LABEL_PADDING + 1
        left, length, gap = self._fit_across(across, left, max(right, EDGE + 3), columns)

        canvas.stagger = self.across.depth() * zoom * self.across.staggers
        canvas.spill = self.across.depth() * (zoom - 1) + canvas.stagger
        below = LABEL_PADDING + self.across.depth() + 2
        height = max(height + LINE - self.across.depth() - canvas.spill * (rows - 1) / rows, least_height)
        if row_height and not request.block.height and isinstance(up, Categories):
            wanted = row_height * abs(self.up.domain[1] - self.up.domain[0])
            height = wanted if self.up.least_length else min(wanted, 1.5 * height)
            if not self.up.least_length:
                self.up = up.axis(Room(height, False, zoom, depth))
        height = max(height, self.up.least_length)
        pitch = above + height + below + canvas.spill
        canvas.height = round(canvas.top + rows * pitch - canvas.spill + foot_height)

        self.panels = []
        for index, lines in enumerate(titles):
            x0, y0 = left + index % columns * (length + gap), canvas.top + index // columns * pitch + above
            self.panels.append(Panel(*(round(each, 1) for each in (x0, y0, x0 + length, y0 + height))))
            if facet.name:
                middle = y0 - above + 6 + LINE * zoom / 2
                canvas.notes.append(Note(lines, x0, middle, request.color("text"), weight=700))
        if foot:
            half = widest(foot) * zoom / 2
            middle = min((left + self.panels[columns - 1].right) / 2, canvas.width - half)
            y0 = canvas.height - foot_height + 5 + LINE / 2
            canvas.notes.append(Note(foot, middle, y0, request.color("muted"), "center", "foot"))
        self._layers: list[list[Spec]] = [[] for _ in self.panels]
        for index in range(count):
            encoding = self._encoding(index, across, up, has_side_labels=index % columns == 0)
            canvas.layers.append({"encoding": encoding, "layer": self._layers[index]})

    def _fit_across(
        self, across: Dimension, left: float, right: float, columns: int
    ) -> tuple[float, float, float]:
        """The left margin, a panel's width and the gap between panels, once no label stands out too far."""
        gap = 22.0
        for _ in range(4):
            length = max((self.canvas.width - left - right - gap * (columns - 1)) / columns, 10)
            self.across: Axis = across.axis(Room(length, True, self.request.zoom))
            before, after = self.across.overhang(length, self.request.zoom)
            if before <= left and after <= right and (columns == 1 or before + after + 6 <= gap):
                break
            left, right, gap = max(left, before + 3), max(right, after + 3), max(gap, before + after + 12)
        return left, length, gap

    def _encoding(self, index: int, across: Dimension, up: Dimension, has_side_labels: bool) -> Spec:
        def color(dimension: Dimension) -> str:
            is_names = isinstance(dimension, Categories) and not dimension.is_tight
            return self.request.color("text" if is_names else "muted")

        left, top, right, bottom = self.panels[index]
        below = {"orient": "bottom", "labelColor": color(across)}
        beside = {"orient": "left", "labelColor": color(up), "labels": has_side_labels}
        x, x_values = self.across.channel(
            f"x{index}", (left, right), bottom - self.canvas.height, bottom - top, **below
        )
        y, y_values = self.up.channel(f"y{index}", (bottom, top), -left, right - left, **beside)
        self.canvas.params += [x_values, y_values]
        return {"x": x, "y": y}

    @property
    def y_axis(self) -> Axis:
        return self.across if self.is_lying else self.up

    @property
    def x_axis(self) -> Axis:
        return self.up if self.is_lying else self.across

    def add(self, layer: Spec, facets: Rows, style: Spec | None = None, **columns: Any) -> None:
        """Draw a mark for each row, in the panel that `facets` gives it. `style` is common to them all."""
        if self.is_lying:
            columns = {_TURNED.get(name, name): cells for name, cells in columns.items()}
        by_panel: list[list[Spec]] = [[] for _ in self.panels]
        for facet, row in zip(facets.tolist(), layers.rows_of(**columns), strict=True):
            by_panel[facet].append(row)
        for drawn, rows in zip(self._layers, by_panel, strict=True):
            if rows or not drawn:
                drawn.append(self.canvas.filled(layer | {"mark": layer["mark"] | (style or {})}, rows))

    def pixels(self, facets: Rows, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Where points are on the canvas: from its left, and from its top."""
        left, top, right, bottom = np.array(self.panels)[facets].T
        across, up = (y, x) if self.is_lying else (x, y)
        return left + self.across.shares(across) * (right - left), bottom - self.up.shares(up) * (
            bottom - top
        )

    def band(self) -> float:
        """How many pixels one step along `x` takes."""
        left, top, right, bottom = self.panels[0]
        first, last = self.x_axis.domain
        return (bottom - top if self.is_lying else right - left) * self.x.step / abs(last - first)


def column_count(request: Request, panels: int, is_lying: bool = False) -> int:
    most = max(request.width // (300 if is_lying else 200), 1)
    return min(panels, 2 if panels == 4 and most == 3 else most)
