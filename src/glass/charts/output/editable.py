"""A chart as a Vega-Lite spec for a person to edit.

It has the layers that glass draws, but its rows hold names and dates under the columns' own names, and the
title, the legend, the axes and the facets are left to Vega-Lite.
"""

import math
from collections import Counter, defaultdict

import altair as alt
import numpy as np

from glass.charts.channels import Categories, Channel, Quantity
from glass.charts.context import Floats, Spec
from glass.charts.layout import Canvas, Frame, Layer
from glass.charts.output.editable_layer import EditableLayer, cells_of
from glass.charts.output.field_names import field_name, without_reserved_names
from glass.charts.output.spec import CanvasSpec, rows_of
from glass.charts.output.theming import config, escaped
from glass.charts.scales import Axis
from glass.charts.text import SPACE_BREAK


def editable(canvas: Canvas, description: str, has_config: bool) -> Spec:
    """A picture that is laid out by the pixel, such as a table's, can only be given as it is drawn."""
    frames = canvas.frames
    if not frames or not all(map(_is_encoded, frames)):
        canvas.add_caption()
        return _as_drawn(canvas) | {"description": description}
    context, first = canvas.context, frames[0]
    # For the left and the right axis: each layer, with the rows that it has in all facets.
    sides: dict[bool, dict[object, Spec]] = defaultdict(dict)
    for frame in frames:
        seen: Counter[object] = Counter()
        for layer in [*frame.layers, *_labels(canvas, frame)]:
            unit = EditableLayer(canvas, frame, layer).to_dict()
            # The same layer in another facet has the same mark and fields.
            likeness = (layer.mark, *(each.get("field") for each in unit["encoding"].values()))
            seen[likeness] += 1
            earlier = sides[bool(frame.y_color)].setdefault((likeness, seen[likeness]), unit)
            if earlier is not unit:
                earlier["data"]["values"] += unit["data"]["values"]
    view = _layered([_layered(list(units.values())) for units in sides.values()])
    view |= {"resolve": {"scale": {"y": "independent"}}} if len(sides) > 1 else {}
    view |= {"width": round(first.box.width), "height": round(first.box.height)}
    block = context.block
    notes = [text for text in (block.subtitle, block.caption) if text]
    heading = {"title": {"text": block.title or "", "subtitle": notes}} if block.title or notes else {}
    spec = _faceted(view, canvas) if canvas.facet_name else view
    spec = {"description": description, **heading, **without_reserved_names(spec)}
    return {"$schema": alt.SCHEMA_URL, **spec, "config": config(context)} if has_config else spec


def _as_drawn(canvas: Canvas) -> Spec:
    """Beside its pixels, each row has the values that it stands for, under their own names."""
    drawn = CanvasSpec(canvas)
    spec = drawn.to_dict()
    for name, layer in drawn.layers.items():
        if not layer.readout or layer.keys is None or layer.paths is not None:
            continue
        channels = (each for each in (*layer.readout.keys, *layer.readout.amounts) if each and each.name)
        values = rows_of({field_name(each.name): cells_of(each) for each in channels})
        for row, key in zip(spec["datasets"][f"{name}_rows"], layer.keys.tolist(), strict=True):
            if key >= 0:
                row |= {field: cell for field, cell in values[key].items() if field not in row}
    return spec


def _is_encoded(frame: Frame) -> bool:
    """Whether each layer has a position that goes through a scale."""
    return bool(frame.x or frame.layers) and all(
        layer.stack == "theta" or any(isinstance(layer.fields.get(key), Channel) for key in "xy")
        for layer in frame.layers
    )


def _layered(units: list[Spec]) -> Spec:
    return units[0] if len(units) == 1 else {"layer": units}


def _faceted(view: Spec, canvas: Canvas) -> Spec:
    """Vega-Lite facets a single table, so the layers' rows are joined and each filters its own."""
    rows: list[Spec] = []
    units = _units_in(view)
    for number, unit in enumerate(units, 1):
        own = unit.pop("data")["values"]
        rows += [row | {"_layer": number} for row in own] if len(units) > 1 else own
        if len(units) > 1:
            unit["transform"] = [{"filter": {"field": "_layer", "equal": number}}]
    frames = [frame for frame in canvas.frames if not frame.y_color]
    axes = {"x": frames[0].x, "y": frames[0].y}
    free = {name: "independent" for name, axis in axes.items() if axis and not axis.channel.scale.shared}
    if len(frames) < len(canvas.frames):
        free["y"] = "independent"  # Vega-Lite cannot share two y scales among facets.
    facet = {"field": escaped(field_name(canvas.facet_name)), "type": "nominal", "title": None}
    return {
        "data": {"values": rows},
        "facet": facet | {"sort": [frame.title for frame in frames]},
        "columns": sum(frame.box.top == frames[0].box.top for frame in frames),
        "spec": view,
    } | ({"resolve": {"scale": free}} if free else {})


def _units_in(view: Spec) -> list[Spec]:
    return [unit for part in view["layer"] for unit in _units_in(part)] if "layer" in view else [view]


def _labels(canvas: Canvas, frame: Frame) -> list[Layer]:
    """The words within a panel, tied to the values at which they stand."""
    left, top, right, bottom = frame.box.for_labels()
    labels = [each for each in canvas.labels if left <= each.x <= right and top <= each.y <= bottom]
    if not (labels and frame.x and frame.y) or frame.y_color:
        return []
    x, dx = _anchored(frame.x, np.array([each.x for each in labels]))
    y, dy = _anchored(frame.y, np.array([each.y for each in labels]))
    texts = [" ".join(each.lines).replace(SPACE_BREAK, "") for each in labels]
    words = Categories.of("label", np.arange(len(texts)), texts)
    style = {"fill": [each.fill for each in labels], "align": [each.align for each in labels]}
    return [Layer("text", {"x": x, "y": y, "text": words, "dx": dx, "dy": dy} | style)]


def _anchored(axis: Axis, pixels: Floats) -> tuple[Channel, Floats]:
    """The values at these pixels, or the nearest categories and the pixels that are left over."""
    start, end = axis.range
    values = axis.values_at((pixels - start) / (end - start))
    if isinstance(axis.channel, Quantity):
        digits = 3 - math.floor(math.log10(abs(axis.domain[1] - axis.domain[0])))
        rounded = values.round(digits) if axis.transform.type == "linear" else values
        return axis.channel.with_values(rounded), np.zeros(len(pixels))
    places = axis.channel.places
    nearest = axis.channel.with_values(places[np.abs(values[:, None] - places).argmin(axis=1)])
    return nearest, (pixels - axis.pixels(nearest)).round()
