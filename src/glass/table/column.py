"""One column, with what glass has learned about it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
    values: "pd.Series[Any]"
    """Has one of `DTYPES` and the default index. Numbers are finite or missing; dates have no time zone."""

    unit: str = ""
    """`%` for fractions that were written as percentages, or the currency sign that every cell had."""

    doubt: str = ""
    """Why the cells could not be read for certain. Using the column is an error with this message."""

    decimal: str = "."
    """The decimal mark of the source, for text that is later used as numbers."""

    @classmethod
    def of(cls, values: Any, kind: Kind, unit: str = "") -> "Column":
        """A column from an array or a list."""
        return cls(pd.Series(values, dtype=DTYPES[kind], copy=False), unit)

    @property
    def kind(self) -> Kind:
        return _KINDS[self.values.dtype.kind]

    def take(self, rows: NDArray[np.intp], allow_fill: bool = False) -> "Column":
        """The cells at `rows`. With `allow_fill`, -1 gives a missing cell."""
        cells = self.values.array.take(rows, allow_fill=allow_fill)
        return replace(self, values=pd.Series(cells, copy=False))

    def texts(self) -> "pd.Series[Any]":
        """Each cell as text, the way JavaScript writes it; dates in ISO form. Missing stays missing."""
        if self.kind == "text":
            return self.values
        codes, distinct = pd.factorize(self.values.array)
        if self.kind == "date":
            written = iso_texts(np.asarray(distinct))
        elif self.kind == "number":
            written = [number_text(number) for number in distinct.tolist()]
        else:
            written = ["true" if truth else "false" for truth in distinct]
        return Column.of(written, "text").take(codes, allow_fill=True).values


def iso_texts(dates: NDArray[np.datetime64]) -> list[str]:
    """ISO text for dates with none missing, all as precise as the most precise needs."""
    units: tuple[Literal["D", "s", "ms"], ...] = ("D", "s", "ms")
    unit = next(unit for unit in units if (dates == dates.astype(f"datetime64[{unit}]")).all())
    texts: list[str] = np.datetime_as_string(dates, unit=unit).tolist()
    return texts


def number_text(number: float) -> str:
    """JavaScript's `String(number)`, for a finite number."""
    if number == 0:
        return "0"
    if 1e-4 <= abs(number) < 1e16:
        return repr(number).removesuffix(".0")
    if 1e-6 <= abs(number) < 1e21:
        return np.format_float_positional(number, trim="-")
    return np.format_float_scientific(number, trim="-", exp_digits=1)
