"""One column, with what glass has learned about it."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from glass.table.arrays import TEXT

Kind = Literal["number", "text", "date", "boolean"]

DTYPES: dict[Kind, Any] = {
    "number": np.dtype("float64"),
    "text": pd.StringDtype("pyarrow", na_value=np.nan),
    "date": np.dtype("datetime64[ms]"),
    "boolean": pd.BooleanDtype(),
}
_KINDS: dict[str, Kind] = {"f": "number", "O": "text", "M": "date", "b": "boolean"}


@dataclass(frozen=True, eq=False)
class Column:
    cells: ExtensionArray
    """Has one of `DTYPES`. Numbers are finite or missing; dates have no time zone."""

    unit: str = ""
    """`%` for fractions that were written as percentages, or the currency sign that every cell had."""

    doubt: str = ""
    """Why the cells could not be read for certain. Using the column is an error with this message."""

    decimal: str = "."
    """The decimal mark of the source, for text that is later used as numbers. Empty if unknown."""

    is_guessed: bool = False
    """Whether it is text only because some cell fitted no other kind, and not by anyone's choice."""

    @classmethod
    def of(cls, values: Any, kind: Kind, unit: str = "") -> "Column":
        """A column from an array or a list."""
        return cls(pd.array(values, dtype=DTYPES[kind], copy=False), unit)

    @classmethod
    def from_arrow(cls, cells: pa.ChunkedArray) -> "Column":
        """A column from Arrow's strings, finite floats, timestamps without a zone, or booleans."""
        if cells.type in (TEXT, pa.string()):
            return cls(DTYPES["text"].__from_arrow__(cells))
        if pa.types.is_boolean(cells.type):
            return cls.of(DTYPES["boolean"].__from_arrow__(cells), "boolean")
        return cls.of(cells.to_numpy(), "date" if pa.types.is_timestamp(cells.type) else "number")

    def to_arrow(self) -> pa.ChunkedArray:
        cells = pa.array(self.cells if self.kind == "text" else self.values)
        return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])

    @property
    def values(self) -> "pd.Series[Any]":
        """Made when asked for: on a small table, making a Series costs more than most steps do."""
        return pd.Series(self.cells, copy=False)

    @property
    def kind(self) -> Kind:
        return _KINDS[self.cells.dtype.kind]

    def take(self, rows: NDArray[np.intp], allow_fill: bool = False) -> "Column":
        """The cells at `rows`. With `allow_fill`, -1 gives a missing cell."""
        cells = self.cells.take(rows, allow_fill=allow_fill)
        return Column(cells, self.unit, self.doubt, self.decimal, self.is_guessed)

    def has_times(self) -> bool:
        """Whether any of a column's dates is not at midnight."""
        dates = self.values.dropna().to_numpy()
        return bool((dates != dates.astype("datetime64[D]")).any())

    def as_text(self) -> "Column":
        """Each cell as text, the way JavaScript writes it; dates in ISO form. Missing stays missing."""
        if self.kind == "text":
            return self
        if self.kind == "number":
            return Column.from_arrow(_number_texts(self.cells.to_numpy()))
        codes, distinct = self.cells.factorize()
        if self.kind == "date":
            written = iso_texts(np.asarray(distinct))
        else:
            written = ["true" if truth else "false" for truth in distinct]
        return Column.of(written, "text").take(codes, allow_fill=True)

    def texts(self) -> "pd.Series[Any]":
        return self.as_text().values


def iso_texts(dates: NDArray[np.datetime64]) -> list[str]:
    """ISO text for dates with none missing, all as precise as the most precise needs."""
    units: tuple[Literal["D", "s", "ms"], ...] = ("D", "s", "ms")
    unit = next(unit for unit in units if (dates == dates.astype(f"datetime64[{unit}]")).all())
    texts: list[str] = np.datetime_as_string(dates, unit=unit).tolist()
    return texts


def _number_texts(numbers: NDArray[np.float64]) -> pa.ChunkedArray:
    texts = pa.array(numbers + 0.0, from_pandas=True).cast(TEXT)
    # Arrow writes numbers as JavaScript does, but turns to an exponent sooner.
    are_large = np.abs(numbers) >= 1e10
    if are_large.any():
        large = pa.array([number_text(number) for number in numbers[are_large].tolist()], TEXT)
        texts = pc.replace_with_mask(texts, are_large, large)
    return pa.chunked_array([texts])


def number_text(number: float) -> str:
    """JavaScript's `String(number)`, for a finite number."""
    if number == 0:
        return "0"
    if 1e-4 <= abs(number) < 1e16:
        return repr(number).removesuffix(".0")
    if 1e-6 <= abs(number) < 1e21:
        return np.format_float_positional(number, trim="-")
    return np.format_float_scientific(number, trim="-", exp_digits=1)
