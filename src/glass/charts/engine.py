"""Altair, which builds a chart, and vl-convert, which runs Vega. Both work in the engine's process."""

from collections.abc import Sequence
from typing import Any

import orjson

from glass.charts.engine_process import call
from glass.charts.output.forms import FrameForm, Style


def arranged(frames: tuple[FrameForm, ...], style: Style) -> dict[str, Any]:
    """The Vega-Lite spec that Altair builds, without its rows, parameters and size."""
    spec: dict[str, Any] = call("glass.charts.output.arrangement:vega_lite", frames, style)
    return spec


def whole_to_svg(spec: dict[str, Any], seconds: float) -> str:
    """Draw a Vega-Lite spec that shares its arrangement with no other."""
    svg: str = call("vl_convert:vegalite_to_svg", to_json(spec), seconds=seconds)
    return svg


def whole_to_scenegraph(spec: dict[str, Any], seconds: float) -> dict[str, Any]:
    """The items that `whole_to_svg` draws, with one for each point of a line."""
    answer = call("vl_convert:vegalite_to_scenegraph", to_json(spec), seconds=seconds)
    scene: dict[str, Any] = answer["scenegraph"]
    return scene


def to_json(spec: dict[str, Any]) -> str:
    """What the engine is given."""
    return orjson.dumps(spec, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def to_png(svg: str, scale: float) -> bytes:
    png: bytes = call("vl_convert:svg_to_png", svg, scale=scale)
    return png


def to_pdf(svg: str) -> bytes:
    pdf: bytes = call("vl_convert:svg_to_pdf", svg)
    return pdf


def transform(data: list[dict[str, Any]], fields: Sequence[str], **parts: object) -> dict[str, list[str]]:
    """Run Vega's `data` with their transforms, and give these fields of the last one's rows, as text.

    `parts` are added to the Vega spec: its `signals`, `scales` or `projections`. A missing value is empty.
    """
    name = data[-1]["name"]
    columns = [f"join(pluck(data('{name}'), '{field}'), '\\u001f')" for field in fields]
    answer = {"signal": f"join([length(data('{name}')), {', '.join(columns)}], '\\u001e')"}
    marks = [{"type": "rect", "encode": {"enter": {"description": answer}}}]
    spec = to_json(parts | {"data": data, "marks": marks})
    scene = call("vl_convert:vega_to_scenegraph", spec)["scenegraph"]
    count, *texts = scene["items"][0]["items"][0]["items"][0]["description"].split("\x1e")
    return {field: text.split("\x1f")[: int(count)] for field, text in zip(fields, texts, strict=True)}


def evaluate(expression: str, inputs: Sequence[object], **parts: object) -> list[str]:
    """What a Vega expression of ours makes of each input. It reads `datum.input`, so that stays data."""
    formula = {"type": "formula", "as": "output", "expr": expression}
    rows = {"name": "rows", "values": [{"input": each} for each in inputs], "transform": [formula]}
    return transform([rows], ["output"], **parts)["output"]
