"""Round values to mark an axis with."""

import math
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from glass.charts.channels.periods import MILLISECONDS
from glass.charts.context import Floats
from glass.charts.scales.axis import Transform
from glass.expressions.dates import DAY
from glass.formats import DateFormat, as_dates, date_unit, end_months
from glass.table.units import is_duration

_INTERVALS = {
    "ms": (1, 2, 5, 10, 20, 50, 100, 200, 500),
    "s": (1, 2, 5, 15, 30),
    "m": (1, 2, 5, 15, 30, 60, 120, 180, 360, 720),
    "D": (1, 2, 7, 14),
    "M": (1, 2, 3, 6),
    "Y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
}
_MOST_MONTH_ENDS = 60
_CLOCK_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200)


def for_numbers(
    transform: Transform, unit: str, grain: float, low: float, high: float, most: float, outward: bool
) -> Iterator[Floats]:
    """Ever coarser rows of ticks, from about `most`. With `outward` they enclose `low` and `high`."""
    size = max(-low, high)
    for fewer in (most, most / 2, most / 4):
        if transform.type == "log" and high / low > 4:
            yield _trimmed(_powers(low, high, fewer), low, high, outward)
        elif transform.type == "symlog" and size > 20:
            sizes = _powers(1, size, min(fewer, 3 * math.log10(size)))[1:]
            yield _trimmed(np.concatenate([-sizes[::-1], [0], sizes]), low, high, outward)
    grain = min(grain, 1) if is_duration(unit) else grain
    least = max((high - low) / most / (grain or 1), 1 if grain else 0)
    for step in islice(round_steps(least, unit), 6):
        ticks = multiples(step * (grain or 1), low, high, outward)
        yield ticks[ticks > 0] if transform.type == "log" else ticks


def for_dates(
    dates: Floats, style: DateFormat, low: float, high: float, most: float, outward: bool
) -> Iterator[Floats]:
    """The data's own dates if they are few and evenly spaced, then ever coarser round dates."""
    dates = dates[(dates >= low) & (dates <= high)]
    few = np.unique(dates[:1000])
    if 0 < len(few) <= most and not outward and np.isin(dates, few).all():
        gaps = np.diff(few)
        if not len(gaps) or (gaps.max() < 1.2 * gaps.min() and high - low < np.ptp(few) + 2.5 * gaps.min()):
            yield few
    # A tick on the first of February would seem to name the bar of January 31.
    if len(few) <= _MOST_MONTH_ENDS and not outward and end_months(few) and np.isin(dates, few).all():
        months = as_dates(few).astype("datetime64[M]").astype(int)
        decembers = months[months % 12 == 11]
        since = months - (decembers[-1] if len(decembers) else months[-1])
        choices = (few[since % stride == 0] for stride in (1, 2, 3, 6, 12, 24, 60, 120))
        if np.ptp(months) / np.diff(months).min() <= 1.5 * len(few):  # Few are absent.
            yield from (each for each in choices if 1 < len(each) <= 1.3 * most)
    shortest = 89 * DAY if style.period == "quarter" else 0
    yield from for_periods(shortest, date_unit(dates), low, high, most, outward)


def for_periods(
    shortest: float, finest: str, low: float, high: float, most: float, outward: bool
) -> Iterator[Floats]:
    """Ever coarser round dates, from about `most`, and at least `shortest` milliseconds apart."""
    return calendar(low, high, max((high - low) / most / 1.3, shortest), finest, outward)


def steps_beside(least: float, unit: str) -> Iterator[float]:
    """A few steps for a second axis. Its count of ticks is given, so it needs more of them to choose from."""
    if is_duration(unit):
        return islice(round_steps(least, unit), 4)
    return islice(round_steps(least, digits=(1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)), 8)


def round_steps(least: float, unit: str = "", digits: tuple[float, ...] = (1, 2, 5)) -> Iterator[float]:
    """1, 2, 5, 10, 20 and so on at any magnitude, from the first that is no less than `least`.

    Lengths of time go by the clock: 15, 30, 60 seconds.
    """
    if is_duration(unit) and least > 0.5:
        yield from (step for step in _CLOCK_STEPS if step >= least * (1 - 1e-9))
        yield from (3600 * hours for hours in round_steps(max(least / 3600, 20)))
    for exponent in count(math.floor(math.log10(least))):
        steps = (float(f"{digit}e{exponent}") for digit in digits)
        yield from (step for step in steps if step >= least * (1 - 1e-9))


def multiples(step: float, low: float, high: float, outward: bool = False) -> Floats:
    """The multiples of `step` from `low` to `high`. With `outward`, they reach far enough to enclose both."""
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
            if MILLISECONDS[unit] >= MILLISECONDS[finest] and size * MILLISECONDS[unit] >= least:
                first, last = (
                    as_dates(np.array([low, high])).astype(f"datetime64[{unit}]").astype(int).tolist()
                )
                # numpy counts from Thursday, 1 January 1970; weeks start on Monday and decades at zero.
                origin = {"D": 4, "Y": -1970}.get(unit, 0)
                counts = np.arange(first - (first - origin) % size, last + size + 1, size)
                ticks = counts.astype(f"datetime64[{unit}]").astype("datetime64[ms]").astype(float)
                yield ticks if outward else ticks[(ticks >= low) & (ticks <= high)]
