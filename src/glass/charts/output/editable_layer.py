"""One layer as a Vega-Lite spec for a person to edit, with its own rows under the columns' names."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from glass.charts.channels import Categories, Channel, Quantity
from glass.charts.context import Floats, Spec
from glass.charts.layout import Canvas, Frame, Layer
from glass.charts.output.field_names import field_name
from glass.charts.output.spec import rows_of, scale_type
from glass.charts.output.theming import escaped
from glass.charts.scales import Axis, Coloring
from glass.expressions.dates import DAY
from glass.formats import are_whole, as_dates, date_unit
from glass.formats.d3_numbers import CURRENCY_SIGN, as_d3
from glass.labels import clean
from glass.table.units import is_duration

_PIXELS = ("x", "y", "x2", "y2")


class EditableLayer:
    def __init__(self, canvas: Canvas, frame: Frame, layer: Layer) -> None:
        self.canvas, self.frame, self.layer = canvas, frame, layer
        self.columns: dict[str, list[Any]] = {}
        self.mark: Spec = {"type": layer.mark, "tooltip": True}
        if layer.mark == "point":
            self.mark["filled"] = True
        self.encoding: Spec = {}

    def to_dict(self) -> Spec:
        for key, given in self._fields().items():
            if isinstance(given, Coloring):
                self._color(key, given)
            elif isinstance(given, Quantity | Categories):
                self.encoding[key] = self._channel(key, given)
            else:
                self._property(key, given)
        layer, color = self.layer, self.layer.fields.get("color")
        if layer.stack and isinstance(color, Coloring):
            self.encoding[layer.stack] |= {"stack": "zero"}
            order = self._field("_order", np.nan_to_num(color.channel.values).tolist())
            self.encoding["order"] = {"field": order, "type": "quantitative"}
        if layer.paths is not None and self._is_broken():
            stretch = self._field("_stretch", layer.paths.tolist())
            self.encoding["detail"] = {"field": stretch, "type": "nominal"}
            self.encoding["y"] |= {"impute": None}
        rows = rows_of(self.columns)
        if self.canvas.facet_name:
            rows = [{field_name(self.canvas.facet_name): self.frame.title} | row for row in rows]
        return {"data": {"values": rows}, "mark": self.mark, "encoding": self.encoding}

    def _is_broken(self) -> bool:
        color = self.layer.fields["color"]
        series = len(np.unique(color.channel.values)) if isinstance(color, Coloring) else 1
        return self.layer.paths is not None and len(np.unique(self.layer.paths)) > series

    def _fields(self) -> dict[str, Any]:
        """The layer's fields, without the pixels that Vega-Lite works out for itself."""
        layer = self.layer
        fields = {key: given for key, given in layer.fields.items() if given is not None}
        if layer.mark == "arc":
            self.mark["innerRadius"] = round(fields["radius2"])
            return {key: given for key, given in fields.items() if key not in ("x", "y", "radius", "radius2")}
        for name, length, axis in (("x", "width", self.frame.x), ("y", "height", self.frame.y)):
            end, offset = fields.get(f"{name}2"), f"{name}Offset"
            if layer.mark in ("bar", "area") and isinstance(end, Quantity) and not end.values.any():
                del fields[f"{name}2"]
            if layer.mark == "rule" and end is not None and end is fields[name]:
                # A stroke across a box or an error bar.
                near, far = (np.asarray(fields.pop(key)) for key in (offset, f"{name}2Offset"))
                self.mark |= {"type": "tick", "size": round(float(np.max(far - near)))}
                self.mark |= {
                    "thickness": fields.pop("strokeWidth"),
                    "orient": "horizontal" if name == "x" else "vertical",
                }
                fields[offset] = (near + far) / 2
                del fields[f"{name}2"]
            if axis and scale_type(axis) == "band":
                if layer.dodge and offset in fields:
                    fields[offset] = layer.dodge
                if layer.mark == "rect" or (
                    layer.mark == "bar" and layer.fields.get("stroke") is not fields["color"]
                ):
                    fields.pop(length, None)
        return fields

    def _field(self, name: str, cells: list[Any]) -> str:
        name = field_name(name)
        while self.columns.setdefault(name, cells) != cells:
            name += " (end)" if not name.endswith(")") else "+"
        return escaped(name)

    def _channel(self, key: str, channel: Channel) -> Spec:
        axis = self.frame.axis_of(key)
        encoding: Spec = {"field": self._field(channel.name or f"_{key}", cells_of(channel))}
        if key in ("x2", "y2"):
            return encoding
        if channel.name:
            # Vega fails on a tooltip that has one field both under its name and under its escaped name.
            encoding["title"] = field_name(channel.name)
        if isinstance(channel, Categories):
            whole = axis.channel if axis else channel
            assert isinstance(whole, Categories)
            encoding |= {"type": "nominal"} | ({} if key == "text" else {"sort": whole.labels})
        else:
            encoding["type"] = "temporal" if channel.is_date else "quantitative"
        if key == "size" and self.frame.sizes:
            encoding["scale"] = {"range": [0, self.frame.sizes.range[1]]}
            encoding["legend"] = _legend(channel)
        return encoding | (self._position(key, axis) if axis else {})

    def _position(self, key: str, axis: Axis) -> Spec:
        channel, kind = axis.channel, scale_type(axis)
        guide: Spec = {"grid": axis.has_grid} | (
            {"orient": "right"} if key == "y" and self.frame.y_color else {}
        )
        # Without a title of its own, an axis would list the fields of all its layers.
        guide["title"] = _title(channel) if channel.is_titled and channel.name else None
        encoding: Spec = {"axis": guide}
        if not axis.ticks:
            encoding["axis"] = None
        is_reversed = axis.domain[0] > axis.domain[1]
        if isinstance(channel, Categories):
            guide |= {"labelAngle": -axis.angle, "labelOverlap": len(axis.ticks) < len(channel.labels)}
            return encoding | ({"scale": {"reverse": True}} if is_reversed != (key == "y") else {})
        scale: Spec = {"type": kind} | ({"exponent": 2} if kind == "pow" else {})
        # Two axes share their grid lines and their labels' places, which Vega-Lite's own domains would not.
        is_paired = key == "y" and any(frame.y_color for frame in self.canvas.frames)
        # A bar on a log scale starts where the axis does.
        is_fixed = (is_paired or kind == "log") and (channel.scale.shared or not self.canvas.facet_name)
        if channel.scale.domain or is_fixed:
            scale |= {"domain": _domain(channel, sorted(axis.domain)), "clamp": True}
        elif kind not in ("log", "utc"):
            scale["zero"] = min(axis.domain) <= 0 <= max(axis.domain)
        if not axis.has_grid and not (key == "y" and self.frame.y_color):
            scale |= {"nice": False, "padding": self._half_thickness("width" if key == "x" else "height")}
        if channel.is_date:
            guide |= _date_ticks(np.array(axis.ticks))
        if pattern := _pattern(channel):
            guide["format"] = pattern
        if not channel.is_date and are_whole(np.array(axis.ticks)):
            guide["tickMinStep"] = 1
        more = {} if channel.is_date else {"stack": None}
        return encoding | more | {"scale": scale | ({"reverse": True} if is_reversed else {})}

    def _half_thickness(self, length: str) -> int:
        """How far the chart's thickest bar or cell reaches beyond its value, in pixels."""
        layers = (layer for frame in self.canvas.frames for layer in frame.layers)
        return math.ceil(max(float(np.max(layer.fields.get(length, 0))) for layer in layers) / 2)

    def _color(self, key: str, coloring: Coloring) -> None:
        channel, colors = coloring.channel, self.canvas.colors
        assert colors
        fills = [coloring.palette[code].fill for code in coloring.codes.tolist()]
        grey, usual = coloring.palette[colors.grey].fill, colors.coloring(channel).codes
        encoding: Spec = {"value": next((fill for fill in fills if fill != grey), grey)}
        if channel.name and isinstance(channel, Categories):
            labels = list(dict.fromkeys([*colors.series, *colors.muted_labels]))
            paints = [coloring.palette[colors.series.get(label, [colors.grey])[0]] for label in labels]
            scale: Spec = {"domain": labels, "range": [paint.fill for paint in paints]}
            encoding = self._channel(key, channel) | {"scale": scale}
            del encoding["sort"]
            encoding["legend"] = {"values": list(colors.series)} if colors.muted_labels else {}
        elif isinstance(channel, Quantity) and colors.ramp:
            axis, codes, *_ = colors.ramp
            scale = {"type": scale_type(axis), "domain": _domain(channel, axis.domain)}
            scale |= {"range": [coloring.palette[code].fill for code in codes], "clamp": True}
            encoding = self._channel(key, channel) | {"scale": scale, "legend": _legend(channel)}
        if "field" in encoding and not self.canvas.has_legend:
            encoding["legend"] = None
        is_muted = (coloring.codes == colors.grey) & (usual != colors.grey)
        if is_muted.any():
            field = self._field("highlighted", (~is_muted).tolist())
            encoding["condition"] = {"test": {"field": field, "equal": False}, "value": grey}
        if encoding.keys() == {"value"}:
            self.mark[key] = encoding["value"]
        else:
            self.encoding[key] = encoding

    def _property(self, key: str, given: Any) -> None:
        if not isinstance(given, list | np.ndarray):
            if key not in _PIXELS:  # Without them, a rule or a stripe spans the chart.
                self.mark[key] = list(given) if isinstance(given, tuple) else given
            return
        cells = given.tolist() if isinstance(given, np.ndarray) else given
        if key in _PIXELS:
            origin = self.frame.box.left if key[0] == "x" else self.frame.box.top
            field = self._field(f"_{key}", [round(cell - origin, 2) for cell in cells])
            self.encoding[key] = {"field": field} | (
                {} if "2" in key else {"type": "quantitative", "scale": None, "axis": None}
            )
        elif any(cell != cells[0] for cell in cells) or (self.canvas.facet_name and any(cells)):
            self.mark[key] = {"expr": f"datum.{self._field(f'_{key}', cells)}"}
        elif cells[0] or key == "opacity":
            self.mark[key] = cells[0]


