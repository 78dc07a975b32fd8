"""How a headline number differs from the one before."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from glass.charts.channels import Quantity
from glass.charts.context import ChartContext
from glass.formats import NumberFormat
from glass.formats.precision import DECIMALS, decimals_of, denoised, to_decimals, to_digits, trimmed
from glass.formats.spelling import MINUS, spelling_of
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
    size = _size(context, y, previous, latest)
    if latest == previous:
        return Change("", f"±{size}", "neutral")
    direction, arrow, sign = ("up", "▲", "+") if latest > previous else ("down", "▼", MINUS)
    verdict = {"neither": "neutral", direction: "good"}.get(good, "bad")
    return Change(arrow, sign + size, verdict)


def _size(context: ChartContext, y: Quantity, previous: Decimal, latest: Decimal) -> str:
    """The size of a change: in points for a percentage, as it is from zero, and otherwise as a share."""
    assert isinstance(y.format, NumberFormat)
    difference = DECIMALS.subtract(latest, previous).copy_abs()
    if y.format.is_percent:
        points = spelling_of(context.locale).digits(_points(difference.scaleb(2, DECIMALS)))
        return fill(context.words.percentage_points, number=points)
    if previous == 0:
        pattern = y.format.pattern and y.format.pattern.replace("+", "")
        return replace(y.format, pattern=pattern).cells(np.array([float(difference)]))[0]
    return NumberFormat(context.locale, "%").short(np.array([float(difference) / abs(float(previous))]))[0]


def _points(points: Decimal) -> Decimal:
    """Exact if that takes two decimals, as for interest rates. Otherwise one, unless that leaves nothing."""
    if decimals_of(trimmed(points)) <= 2:
        return trimmed(points)
    return trimmed(to_decimals(points, 1)) or to_digits(points, 1)
