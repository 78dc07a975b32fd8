"""Any Vega-Lite spec, drawn over the block's rows in the theme."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from glass.block.chart import Scale
from glass.block.data import Inline
from glass.block.section import Section
from glass.charts.channels import Categories
from glass.charts.chart import VegaLiteChart
from glass.charts.context import ChartContext, Spec
from glass.charts.output.field_names import without_reserved_names
from glass.charts.output.theming import config, escaped
from glass.charts.output.validation import validate
from glass.charts.scales import ColorScale, ColorUse
from glass.charts.text import BOLD, SIZE, SPACE_BREAK, TITLE_SIZE, wrap
from glass.errors import BlockError, unknown
from glass.formats import are_years
from glass.labels import clean
from glass.table import Column
from glass.words import fill
from glass.yamltree import Mapping, Node, Scalar, Sequence

_ROWS = ("values", "datasets")
_VIEWS = ("layer", "spec", "concat", "hconcat", "vconcat")
_PLAIN_KEYS = {"field", "type", "title", "legend"}
_COUNTS = ("steps", "maxbins", "tickCount")
_READS_DATES = re.compile(r"temporal|time|utc|year|\w\(")
"""Signs that a spec may take text for a date, when a day without a time would be read in UTC."""


@dataclass(frozen=True, kw_only=True)
class Settings(Section):
    spec: Annotated[Inline, "A Vega-Lite spec. Its data is the block's final rows"]


def make(context: ChartContext, settings: Settings) -> VegaLiteChart:
    tree, table = settings.spec.node, context.table
    if not isinstance(tree, Mapping):
        raise BlockError("`spec` takes a Vega-Lite spec, such as {mark: tick, encoding: {...}}", tree.line)
    if "data" in tree.items:
        problem = "the spec is drawn over the block's rows, so remove its `data`"
        raise BlockError(problem, tree.items["data"].line)
    context.limit_marks(len(table))
    spec = _checked(context, tree, has_new_fields=_makes_fields(tree))
    written = "\n".join(each.text for each in _nodes(tree) if isinstance(each, Scalar)).replace("\\", "")
    names = [name for name in table.info if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", written)]
    cells = [_cells(name, table.column(name), tree) for name in names]
    rows = (
        [dict(zip(names, row, strict=True)) for row in zip(*cells, strict=True)]
        if names
        else [{}] * len(table)
    )
    validate(spec, tree)
    claimed = {} if _makes_fields(tree) or "resolve" in spec else _follow_note_colors(context, spec)
    spec = _defaults(context, spec) | spec | {"data": {"values": rows}}
    spec["config"] = _merged(config(context) | {"view": _view(spec)}, spec.get("config", {}))
    summary = fill(
        context.words.chart_of, kind=context.words.chart, name=", ".join(names) or context.words.rows
    )
    return VegaLiteChart(spec, str(spec.get("description") or summary), claimed)


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    if not isinstance(node, Scalar):
        for item in node.items.values() if isinstance(node, Mapping) else node.items:
            yield from _nodes(item)


def _makes_fields(tree: Node) -> bool:
    mappings = (node for node in _nodes(tree) if isinstance(node, Mapping))
    return any(node.items.keys() & {"transform", "data", "params"} for node in mappings)


def _checked(context: ChartContext, node: Node, has_new_fields: bool) -> Any:
    """The node's value, once it is known to load nothing, link to nothing and keep to the limits."""
    if isinstance(node, Scalar):
        return node.value
    if isinstance(node, Sequence):
        return [_checked(context, item, has_new_fields) for item in node.items]
    spec: Spec = {}
    for key, item in node.items.items():
        if key == "url" or (key in ("mark", "type") and item.value == "image"):
            raise BlockError("a spec can load nothing; give its rows with the block's `data`", item.line)
        if key == "href":
            context.warn("a chart has no links, so `href` does nothing; remove it", item.line)
        elif key == "field" and isinstance(item, Scalar):
            spec[key] = _field(context, item, has_new_fields)
        else:
            spec[key] = item.value if key in _ROWS else _checked(context, item, has_new_fields)
    numbers = {key: value for key, value in spec.items() if isinstance(value, int | float)}
    count = (numbers.get("stop", 0) - numbers.get("start", 0)) / (numbers.get("step") or 1)
    count = max(count, *(numbers.get(key, 0) for key in _COUNTS))
    context.limits.enforce("marks", count, "the spec asks for {} values", node.line)
    return spec


