"""Named columns of one length."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.errors import BlockError, quoted, unknown
from glass.table.column import Column


class Origin(NamedTuple):
    """Where the rows were read, so that a message can point at a cell."""

    source: str
    rows: NDArray[np.integer[Any]]
    """Each row's number in the source, as its editor shows it."""


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed in place: one table may serve many blocks, on many threads.

    The methods that take a `reference` match it as a block's column names are matched. When it is a block's
    `Text`, their errors carry its line.
    """

    columns: dict[str, Column]
    origin: Origin | None = None

    def __len__(self) -> int:
        return next((len(column.values) for column in self.columns.values()), 0)

    def name(self, reference: str) -> str:
        """The real name of a column: exact, or else the one that differs only in case, spaces or `_`."""
        if reference in self.columns:
            return str(reference)
        matches = [name for name in self.columns if loose(name) == loose(reference)]
        if len(matches) == 1:
            return matches[0]
        if matches:
            both = " or ".join(map(quoted, matches))
            raise BlockError(f"{quoted(reference)} could be {both}; write it exactly", _line(reference))
        raise BlockError(unknown("column", reference, self.columns), _line(reference))

    def column(self, reference: str) -> Column:
        """A column whose cells are about to be used. `columns[name]` only passes one along."""
        column = self.columns[self.name(reference)]
        if column.doubt:
            raise BlockError(column.doubt, _line(reference))
        return column

    def numbers(self, reference: str) -> Column:
        """A column used as numbers. Text that is no number is an error that shows the cell and its row."""
        column = self.column(reference)
        if column.kind == "number":
            return column
        if column.kind == "date":
            raise BlockError(f"column {quoted(reference)} holds dates, not numbers", _line(reference))
        if column.kind == "boolean":
            return Column.of(column.values.to_numpy("float64", na_value=np.nan), "number")
        numbers = pd.to_numeric(column.values, errors="coerce")
        for row in np.flatnonzero(numbers.isna() & column.values.notna()):
            cell = f"{quoted(column.values[row])} in {self.place(int(row))}"
            raise BlockError(
                f"column {quoted(reference)} is used as numbers, but has {cell}", _line(reference)
            )
        return Column.of(numbers, "number")

    def means_numbers(self, reference: str) -> bool:
        """Whether a column is numbers, or would be but for some stray text."""
        return self.column(reference).kind == "number"

    def place(self, row: int) -> str:
        """Where the row at this position came from: `row 3 of data.csv`."""
        return f"row {self.origin.rows[row]} of {self.origin.source}" if self.origin else f"row {row + 1}"

    def take(self, rows: NDArray[np.intp]) -> "Table":
        origin = self.origin and self.origin._replace(rows=self.origin.rows[rows])
        return Table({name: column.take(rows) for name, column in self.columns.items()}, origin)

    def frame(self) -> pd.DataFrame:
        """Every column, in use."""
        return pd.DataFrame({name: self.column(name).values for name in self.columns}, copy=False)


def loose(name: str) -> str:
    """What two spellings of one column name have in common."""
    return name.replace("_", " ").strip().casefold()


def _line(reference: str) -> int | None:
    return getattr(reference, "line", None)
