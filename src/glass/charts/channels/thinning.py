"""Fewer points that draw the same line."""

import numpy as np

from glass.charts.channels.runs import run_ends, run_starts, runs
from glass.charts.context import ChartContext, Floats, RowIndices

_POINTS = 4000


def peaks(x: Floats, y: Floats, line: RowIndices, most: int) -> RowIndices:
    """For lines of more than `most` points: the ends, and the highest and lowest point of each thin slice.

    The rows are in order of `line`, then `x`. A gap stays if it fills a slice; a narrower one cannot be seen.
    """
    sizes = np.bincount(line)
    if sizes.max() <= most:
        return np.arange(len(x))
    slices = np.floor((x - x.min()) / (np.ptp(x) or 1) * (most // 2))
    part = runs(line, slices)
    starts = run_starts(part)
    kept = (sizes <= most)[line]
    for extreme in (np.fmin, np.fmax):
        extremes = extreme.reduceat(y, starts)
        rows = np.flatnonzero(y == extremes[part])
        kept[rows[run_starts(part[rows])]] = True
    kept[starts[np.isnan(extremes)]] = True
    kept[run_starts(line)] = kept[run_ends(line)] = True
    return np.flatnonzero(kept)


def allowance(context: ChartContext, points: int, lines: int) -> int:
    """How many points each line keeps: two for each pixel, or fewer if there would be too many marks."""
    most, marks = max(2 * context.width, 1000), context.limits.marks
    return most if points <= marks else max(min(max(_POINTS // lines, 300), most, marks // lines // 2), 2)
