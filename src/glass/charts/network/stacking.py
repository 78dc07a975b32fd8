"""Places intervals of different lengths along a line, without overlap."""

import numpy as np

from glass.charts.context import Floats, RowIndices


def packed_middles(
    wanted: Floats, lengths: Floats, first: float, last: float, weights: Floats | None = None
) -> Floats:
    """The middle of each interval, in the order given, between `first` and `last`.

    The middles are as near as possible to the `wanted` ones, by weighted least squares.
    """
    packed = lengths.cumsum() - lengths / 2
    weights = np.ones(len(wanted)) if weights is None else weights
    # Pool adjacent violators: intervals that would overlap become one run, which moves as a whole.
    runs: list[tuple[float, float, int]] = []
    for shift, weight in zip((wanted - packed).tolist(), weights.tolist(), strict=True):
        count = 1
        while runs and runs[-1][0] > shift:
            earlier, more, number = runs.pop()
            shift = (earlier * more + shift * weight) / (more + weight)
            weight, count = weight + more, count + number
        runs.append((shift, weight, count))
    shifts = np.repeat([run[0] for run in runs], [run[2] for run in runs])
    middles: Floats = packed + shifts.clip(first, last - lengths.sum())
    return middles


def starts_within(nodes: RowIndices, lengths: Floats, *keys: Floats) -> Floats:
    """How far into its node each link starts, when a node's links lie in the order of the keys."""
    order = np.lexsort([*reversed(keys), nodes])
    before = lengths[order].cumsum() - lengths[order]
    starts = np.zeros(len(nodes))
    starts[order] = before - before[np.searchsorted(nodes[order], nodes[order])]
    return starts
