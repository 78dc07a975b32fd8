"""A value for every row. A vector of one row is a constant: it stands for all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import length_hint
from types import NoneType
from typing import Any, Literal, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.expressions.values import DateText, TotalLabel, Value, is_truthy
from glass.table.arrays import Floats, Mask
from glass.table.cell_texts import iso_texts

type RowIndices = NDArray[np.intp]
type Vector = Dense | Coded


@dataclass(eq=False)
class Dense:
    """Values of one type that floats can hold: finite, or NaN for missing.

    Both kinds of date are milliseconds. A `Date` is what `new Date` makes, and is also a number; a `date` is
    a column, and is also text.
    """

    values: Floats
    type: Literal["number", "boolean", "date", "Date"] = "number"
    part_of: tuple[Dense, RowIndices] | None = None
    """The whole column and these rows of it, so that dates get the same text in every branch."""
    offsets: Floats | None = None
    """Each date's UTC offset in milliseconds. `values` holds the local time."""
    labels: Mapping[Any, str] = field(default_factory=dict)
    """By row, a word such as "Total" that stands where a number or date would. As text, the cell is that."""

    text_size = 0

    def __len__(self) -> int:
        return len(self.values)

    @property
    def is_date(self) -> bool:
        return self.type in ("date", "Date")

    def take(self, rows: RowIndices) -> Dense:
        if len(self) == 1:
            return self
        part_of = (self, rows) if self.is_date or self.labels or self.part_of else None
        return Dense(
            self.values[rows], self.type, part_of, None if self.offsets is None else self.offsets[rows]
        )

    def instants(self) -> Floats:
        """Dates in UTC, and other values as they are."""
        return self.values if self.offsets is None else self.values - np.nan_to_num(self.offsets)

    def missing(self) -> Mask:
        return np.isnan(self.values)

    def truthy(self) -> Mask:
        return ~self.missing() if self.is_date else np.abs(self.values) > 0

    @cached_property
    def coded(self) -> Coded:
        if self.part_of:
            whole, rows = self.part_of
            return whole.coded.take(rows)
        codes, distinct = pd.factorize(self.values)
        values: list[Any]
        if self.is_date:
            values = list(map(DateText, iso_texts(distinct.astype("datetime64[ms]"))))
        else:
            values = (distinct != 0 if self.type == "boolean" else distinct).tolist()
        codes[list(self.labels)] = len(values) + np.arange(len(self.labels))
        return Coded.with_gaps(codes, [*values, *map(TotalLabel, self.labels.values())])


@dataclass(eq=False)
class Coded:
    """Distinct values of any types, and a code for each row.

    Every value is used by some row, so a value from another branch cannot cause an error.
    """

    codes: RowIndices
    values: list[Value]

    @classmethod
    def with_gaps(cls, codes: RowIndices, values: list[Any]) -> Coded:
        """From codes in which -1 is missing."""
        gaps = codes < 0
        return cls(np.where(gaps, len(values), codes), [*values, None]) if gaps.any() else cls(codes, values)

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def coded(self) -> Coded:
        return self

    @cached_property
    def types(self) -> set[type]:
        return set(map(type, self.values))

    @cached_property
    def text_size(self) -> int:
        return sum(map(length_hint, self.values))

    def take(self, rows: RowIndices) -> Coded:
        if len(self) == 1:
            return self
        codes, used = pd.factorize(self.codes[rows])
        return Coded(codes, [self.values[code] for code in used.tolist()])

    def missing(self) -> Mask:
        return self._for_rows([value is None for value in self.values])

    def truthy(self) -> Mask:
        return self._for_rows(list(map(is_truthy, self.values)))

    def _for_rows(self, by_code: list[bool]) -> Mask:
        mask: Mask = np.array(by_code, dtype=bool)[self.codes]
        return mask

    def simplified(self) -> Vector:
        """Dense if the values allow it. Otherwise equal texts are merged, as 365 days give 12 months."""
        types = self.types - {NoneType}
        if types <= {float} or types == {bool}:
            floats = np.array(self.values, dtype=np.float64)
            return Dense(floats[self.codes], "boolean" if bool in types else "number")
        # Where the first thousand all differ, few of the rest will repeat.
        if len(set(first := self.values[:1000])) == len(first):
            return self
        if types == {tuple}:
            types = set(map(type, chain.from_iterable(filter(None, cast(list[Any], self.values)))))
        # Python treats some different values as equal, such as 1 and true.
        if types != {str}:
            return self
        code_of: dict[Value, int] = {}
        codes = [code_of.setdefault(value, len(code_of)) for value in self.values]
        return Coded(np.array(codes)[self.codes], list(code_of))


def constant(value: Value) -> Vector:
    if isinstance(value, str | tuple):
        return Coded(np.zeros(1, np.intp), [value])
    return Dense(np.array([value], np.float64), "boolean" if isinstance(value, bool) else "number")


def numbers(values: Floats) -> Dense:
    """The result of arithmetic, in which infinity is missing."""
    overflows = np.isinf(values)
    return Dense(np.where(overflows, np.nan, values) if overflows.any() else values)


def booleans(mask: Mask) -> Dense:
    return Dense(mask.astype(np.float64), "boolean")


def for_all(array: NDArray[Any], count: int) -> NDArray[Any]:
    """An array with an entry for each of `count` rows, even if it came from a constant."""
    return array if len(array) == count else np.repeat(array, count)


def combinations(vectors: Sequence[Vector]) -> tuple[RowIndices, list[list[Value]]]:
    """The distinct combinations of the vectors' values: each row's code, and each vector's value by code."""
    coded = [vector.coded for vector in vectors]
    varying = [vector for vector in coded if len(vector) != 1] or coded[:1]
    codes, count = varying[0].codes, len(varying[0].values)
    for vector in varying[1:]:
        codes, distinct = pd.factorize(codes * len(vector.values) + vector.codes)
        count = len(distinct)

    def by_code(vector: Coded) -> list[Value]:
        if len(vector) == 1:
            return vector.values * count
        if vector.codes is codes:
            return vector.values
        own_codes = np.empty(count, np.intp)
        own_codes[codes] = vector.codes
        return [vector.values[code] for code in own_codes.tolist()]

    return codes, [by_code(vector) for vector in coded]


def merged(parts: list[tuple[RowIndices, Vector]], count: int) -> Vector:
    """One vector from the results of branches, each with the rows that took it."""
    filled = [(rows, part) for rows, part in parts if not part.missing().all()]
    dense = [(rows, part) for rows, part in filled if isinstance(part, Dense)]
    if len(dense) == len(filled) and len({part.is_date or part.type for _, part in dense}) <= 1:
        floats = np.full(count, np.nan)
        offsets = floats.copy() if any(each.offsets is not None for _, each in dense) else None
        for rows, each in dense:
            floats[rows] = each.values
            if offsets is not None and each.offsets is not None:
                offsets[rows] = each.offsets
        return Dense(floats, dense[0][1].type, offsets=offsets) if dense else Dense(floats)
    codes = np.empty(count, np.intp)
    values: list[Value] = []
    for rows, part in parts:
        codes[rows] = part.coded.codes + len(values)
        values += part.coded.values
    return Coded(codes, values).simplified()
