"""How a headline number differs from the one before."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glass.charts.channels import Quantity
from glass.charts.context import ChartContext
from glass.formats import NumberFormat
from glass.formats.precision import denoised
from glass.formats.spelling import MINUS
from glass.words import fill


class Change(NamedTuple):
    arrow: str
    text: str
    verdict: str
    """`good`, `bad` or `neutral`."""


def change_of(context: ChartContext, y: Quantity, good: str) -> Change | None:
    """The change in the last value. None if that value, or the one before, is missing."""
    if len(y.values) < 2 or np.isnan(y.values[-2:]).any():
        return None
    previous, latest = denoised(y.values[-2:].tolist())
    if latest == previous:
        return Change("", f"±{_size(context, y, 0, float(previous))}", "neutral")
    size = _size(context, y, abs(float(latest - previous)), float(previous))
    direction, arrow, sign = ("up", "▲", "+") if latest > previous else ("down", "▼", MINUS)
    verdict = {"neither": "neutral", direction: "good"}.get(good, "bad")
    return Change(arrow, sign + size, verdict)


def _size(context: ChartContext, y: Quantity, difference: float, previous: float) -> str:
    """The size of a change: in points for a percentage, as it is from zero, and otherwise as a share."""
    assert isinstance(y.format, NumberFormat)
    if y.format.is_percent:
        [points] = NumberFormat(context.locale).short(np.array([_rounded(100 * difference)]))
        return fill(context.words.percentage_points, number=points)
    if previous == 0:
        pattern = y.format.pattern and y.format.pattern.replace("+", "")
        return replace(y.format, pattern=pattern).cells(np.array([difference]))[0]
    return NumberFormat(context.locale, "%").short(np.array([difference / abs(previous)]))[0]


def _rounded(points: float) -> float:
    """To one decimal, unless that would leave nothing."""
    return round(points, 1) or float(f"{points:.1g}")
