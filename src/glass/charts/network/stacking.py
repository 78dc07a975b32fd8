"""Things of different lengths, one after the other."""

import numpy as np

from glass.charts.context import Floats, Rows


def stacked(wanted: Floats, lengths: Floats, first: float, last: float) -> Floats:
    """Their middles, in the order given and near those `wanted`, with no overlap and between two ends."""
    packed = lengths.cumsum() - lengths / 2
    shifts = wanted - packed
    # Pushed on by those before, and back by those after.
    shifts = (np.maximum.accumulate(shifts) + np.minimum.accumulate(shifts[::-1])[::-1]) / 2
    middles: Floats = packed + shifts.clip(first, last - lengths.sum())
    return middles


def starts_within(nodes: Rows, lengths: Floats, *keys: Floats) -> Floats:
    """How far into its node each link starts, when a node's links lie in the order of the keys."""
    order = np.lexsort([*reversed(keys), nodes])
    before = lengths[order].cumsum() - lengths[order]
    starts = np.zeros(len(nodes))
    starts[order] = before - before[np.searchsorted(nodes[order], nodes[order])]
    return starts
