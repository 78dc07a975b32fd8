"""Rows that agree in some columns."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.typing import SeriesGroupBy

from glass.errors import quoted
from glass.expressions.vectors import Floats, Mask, Rows
from glass.table import Column, Table


class Groups(NamedTuple):
    """Numbered in order of first appearance. A missing cell is a value like any other."""

    codes: Rows
    total: int

    @classmethod
    def of(cls, keys: Iterable[Column], rows: int) -> "Groups":
        """With no keys, all the rows are one group, even if there are none."""
        groups = cls(np.zeros(rows, np.intp), 1)
        for key in keys:
            codes, distinct = key.cells.factorize(use_na_sentinel=False)
            groups = groups.split(cls(codes, len(distinct)))
        return groups

    @classmethod
    def by(cls, table: Table, references: Iterable[str]) -> "Groups":
        return cls.of(map(table.column, references), len(table))

    def split(self, other: "Groups") -> "Groups":
        if self.total == 1:
            return other
        codes, distinct = pd.factorize(self.codes * other.total + other.codes)
        return Groups(codes, len(distinct))

    def sizes(self) -> Rows:
        return np.bincount(self.codes, minlength=self.total)

    def first_rows(self) -> Rows:
        rows = np.full(self.total, len(self.codes))
        np.minimum.at(rows, self.codes, np.arange(len(self.codes)))
        return rows

    def repeats(self) -> Rows:
        """The rows whose group has an earlier row."""
        return np.flatnonzero(self.first_rows()[self.codes] != np.arange(len(self.codes)))

    def counts(self, is_counted: Mask) -> Rows:
        return np.bincount(self.codes[is_counted], minlength=self.total)

    def sums(self, numbers: Floats) -> Floats:
        """Without the drift of adding one by one, and without the cost of a pandas call. Missing counts as 0.

        Each number is split in two: a part so coarse that its group adds up exactly, and a tiny rest.
        """
        numbers = np.where(np.isnan(numbers), 0, numbers)
        bound = (4 * np.bincount(self.codes, np.abs(numbers)))[self.codes]
        coarse = numbers + bound - bound
        total = partial(np.bincount, self.codes, minlength=self.total)
        return np.asarray(total(coarse) + total(numbers - coarse), np.float64)

    def over(self, values: Floats | Rows) -> "SeriesGroupBy[Any, Any]":
        labels: Any = pd.Categorical.from_codes(self.codes, pd.RangeIndex(self.total), validate=False)
        return pd.Series(values, copy=False).groupby(labels, observed=False)


def key_at(table: Table, references: Iterable[str], row: int) -> str:
    """A row's cells, for a message: `shop = 'Quay' and year = '2026'`."""
    cells = {name: table.column(name).take(np.array([row])).texts()[0] for name in references}
    return " and ".join(
        f"{quoted(name)} = {'null' if pd.isna(cell) else quoted(cell)}" for name, cell in cells.items()
    )
