"""Groups of rows with equal keys, for both steps and charts."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pandas.api.typing import SeriesGroupBy

from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of
from glass.expressions.vectors import RowIndices
from glass.table import Column, Table
from glass.table.arrays import Floats, Mask
from glass.table.dictionaries import Codes
from glass.table.lookup import line_of
from glass.table.units import MIXED, currencies_of, in_currencies

_MOST_COMBINATIONS = 2**62
_FIRST_ROWS = 10_000
_SURE_DIGITS = 13
_NOISE = 2 * np.finfo(np.float64).eps


class Groups(NamedTuple):
    """Each row's group, numbered in order of first appearance. Missing keys form a group too."""

    codes: RowIndices
    total: int

    @classmethod
    def of(cls, keys: Iterable[Column | NDArray[Any]], rows: int) -> Groups:
        """With no keys, all the rows are one group, even if there are none."""
        coded = [_coded(_identity(key)) for key in keys]
        if not coded:
            return cls(np.zeros(rows, np.intp), 1)
        codes, total = coded[0]
        for own, count in coded[1:]:
            if total * count > _MOST_COMBINATIONS:
                codes, total = _numbered(codes)
            total *= count
            codes = codes.astype(np.result_type(np.min_scalar_type(-total - 1), own))
            codes *= count
            codes += own
        is_numbered = len(coded) == 1 and codes.dtype == np.intp
        return cls(np.asarray(codes, np.intp), total) if is_numbered else cls(*_numbered(codes))

    @classmethod
    def by(cls, table: Table, references: Iterable[str]) -> Groups:
        return cls.of(map(table.group_keys, references), len(table))

    def over(self, values: Any) -> SeriesGroupBy[Any, Any]:
        """Groups one value for each row. An aggregate of the result has a row for each group, in order."""
        labels: Any = pd.Categorical.from_codes(self.codes, pd.RangeIndex(self.total), validate=False)
        return pd.Series(values, copy=False).groupby(labels, observed=False)

    def sizes(self) -> RowIndices:
        return np.asarray(self.over(self.codes).size(), np.intp)

    def first_rows(self) -> RowIndices:
        """-1 for a group that has no row."""
        # When groups are few, the first rows of a long table usually have them all.
        early = self.codes[:_FIRST_ROWS]
        is_enough = len(early) < len(self.codes) and len(np.unique(early)) == self.total
        codes = early if is_enough else self.codes
        firsts = np.full(self.total, len(codes), np.intp)
        np.minimum.at(firsts, codes, np.arange(len(codes)))
        return np.where(firsts < len(codes), firsts, -1)

    def repeats(self) -> RowIndices:
        """The rows whose group has an earlier row."""
        is_unique = self.total >= len(self.codes)
        return self.codes[:0] if is_unique else np.flatnonzero(pd.Series(self.codes).duplicated())

    def where(self, is_kept: Mask) -> Groups:
        """The same groups, with only some of their rows."""
        return self._replace(codes=self.codes[is_kept])

    def sums(self, numbers: Column, name: str) -> Column:
        """Each group's total, missing if it has no number. `name` is the column's, for a message."""
        values = numbers.floats()
        sums = self.over(values).sum(min_count=1).to_numpy()
        sizes: Any = sums
        if (values < 0).any():
            magnitudes: Any = np.fmax(np.abs(values), 0)  # Missing ones become 0.
            sizes = np.bincount(self.codes, magnitudes, self.total)
        return self.amounts(_without_noise(sums, sizes), numbers, name)

    def amounts(self, results: ArrayLike, numbers: Column, name: str) -> Column:
        """The `results` of aggregating `numbers`, as a column with the same unit."""
        column = column_of(np.asarray(results, np.float64), "number", numbers.unit)
        return in_currencies(column, self.currencies(numbers, name)) if numbers.unit == MIXED else column

    def currencies(self, numbers: Column, name: str) -> Column:
        """The currency of each group, in a column that has several. Two in one group are an error."""
        currencies = currencies_of(numbers)
        firsts = Column(self.over(currencies.cells).first().array)
        expected = firsts.take(self.codes).values
        for row in np.flatnonzero((currencies.values != expected) & currencies.values.notna())[:1].tolist():
            both = f"{quoted(expected[row])} and {quoted(currencies.cells[row])}"
            hint = "keep one with a `filter`, group by the currency, or convert them with `derive`"
            raise BlockError(
                f"column {quoted(name)} has amounts in both {both}, which cannot be taken together; {hint}",
                line_of(name),
            )
        return firsts


def _without_noise(sums: Floats, sizes: Floats) -> Floats:
    """Rounds away float error, so that 0.1 + 0.2 - 0.3 is 0. `sizes` are the sums of absolute values."""
    with np.errstate(all="ignore"):
        scales = 10 ** np.clip(_SURE_DIGITS - np.ceil(np.log10(sizes)), 0, 22)
        rounded = np.rint(sums * scales) / scales
        return np.where(np.abs(rounded - sums) <= _NOISE * sizes, rounded, sums)


def _coded(values: Any) -> tuple[Codes, int]:
    """A code for each value, and how many codes there can be. A Categorical's own codes are reused."""
    if isinstance(values, pd.Categorical):
        return values.codes, len(values.categories) + 1
    return _numbered(values)


def _numbered(values: Any) -> tuple[RowIndices, int]:
    # pandas sizes its hash table for the row count. Where values repeat, a smaller one is faster.
    is_long = len(values) > 10 * _FIRST_ROWS and values.dtype.kind in "if"
    values = np.asarray(values) if is_long else values
    repeats = is_long and len(pd.unique(values[:_FIRST_ROWS])) < 0.75 * _FIRST_ROWS
    codes, distinct = pd.factorize(values, use_na_sentinel=False, size_hint=_FIRST_ROWS if repeats else None)
    return codes.astype(np.intp, copy=False), len(distinct)


def _identity(key: Column | NDArray[Any]) -> Any:
    """The values to group by. Times are taken in UTC, since a local time occurs twice when clocks go back."""
    if not isinstance(key, Column):
        return key
    return key.in_utc().cells


def key_at(table: Table, references: Iterable[str], row: int) -> str:
    """A row's cells, for a message: `shop = 'Quay' and year = '2026'`."""
    cells = {name: table.names(name).take(np.array([row])).texts()[0] for name in references}
    return " and ".join(
        f"{quoted(name)} = {'null' if pd.isna(cell) else quoted(cell)}" for name, cell in cells.items()
    )
