"""A canvas as a Vega-Lite spec: the arrangement that others share, and its own rows and parameters."""

from typing import Any

import numpy as np

from glass.charts import engine
from glass.charts.channels import Categories, Quantity
from glass.charts.context import Spec
from glass.charts.layout import Canvas, Frame, Layer
from glass.charts.output.forms import Arrangement, AxisForm, FrameForm, LayerForm, Style
from glass.charts.scales import Axis, Coloring
from glass.charts.scales.axis import LABEL_PADDING
from glass.charts.text import LINE, SIZE


def scale_type(axis: Axis) -> str:
    if isinstance(axis.channel, Categories):
        return "point" if axis.is_tight and len(axis.channel.labels) > 1 else "band"
    return "utc" if axis.channel.is_date else axis.transform.type


class CanvasSpec:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.layers: dict[str, Layer] = {}
        """By the names that their groups have in the SVG."""
        self._params: dict[str, Spec] = {}
        self._datasets: dict[str, list[Spec]] = {}
        forms = (self._frame(frame) for frame in canvas.all_frames())
        self._frames = tuple(form for form in forms if form.layers)

    def to_dict(self) -> Spec:
        return engine.arranged(self._frames, self._style()) | {
            "width": self.canvas.width,
            "height": self.canvas.height,
            "params": [{"name": name, "value": value} for name, value in self._params.items()],
            "datasets": self._datasets,
        }

    def in_parts(self) -> tuple[Arrangement, Spec]:
        """The arrangement, and the values of its signals and datasets."""
        signals = self._params | {"width": self.canvas.width, "height": self.canvas.height}
        arrangement = Arrangement(self._frames, self._style(), tuple(signals), tuple(self._datasets))
        return arrangement, signals | self._datasets

    def _style(self) -> Style:
        canvas, context = self.canvas, self.canvas.context
        return Style(
            tuple(paint.fill for paint in canvas.colors.palette) if canvas.colors else (),
            context.theme.fonts["chart"],
            context.color("text"),
            "transparent" if context.in_page else context.color("background"),
            context.margin,
            context.theme.chart.dotted_grid,
            SIZE,
            LINE,
            LABEL_PADDING,
        )

    def _frame(self, frame: Frame) -> FrameForm:
        layers = tuple(self._layer(layer, frame) for layer in frame.layers)
        if not (frame.x and frame.y):
            return FrameForm(None, None, layers)
        if not {"x", "y"} <= {name for layer in layers for name in layer.encoded}:
            # Vega-Lite draws only the axes that some layer uses.
            nothing = np.zeros(0)
            empty = {"x": frame.x.channel.with_values(nothing), "y": frame.y.channel.with_values(nothing)}
            layers = (self._layer(Layer("point", empty), frame), *layers)
        left, _, right, bottom = box = frame.box
        x = self._axis(frame.x, "bottom", bottom, box.height)
        if frame.y_color:
            y = self._axis(frame.y, "right", right, box.width)
            return FrameForm(x._replace(orient=""), y._replace(color=frame.y_color), layers)
        y = self._axis(frame.y, "left", left, box.width)
        return FrameForm(x, y._replace(has_labels=frame.has_y_labels), layers)

    def _axis(self, axis: Axis, orient: str, edge: float, breadth: float) -> AxisForm:
        # Vega writes the labels in the order of the range, which should be the order of the rows.
        domain, span = zip(*sorted(zip(axis.domain, axis.range, strict=True)), strict=True)
        is_names = False
        if isinstance(axis.channel, Categories):
            domain, is_names = tuple(range(int(axis.channel.places[-1]) + 1)), not axis.is_tight
        labels = [lines if len(lines) > 1 else lines[0] for lines in axis.labels]
        value: Spec = {"domain": domain, "range": span, "ticks": axis.ticks, "labels": labels}
        has_shifts = bool(axis.angle or orient != "bottom") and any(len(lines) > 1 for lines in axis.labels)
        if has_shifts:
            value["shifts"] = [(1 - len(lines)) * LINE * 0.6 for lines in axis.labels]
        name = f"axis{len(self._params)}"
        self._params[name] = value | {"edge": edge, "breadth": breadth}
        color = self.canvas.context.color("text" if is_names else "muted")
        ticks = axis.has_grid, axis.has_tick_marks
        return AxisForm(name, scale_type(axis), orient, color, *ticks, axis.angle, has_shifts)

    def _layer(self, layer: Layer, frame: Frame) -> LayerForm:
        name = f"layer{len(self.layers)}"
        encoded: dict[str, Any] = {}
        by_row: dict[str, Any] = {}
        constants, style = {}, {}
        for key, given in layer.fields.items():
            if isinstance(given, Coloring):
                encoded[key] = given.codes
            elif isinstance(given, Quantity | Categories):
                axis = frame.axis_of(key)
                encoded[key] = axis.values_of(given) if axis else given.values
                if key == "size" and frame.sizes:
                    self._params["sizes"] = {"domain": frame.sizes.domain, "range": frame.sizes.range}
            elif isinstance(given, list | np.ndarray):
                by_row[key] = given
            elif isinstance(given, str | bool):
                constants[key] = given
            elif given is not None:
                style[key] = given
        columns = encoded | by_row | ({} if layer.paths is None else {"path": layer.paths})
        self._datasets[f"{name}_rows"] = rows_of(columns)
        if style:
            self._params[f"{name}_style"] = style
        self.layers[name] = layer
        names = tuple(encoded), tuple(by_row), tuple(style)
        return LayerForm(name, layer.mark, *names, tuple(constants.items()), layer.stack, "path" in columns)


def rows_of(columns: dict[str, Any]) -> list[Spec]:
    lists = [cells.tolist() if isinstance(cells, np.ndarray) else cells for cells in columns.values()]
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*lists, strict=True)]