def cells_of(channel: Channel) -> list[Any]:
    if isinstance(channel, Categories):
        return channel.texts()
    if channel.is_date:
        dates, are_days = as_dates(channel.values), date_unit(channel.values) in "YMD"
        texts = np.datetime_as_string(dates, "D" if are_days else "ms", "UTC").tolist()
        return [None if text == "NaT" else text for text in texts]
    return [
        None if math.isnan(each) else int(each) if each.is_integer() and abs(each) < 1e15 else each
        for each in channel.values.tolist()
    ]


def _domain(channel: Quantity, ends: Sequence[float]) -> list[Any]:
    return cells_of(channel.with_values(np.array(ends, float)))


def _date_ticks(ticks: Floats) -> Spec:
    """Left alone, Vega would tick monthly values by the week, and name no year."""
    unit = date_unit(ticks)
    if unit not in "YM" or not len(ticks):
        return {"tickMinStep": DAY} if unit == "D" else {}
    step = max(np.diff(as_dates(ticks).astype(f"datetime64[{unit}]").astype(int)).tolist(), default=1)
    interval, pattern = ("year", "%Y") if unit == "Y" else ("month", "%b %Y")
    return {"tickCount": {"interval": interval, "step": step}, "format": pattern}


def _title(channel: Channel) -> str:
    """With the unit, if a d3 format cannot write it."""
    if isinstance(channel, Categories):
        return field_name(channel.name)
    own = "" if channel.unit in ("$", "%") or is_duration(channel.unit) else channel.unit
    unit = clean(f"{channel.format.prefix} {own} {channel.format.suffix}")
    return field_name(f"{channel.name} ({unit})" if unit else channel.name)


def _legend(channel: Channel) -> Spec:
    pattern = _pattern(channel) if isinstance(channel, Quantity) else ""
    return {"title": _title(channel)} | ({"format": pattern} if pattern else {})


def _pattern(channel: Quantity) -> str:
    """The d3 format that is nearest to how glass writes the ticks."""
    pattern = as_d3(channel.format.pattern or "")
    if channel.unit not in ("", "$", "%") or "$" not in pattern:
        pattern = CURRENCY_SIGN.sub("", pattern)  # d3 writes no sign but the dollar's.
    return pattern or ("d" if channel.is_year else {"%": "~%", "$": "$,~f"}.get(channel.unit, ""))