def _field(context: ChartContext, scalar: Scalar, has_new_fields: bool) -> str:
    """Vega-Lite would draw a misspelt field as an empty chart."""
    name = scalar.text.replace("\\", "")
    if name in context.table.info:
        return escaped(name)
    if not has_new_fields and name != "*":
        raise BlockError(unknown("column", name, context.table.info), scalar.line)
    return scalar.text


def _follow_note_colors(context: ChartContext, spec: Spec) -> dict[str, int]:
    """Gives names the colours that they have in other charts, if the spec leaves those to glass."""
    uses = list(_color_encodings(spec))
    if len({str(each.get("field")) for each in uses}) != 1 or "range" in spec.get("config", {}):
        return {}
    name = str(uses[0].get("field")).replace("\\", "")
    is_plain = all(each.keys() <= _PLAIN_KEYS and each.get("type", "nominal") == "nominal" for each in uses)
    if not is_plain or name not in context.table.info or context.table.kind(name) != "text":
        return {}
    cells = context.table[name].values
    labels = sorted({clean(cell) for cell in cells.dropna().unique()})
    if cells.hasnans or len(labels) > context.limits.series or without_reserved_names(labels) != labels:
        return {}
    colors = ColorScale(
        context, Scale(), [ColorUse(Categories.of(name, np.arange(len(labels)), labels), None)]
    )
    for each in uses:
        fills = [colors.palette[colors.series[label].code].fill for label in labels]
        each["scale"] = {"domain": labels, "range": fills}
    return colors.claimed


def _color_encodings(part: object) -> Iterator[Spec]:
    """Those that go through a scale."""
    if isinstance(part, dict):
        encodings = (
            each for key, each in part.get("encoding", {}).items() if key in ("color", "fill", "stroke")
        )
        yield from (each for each in encodings if each and each.keys() != {"value"})
        part = [each for key, each in part.items() if key in _VIEWS]
    for each in part if isinstance(part, list) else ():
        yield from _color_encodings(each)


def _cells(name: str, column: Column, tree: Node) -> list[Any]:
    """Dates have a time but no zone, so Vega reads and writes them by one clock, wherever it runs."""
    channels = (node.value for node in _nodes(tree) if isinstance(node, Mapping) and "field" in node.items)
    is_temporal = any((each["field"], each.get("type")) == (name, "temporal") for each in channels)
    if is_temporal and column.kind == "number" and are_years(name, column.floats(), is_measure=False):
        return [None if np.isnan(year) else f"{year:04.0f}-01-01T00:00:00.000" for year in column.floats()]
    if column.kind == "date":
        is_only_text = not column.has_times() and not _READS_DATES.search(repr(tree.value))
        texts = np.datetime_as_string(column.cells.to_numpy(), "D" if is_only_text else "ms").tolist()
        return [None if text == "NaT" else text for text in texts]
    values = column.values
    cells: list[Any] = values.astype(object).where(values.notna(), None).tolist()
    return [clean(cell) if isinstance(cell, str) else cell for cell in cells]


def _defaults(context: ChartContext, spec: Spec) -> Spec:
    """The block's title, and for a single view its size."""
    block = context.block
    defaults: Spec = {}
    room = (context.width - 20) / context.zoom
    notes = [clean(text) for text in (block.subtitle, None if context.in_page else block.caption) if text]
    if block.title or notes:
        title = _lines(clean(block.title or ""), room * SIZE / TITLE_SIZE / BOLD)
        subtitle = [line for note in notes for line in _lines(note, room)]
        defaults["title"] = {"text": title if title[1:] else title[0], "subtitle": subtitle}
    if _is_single(spec) and "width" not in spec:
        defaults |= {"width": context.width, "autosize": {"type": "fit-x", "contains": "padding"}}
    return defaults | ({"height": block.height} if block.height and _is_single(spec) else {})


def _lines(text: str, room: float) -> list[str]:
    """Vega does not wrap a title."""
    return [line.removesuffix(SPACE_BREAK) for line in wrap(text, room, 8)]


def _is_single(spec: Spec) -> bool:
    is_faceted = spec.get("encoding", {}).keys() & {"row", "column", "facet"}
    return bool(spec.keys() & {"mark", "layer"}) and not is_faceted


def _view(spec: Spec) -> Spec:
    width, height = (300, 280) if _is_single(spec) else (220, 160)
    return {"stroke": None, "continuousWidth": width, "continuousHeight": height, "step": 26}


def _merged(base: Spec, own: Spec) -> Spec:
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in own.items()
    }
