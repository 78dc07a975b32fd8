"""Checks a block's keys against its kind of chart, so that none is ignored in silence."""

from glass.block.model import Scale
from glass.charts.advice import unknown_kind
from glass.charts.kinds import KINDS, Kind
from glass.charts.request import Request
from glass.errors import BlockError, quoted

_OPTIONAL = {key for kind in KINDS.values() for key in f"{kind.needs} {kind.takes}".split()}
_FOR_POSITIONS = {"type", "domain", "range", "nice", "zero", "reverse", "padding", "label", "format"}
_FOR_COLORS = {"type", "domain", "range", "scheme", "nice", "zero", "reverse", "label", "format"}


def kind_of(request: Request) -> Kind:
    block = request.block
    if block.type is None:
        raise BlockError("this block is a dataset and has no picture; give it a `type`", block.line_of("id"))
    name = block.type.lower()
    if name not in KINDS:
        raise BlockError(unknown_kind(block.type), block.type.line)
    kind = KINDS[name]
    for key in kind.needs.split():
        if not getattr(block, key):
            columns = ", ".join(map(quoted, list(request.table.columns)[:12]))
            hint = f"; the columns are {columns}" if columns else ""
            raise BlockError(f"a {name} chart needs `{key}`{hint}", block.type.line)
    known = f"{kind.needs} {kind.takes}".split()
    for key, line in block.lines.items():
        if key in _OPTIONAL and key not in known:
            request.warn(f"`{key}` does nothing in a {name} chart; remove it", line)
    if "scales" in known:
        _check_scale(request, "x", block.scales.x, _FOR_POSITIONS)
        _check_scale(request, "y", block.scales.y, _FOR_POSITIONS)
        _check_scale(request, "color", block.scales.color, _FOR_COLORS)
    return kind


def _check_scale(request: Request, channel: str, scale: Scale, known: set[str]) -> None:
    for key, line in scale.lines.items():
        if key not in known:
            request.warn(f"`{key}` does nothing in the `{channel}` scale; remove it", line)
