"""Runs: rows that follow each other and have the same keys."""

from itertools import pairwise

import numpy as np

from glass.charts.context import Floats, Mask, RowIndices


def runs(*keys: Floats | RowIndices) -> RowIndices:
    """The number of each row's run."""
    numbers: RowIndices = _is_first(keys).cumsum() - 1
    return numbers


def run_starts(*keys: Floats | RowIndices) -> RowIndices:
    """The first row of each run."""
    return _is_first(keys).nonzero()[0]


def run_ends(*keys: Floats | RowIndices) -> RowIndices:
    """The last row of each run."""
    return np.flatnonzero(np.roll(_is_first(keys), -1))


def split_runs(*keys: Floats | RowIndices) -> list[RowIndices]:
    """The rows of each run."""
    return [np.arange(*ends) for ends in pairwise([*run_starts(*keys).tolist(), len(keys[0])])]


def _is_first(keys: tuple[Floats | RowIndices, ...]) -> Mask:
    is_first = np.zeros(len(keys[0]), bool)
    is_first[:1] = True
    for key in keys:
        is_first[1:] |= key[1:] != key[:-1]
    return is_first
