"""Subtotals whose labels stop early, as SQL's ROLLUP and pivot tables write them: `North,,30`."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.table.column import Column
from glass.table.sums import Mask, Numbers, Sums


def subtotals(
    labels: list[Column],
    files: NDArray[np.intp],
    end_rows: NDArray[np.intp],
    is_known: Mask,
    numbers: Callable[[], Numbers],
) -> Mask:
    """`files` numbers each row's file. Rows that are known to be totals are neither found nor counted."""
    blanks = [np.asarray(column.cells.isna()) for column in labels]
    # A subtotal may have the currency that every row has.
    while blanks and not blanks[-1].any():
        blanks.pop()
    found = np.zeros_like(is_known)
    for depth in reversed(range(1, len(blanks))):
        is_counted = ~(is_known | found | np.logical_or.reduce(blanks[:depth]))
        is_short = is_counted & np.logical_and.reduce(blanks[depth:])
        # A column of remarks is mostly blank too. The ends show that without grouping a long table.
        sample = end_rows[is_short[end_rows]]
        if not len(sample) or _keys(labels[:depth], files, sample).duplicated().any():
            continue
        rows = np.flatnonzero(is_counted)
        keys = _keys(labels[:depth], files, rows)
        groups = np.asarray(keys.groupby(list(keys), sort=False, observed=True).ngroup(), np.intp)
        # A short row with no others in its group is a row of data.
        is_candidate = is_short[rows] & (np.bincount(groups)[groups] > 1)
        if _add_up(numbers()[rows], is_candidate, groups):
            found[rows[is_candidate]] = True
    return found


def _keys(labels: list[Column], files: NDArray[np.intp], rows: NDArray[np.intp]) -> pd.DataFrame:
    return pd.DataFrame(dict(enumerate([files[rows], *(column.cells.take(rows) for column in labels)])))


def _add_up(numbers: Numbers, is_candidate: Mask, groups: NDArray[np.intp]) -> bool:
    if not numbers.size or np.bincount(groups[is_candidate], minlength=1).max() != 1:
        return False
    terms = Sums(numbers, is_exact=True).terms_in_group(is_candidate, groups)
    has_amounts = np.nan_to_num(numbers[is_candidate]).any(axis=1)
    # To equal a single row may be chance.
    return bool(terms[has_amounts].all() and (terms > 1).any())
