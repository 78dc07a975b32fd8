"""vl-convert, which runs Vega. Light to import, so that V8 can start while pandas loads."""

import logging
import os
import sys
from collections.abc import Sequence
from functools import lru_cache
from threading import Thread
from typing import Any

import orjson
import vl_convert

from glass.charts.engine_process import EngineProcess
from glass.threads import out_of_turn

# It warns of every letter drawn in another font, which Python would otherwise print.
logging.getLogger("vl_convert").addHandler(logging.NullHandler())

_RESERVED_GB = 36
_PARTICULARS = ("datasets", "params", "width", "height", "description")
_BLANK = {"data": {"values": [{"x": 1}]}, "mark": "bar", "encoding": {"x": {"field": "x"}}}

_engine: Any = vl_convert


def _after_fork() -> None:
    """V8 does not survive a fork, and cannot start a second time, so the child draws in a fresh process."""
    global _engine
    _engine = EngineProcess()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)


def warm_up(workers: int) -> None:
    """Set up vl-convert for the whole process, and start its workers in the background."""
    if _engine is not vl_convert:
        return
    config = vl_convert.get_config()
    if _has_room() and (config["num_workers"] != workers or config["allowed_base_urls"]):
        vl_convert.configure(num_workers=workers, base_url=False, allowed_base_urls=[])
        # A worker loads Vega-Lite on its first chart.
        for _ in range(workers):
            Thread(target=vl_convert.vegalite_to_svg, args=[_BLANK], name="glass-warm-up").start()


def to_svg(spec: dict[str, Any]) -> str:
    """Draw a Vega-Lite spec. Charts that differ only in `datasets`, `params` and size are compiled once."""
    arrangement = {key: part for key, part in spec.items() if key not in _PARTICULARS}
    vega = _compiled(_json(arrangement | {"width": 1, "height": 1}))
    datasets = spec["datasets"]
    particulars = {
        "width": spec["width"],
        "height": spec["height"],
        "signals": [*spec["params"], *vega.get("signals", [])],
        "data": [
            each | {"values": datasets[each["name"]]} if each["name"] in datasets else each
            for each in vega["data"]
        ],
    }
    whole = _json(vega | particulars)
    with out_of_turn():
        svg: str = _engine.vega_to_svg(whole)
    return svg


def whole_to_svg(spec: dict[str, Any]) -> str:
    """Draw a Vega-Lite spec that shares its arrangement with no other."""
    whole = _json(spec)
    with out_of_turn():
        svg: str = _engine.vegalite_to_svg(whole)
    return svg


def _has_room() -> bool:
    """V8 reserves addresses that it never uses, and ends the whole process if it cannot."""
    if sys.platform == "win32":
        return True
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return limit == resource.RLIM_INFINITY or limit >= _RESERVED_GB << 30


def _json(spec: dict[str, Any]) -> str:
    """What the engine is given."""
    if not _has_room():
        advice = f"raise `ulimit -v` to {_RESERVED_GB} GB, or cap memory another way"
        raise MemoryError(f"the drawing engine cannot start in so small an address space; {advice}")
    return orjson.dumps(spec, option=orjson.OPT_SERIALIZE_NUMPY).decode()


@lru_cache(maxsize=128)
def _compiled(vega_lite: str) -> dict[str, Any]:
    vega: dict[str, Any] = _engine.vegalite_to_vega(vega_lite)
    return vega


def to_png(svg: str, scale: float) -> bytes:
    png: bytes = _engine.svg_to_png(svg, scale=scale)
    return png


def to_pdf(svg: str) -> bytes:
    pdf: bytes = _engine.svg_to_pdf(svg)
    return pdf


def transform(data: list[dict[str, Any]], fields: Sequence[str], **parts: object) -> dict[str, list[str]]:
    """Run Vega's `data` with their transforms, and give these fields of the last one's rows, as text.

    `parts` are added to the Vega spec: its `signals`, `scales` or `projections`. A missing value is empty.
    """
    name = data[-1]["name"]
    columns = [f"join(pluck(data('{name}'), '{field}'), '\\u001f')" for field in fields]
    answer = {"signal": f"join([length(data('{name}')), {', '.join(columns)}], '\\u001e')"}
    marks = [{"type": "rect", "encode": {"enter": {"description": answer}}}]
    spec = _json(parts | {"data": data, "marks": marks})
    with out_of_turn():
        scene = _engine.vega_to_scenegraph(spec)["scenegraph"]
    count, *texts = scene["items"][0]["items"][0]["items"][0]["description"].split("\x1e")
    return {field: text.split("\x1f")[: int(count)] for field, text in zip(fields, texts, strict=True)}


def evaluate(expression: str, inputs: Sequence[object], **parts: object) -> list[str]:
    """What a Vega expression of ours makes of each input. It reads `datum.input`, so that stays data."""
    formula = {"type": "formula", "as": "output", "expr": expression}
    rows = {"name": "rows", "values": [{"input": each} for each in inputs], "transform": [formula]}
    return transform([rows], ["output"], **parts)["output"]
