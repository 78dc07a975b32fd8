"""Reads the keys that belong to a block's kind of chart, so that none is ignored in silence."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from glass.block import Block
from glass.block.chart import Colored, Layered
from glass.block.hints import unknown_block_key
from glass.block.section import keys_of
from glass.charts.context import ChartContext
from glass.charts.hints import unknown_kind
from glass.charts.kinds import KINDS, ChartKind
from glass.errors import BlockError, quoted

_SHADED = ("heatmap", "calendar")
_SHADES = "`color` names the amounts that shade the cells"


def check_keys(block: Block) -> None:
    """Before any row is read: a misspelt `transformations` must not pass for a key of some chart."""
    name = (block.type or "").lower()
    own = keys_of(KINDS[name].settings) if name in KINDS else {}
    for key, node in block.chart.nodes.items():
        if key not in own and key not in _all_keys():
            if block.type is not None and name not in KINDS:
                raise BlockError(unknown_kind(block.type), block.type.line)
            if name in _SHADED and key in ("value", "values", "z", "fill"):
                raise BlockError(f"unknown key {quoted(key)}; {_SHADES}", node.line)
            raise BlockError(unknown_block_key(key, own if name else _all_keys()), node.line)


def read_settings(context: ChartContext) -> tuple[ChartKind, Any]:
    """The block's kind, and its keys as an instance of that kind's settings class."""
    block = context.block
    if block.type is None:
        raise BlockError("this block is a dataset and has no picture; give it a `type`", block.line_of("id"))
    name = block.type.lower()
    if name not in KINDS:
        raise BlockError(unknown_kind(block.type), block.type.line)
    kind, given = KINDS[name], {key: line for key, line in block.lines.items() if key in block.chart.nodes}
    keys = keys_of(kind.settings)
    for key, details in keys.items():
        if details.is_required and (key not in given or getattr(block.chart.nodes[key], "items", None) == []):
            columns = ", ".join(map(quoted, list(context.table.info)[:12]))
            hint = f"; the columns are {columns}" if columns else ""
            raise BlockError(f"a {name} chart needs `{key}`{hint}", block.type.line)
    settings = block.chart.read(kind.settings)
    if name == "calendar" and "y" in given and "color" not in given:
        raise BlockError(f"a calendar has no `y`; {_SHADES}", given["y"])
    _warn_of_unused(context, given, given.keys() - keys.keys(), f"in a {name} chart")
    if isinstance(settings, Colored):
        scales = settings.scales
        if scales.y.range and scales.y.range[0].value == 0 and not scales.y.domain:
            problem = "`range` is in pixels from the top; for the least and the greatest value, use `domain`"
            context.warn(problem, scales.y.line_of("range"))
        for channel in ("x", "y", "y2"):
            _warn_of_unused(context, getattr(scales, channel).lines, ["scheme"], f"in the `{channel}` scale")
        _warn_of_unused(context, scales.color.lines, ["padding", "shared"], "in the `color` scale")
        if not (isinstance(settings, Layered) and any(mark.axis == "right" for mark in settings.marks)):
            _warn_of_unused(context, scales.lines, ["y2"], "without a mark that has `axis: right`")
    return kind, settings


def _warn_of_unused(
    context: ChartContext, lines: Mapping[str, int], unused: Collection[str], where: str
) -> None:
    for key, line in lines.items():
        if key in unused:
            context.warn(f"`{key}` does nothing {where}; remove it", line)


@cache
def _all_keys() -> dict[str, None]:
    """This imports every kind."""
    return {key: None for kind in KINDS.values() for key in keys_of(kind.settings)}
