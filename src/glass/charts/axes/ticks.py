"""Round values to mark an axis with."""

import math
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from glass.charts.axes.axis import WARPS, Warp
from glass.charts.formats import DateFormat, as_dates
from glass.charts.request import Floats
from glass.expressions.dates import DAY

_MILLISECONDS = {"ms": 1, "s": 1000, "m": 60_000, "D": DAY, "M": 30.44 * DAY, "Y": 365.25 * DAY}
_INTERVALS = {
    "ms": (1, 2, 5, 10, 20, 50, 100, 200, 500),
    "s": (1, 2, 5, 15, 30),
    "m": (1, 2, 5, 15, 30, 60, 120, 180, 360, 720),
    "D": (1, 2, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
}


def for_numbers(
    warp: Warp, grain: float, low: float, high: float, most: float, outward: bool
) -> Iterator[Floats]:
    """Ever coarser rows of ticks, from about `most`. With `outward` they enclose `low` and `high`."""
    size = max(-low, high)
    for fewer in (most, most / 2, most / 4):
        if warp is WARPS["log"] and high / low > 4:
            yield _trimmed(_powers(low, high, fewer), low, high, outward)
        elif warp is WARPS["symlog"] and size > 20:
            sizes = _powers(1, size, min(fewer, 3 * math.log10(size)))[1:]
            yield _trimmed(np.concatenate([-sizes[::-1], [0], sizes]), low, high, outward)
    for step in islice(round_steps(max((high - low) / most / (grain or 1), bool(grain))), 6):
        ticks = multiples(step * (grain or 1), low, high, outward)
        yield ticks[ticks > 0] if warp is WARPS["log"] else ticks


def for_dates(dates: Floats, low: float, high: float, most: float, outward: bool) -> Iterator[Floats]:
    """The dates themselves if they are few and evenly spaced, then round dates no finer than they are."""
    dates = dates[(dates >= low) & (dates <= high)]
    few = np.unique(dates[:1000])
    if 0 < len(few) <= most and not outward and np.isin(dates, few).all():
        gaps = np.diff(few)
        if not len(gaps) or gaps.max() < 1.2 * gaps.min():
            yield few
    yield from calendar(low, high, (high - low) / most / 1.3, DateFormat.of(dates).unit, outward)


def round_steps(least: float) -> Iterator[float]:
    """1, 2, 5, 10, 20 and so on at any magnitude, from the first that is no less than `least`."""
    for exponent in count(math.floor(math.log10(least))):
        steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5))
        yield from (step for step in steps if step >= least * (1 - 1e-9))


def multiples(step: float, low: float, high: float, outward: bool = False) -> Floats:
    """Those from `low` to `high`; with `outward`, as many more as it takes to enclose the two."""
    first, last = round(low / step, 9), round(high / step, 9)
    first, last = (math.floor(first), math.ceil(last)) if outward else (math.ceil(first), math.floor(last))
    return np.array([float(f"{index * step:.15g}") for index in range(first, last + 1)])


def _powers(low: float, high: float, most: float) -> Floats:
    """Ticks for a log scale that enclose `low` and `high`."""
    first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
    digits = (1, 2, 5) if 3.3 * math.log10(high / low) <= most else (1,)
    stride = max(1, math.ceil((last - first) / most)) if digits == (1,) else 1
    exponents = range(first // stride * stride, last + stride, stride)
    return np.array([float(f"{digit}e{exponent}") for exponent in exponents for digit in digits])


def _trimmed(ticks: Floats, low: float, high: float, outward: bool) -> Floats:
    if outward:
        low, high = ticks[ticks <= low].max(initial=ticks[0]), ticks[ticks >= high].min(initial=ticks[-1])
    return ticks[(ticks >= low) & (ticks <= high)]


def calendar(low: float, high: float, least: float, finest: str, outward: bool = False) -> Iterator[Floats]:
    """Ever coarser rows of round dates, at least `least` milliseconds apart and no finer than a unit."""
    for unit, sizes in _INTERVALS.items():
        for size in sizes:
            if _MILLISECONDS[unit] >= _MILLISECONDS[finest] and size * _MILLISECONDS[unit] >= least:
                first, last = (
                    as_dates(np.array([low, high])).astype(f"datetime64[{unit}]").astype(int).tolist()
                )
                # numpy counts from Thursday, 1 January 1970; weeks start on Monday and decades at zero.
                origin = {"D": 4, "Y": -1970}.get(unit, 0)
                counts = np.arange(first - (first - origin) % size, last + size + 1, size)
                ticks = counts.astype(f"datetime64[{unit}]").astype("datetime64[ms]").astype(float)
                yield ticks if outward else ticks[(ticks >= low) & (ticks <= high)]
