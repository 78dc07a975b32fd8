"""Named columns of one length."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glass.errors import BlockError, quoted
from glass.table.advice import as_numbers, no_such_column
from glass.table.cells.numbers import looks_like_number, read_numbers, survey
from glass.table.column import Column


class UnknownColumn(BlockError):
    reference = ""


class Origin(NamedTuple):
    """Where the rows were read, so that a message can point at a cell."""

    source: str
    rows: NDArray[np.integer[Any]]
    """Each row's number in the source, as its editor shows it. 0 stands for the source as a whole."""
    parts: tuple[str, ...] = ()
    """The sources that were stacked, if several were."""
    starts: tuple[int, ...] = ()
    """What was added to the row numbers of each part, to keep them apart."""
    unit: str = "row"

    def place(self, position: int) -> str:
        source, row = self.source, int(self.rows[position])
        if self.parts:
            part = bisect_right(self.starts, row) - 1
            source, row = self.parts[part], row - self.starts[part]
        return f"{self.unit} {row} of {source}" if row else source


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed in place: one table may serve many blocks, on many threads.

    The methods that take a `reference` match it as a block's column names are matched. When it is a block's
    `Text`, their errors carry its line.
    """

    columns: dict[str, Column]
    origin: Origin | None = None

    def __len__(self) -> int:
        return next((len(column.cells) for column in self.columns.values()), 0)

    def weight(self) -> int:
        """About how many bytes it takes."""
        return sum(column.cells.nbytes for column in self.columns.values())

    def name(self, reference: str) -> str:
        """The real name of a column: exact, or else the one that differs only in case, spaces or `_`."""
        return match_name(reference, self.columns)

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
            return Column.of(column.cells.to_numpy("float64", na_value=np.nan), "number")
        numbers = read_numbers(column.to_arrow(), column.decimal)
        if not len(numbers.strays):
            return Column.of(numbers.values, "number", numbers.unit)
        row = int(numbers.strays[0])
        text = column.values[row]
        cell = f"{quoted(text)} in {self.place(row)}"
        if looks_like_number(text):
            remedy = "mend the cell, or give the decimal mark with `decimal` under `data`"
        elif self.means_numbers(reference):
            remedy = "mend the cell, filter its row out, or make the column text with `types` under `data`"
        else:
            remedy = as_numbers(self.name(reference), text)
        problem = f"column {quoted(reference)} is used as numbers, but has {cell}"
        raise BlockError(f"{problem}; {remedy}", _line(reference))

    def means_numbers(self, reference: str) -> bool:
        """Whether a column is numbers, or would be but for some stray text."""
        column = self.column(reference)
        if column.kind != "text" or not column.is_guessed:
            return column.kind == "number"
        return survey(column.to_arrow()).means_numbers

    def place(self, row: int) -> str:
        """Where the row at this position came from: `row 3 of data.csv`."""
        return self.origin.place(row) if self.origin else f"row {row + 1}"

    def take(self, rows: NDArray[np.intp]) -> "Table":
        origin = self.origin and self.origin._replace(rows=self.origin.rows.take(rows))
        return Table({name: column.take(rows) for name, column in self.columns.items()}, origin)


def match_name(reference: str, names: Collection[str]) -> str:
    if reference in names:
        return str(reference)
    if not names:
        raise BlockError(f"the data is empty, so it has no column {quoted(reference)}", _line(reference))
    matches = [name for name in names if loose(name) == loose(reference)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        both = " or ".join(map(quoted, matches))
        raise BlockError(f"{quoted(reference)} could be {both}; write it exactly", _line(reference))
    error = UnknownColumn(no_such_column(reference, names), _line(reference))
    error.reference = reference
    raise error


def loose(name: str) -> str:
    """What two spellings of one column name have in common."""
    return name.replace("_", " ").strip().casefold()


def _line(reference: str) -> int | None:
    return getattr(reference, "line", None)
