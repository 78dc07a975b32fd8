"""Subtotals that do not say so, as SQL's ROLLUP and pivot tables write them: `North,,30` or `North,30`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.table.arrays import Floats, Mask
from glass.table.column import Column
from glass.table.sums import Sums
from glass.table.table import Table

_TRIED_FIRST = 8


def subtotals(
    labels: list[Column],
    files: NDArray[np.intp],
    end_rows: NDArray[np.intp],
    is_known: Mask,
    numbers_in: Callable[[Mask], Floats],
) -> Mask:
    """Which rows are subtotals. `files` numbers each row's file. Rows in `is_known` are left out."""
    blanks = _blanks(labels)
    found = np.zeros_like(is_known)
    for depth in reversed(range(1, len(blanks))):
        is_counted = ~(is_known | found | np.logical_or.reduce(blanks[:depth]))
        is_short = is_counted & np.logical_and.reduce(blanks[depth:])
        sample = end_rows[is_short[end_rows]][:_TRIED_FIRST]
        if not len(sample):
            continue
        # Most blanks are only gaps. Trying a few groups first shows that without grouping a long table.
        keys = [pd.Series(column.cells, copy=False) for column in labels[:depth]]
        is_tried = is_counted & np.logical_and.reduce([key.isin(key.take(sample)) for key in keys])
        for is_included in (is_tried, is_counted):
            rows = np.flatnonzero(is_included)
            groups = _groups([files[rows], *(key.array.take(rows) for key in keys)])
            # A short row with no others in its group is a row of data.
            is_candidate = is_short[rows] & (np.bincount(groups)[groups] > 1)
            terms = (
                _terms(numbers_in(is_included), is_candidate, groups)
                if _is_laid_out(is_candidate, groups)
                else None
            )
            if terms is None:
                break
        # A row may equal one other row by chance.
        if terms is not None and (terms > 1).any():
            found[rows[is_candidate]] = True
    return found


@np.errstate(over="ignore", invalid="ignore")
def group_headings(numbers: Floats) -> Mask:
    """In a compact pivot table, whose last row is its total: the rows that add up those just below them."""
    rows, total = np.nan_to_num(numbers[:-1]), numbers[-1]
    found = np.zeros(len(rows), bool)
    is_doubled = np.isclose(rows.sum(axis=0), 2 * total) & (total != 0)
    if not is_doubled.any() or len(rows) < 3 or (np.isclose(rows.sum(axis=0), total) & (total != 0)).any():
        return found
    heading, rest = None, 0.0
    for row, amount in enumerate(rows[:, is_doubled.argmax()].tolist()):
        if heading is None:
            found[row], heading, rest = True, amount, amount
        elif abs(rest := rest - amount) <= 1e-9 * abs(heading):
            heading = None
    return found & (heading is None)


def has_candidates(table: Table, labels: dict[str, Column], end_rows: NDArray[np.intp]) -> bool:
    """Whether some end row stops early and shares its labels with other rows. `labels` are at `end_rows`.

    Most files with gaps fail this test after one of the table's columns has been read.
    """
    labels = {name: column for name, column in labels.items() if not column.cells.isna().all()}
    blanks = _blanks(list(labels.values()))
    for depth in range(1, len(blanks)):
        short = end_rows[~np.logical_or.reduce(blanks[:depth]) & np.logical_and.reduce(blanks[depth:])]
        alike = np.arange(len(table) if len(short) else 0)
        for name in sorted(list(labels)[:depth], key=lambda name: -len(labels[name].cells.unique())):
            if len(alike) > len(short):
                key = pd.Series(table[name].cells, copy=False)
                alike = alike[key.take(alike).isin(key.take(short)).to_numpy()]
        if len(alike) > len(short):
            return True
    return False


def _blanks(labels: list[Column]) -> list[Mask]:
    blanks = [np.asarray(column.cells.isna()) for column in labels]
    # A last column without blanks, such as the currency, is filled in subtotals too.
    while blanks and not blanks[-1].any():
        blanks.pop()
    return blanks


def _groups(keys: list[Any]) -> NDArray[np.intp]:
    frame = pd.DataFrame(dict(enumerate(keys)))
    return np.asarray(frame.groupby(list(frame), sort=False, observed=True).ngroup(), np.intp)


def _is_laid_out(is_candidate: Mask, groups: NDArray[np.intp]) -> bool:
    """Whether every group of several rows has exactly one candidate."""
    counts = np.bincount(groups, is_candidate)[np.bincount(groups) > 1]
    return bool(len(counts) and (counts == 1).all())


def _terms(numbers: Floats, is_candidate: Mask, groups: NDArray[np.intp]) -> Floats | None:
    """How many rows each candidate adds up. None if some candidate has an amount but is no sum."""
    if not numbers.size:
        return None
    terms = Sums(numbers, is_exact=True).terms_in_group(is_candidate, groups)
    return terms if terms[np.nan_to_num(numbers[is_candidate]).any(axis=1)].all() else None
