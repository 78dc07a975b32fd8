"""A pair of axes on the canvas, repeated in a panel for each facet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from glass.block.model import Mark
from glass.charts import layers
from glass.charts.axes.categories import Categories
from glass.charts.axes.columns import Dimension
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Canvas
from glass.charts.layout import Layout, column_count
from glass.charts.legend import Entry
from glass.charts.request import Floats, Request, Rows, Spec
from glass.yamltree import Scalar

_TURNED = {"x": "y", "y": "x", "x2": "y2", "y2": "x2"}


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
        self.request, self.x, self.y, self.is_lying = request, x, y, is_lying
        x, y = _reaching_rules(request, x), _reaching_rules(request, y)
        across, up = (y, x) if is_lying else (x, y)
        self.canvas = Canvas(request, legend, up.name * up.is_titled)
        columns = column_count(request, len(facet.labels), is_lying)
        layout = Layout(self.canvas, across, up, facet, columns, row_height, right)
        self.across, self.up, self.panels = layout.across, layout.up, layout.panels
        self.x_axis, self.y_axis = (self.up, self.across) if is_lying else (self.across, self.up)
        self._layers: list[list[Spec]] = [[] for _ in self.panels]
        for index, drawn in enumerate(self._layers):
            encoding = self._encoding(index, across, up, has_side_labels=index % columns == 0)
            self.canvas.layers.append({"encoding": encoding, "layer": drawn})

    def _encoding(self, index: int, across: Dimension, up: Dimension, has_side_labels: bool) -> Spec:
        def color(dimension: Dimension) -> str:
            is_names = isinstance(dimension, Categories) and not dimension.is_tight
            return self.request.color("text" if is_names else "muted")

        left, top, right, bottom = self.panels[index]
        below = {"orient": "bottom", "labelColor": color(across)}
        beside = {"orient": "left", "labelColor": color(up), "labels": has_side_labels}
        x, x_values = self.across.channel(f"x{index}", (left, right), bottom, bottom - top, **below)
        y, y_values = self.up.channel(f"y{index}", (bottom, top), left, right - left, **beside)
        self.canvas.params += [x_values, y_values]
        return {"x": x, "y": y}

    def add(self, layer: Spec, facets: Rows, style: Spec | None = None, /, **columns: Any) -> None:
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


def rules_on(request: Request, dimension: Dimension) -> list[tuple[Mark, Scalar]]:
    """The block's rules that cross a dimension, and where."""
    is_x = dimension.scale is request.block.scales.x
    rules = (mark for mark in request.block.marks if mark.type == "rule")
    return [(mark, scalar) for mark in rules if (scalar := mark.x if is_x else mark.y)]


def _reaching_rules(request: Request, dimension: Dimension) -> Dimension:
    if isinstance(dimension, Quantity) and (rules := rules_on(request, dimension)):
        return replace(dimension, reach=(*dimension.reach, *(dimension.locate(at) for _, at in rules)))
    return dimension
