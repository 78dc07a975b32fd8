"""Amounts that are drawn as plain lengths, with no axis to read them from."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Layered, Scale
from glass.charts.channels import columns
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext
from glass.errors import BlockError, quoted

_AXIS_KEYS = ("type", "domain", "range", "nice", "zero", "reverse", "padding")


def lengths(context: ChartContext, references: list[Text], scale: Scale, is_signed: bool = False) -> Quantity:
    """Read as `columns.measure` reads amounts, using only the scale's keys for labels and formats."""
    kind = context.block.type
    for key, line in scale.lines.items():
        if key in _AXIS_KEYS and not (key == "type" and (scale.type or "").lower() == "linear"):
            context.warn(f"`{key}` does nothing for the amounts of a {kind} chart; remove it", line)
    wording = replace(scale, **{key: getattr(Scale, key) for key in _AXIS_KEYS})
    amount = columns.measure(context, references, wording)
    if not is_signed and len(negative := np.flatnonzero(amount.values < 0)):
        column, row = divmod(int(negative[0]), len(context.table))
        cell = f"{quoted(references[column])} is {amount.take(negative[:1]).texts()[0]}"
        problem = f"{cell} in {context.table.place(row)}, and a {kind} chart has no place below zero"
        raise BlockError(f"{problem}; filter such rows out, or use a bar chart", references[column].line)
    return amount


def refuse_marks_along_y(context: ChartContext, settings: Layered) -> None:
    for mark in settings.marks:
        if mark.y or mark.type not in ("rule", "band"):
            problem = f"a {context.block.type} chart has no `y` axis"
            raise BlockError(f"{problem}, so its `marks` can only be a rule or a band at `x`", mark.line)
