"""What a column of text means, when most of its cells are numbers or dates."""

import numpy as np
from numpy.typing import NDArray

from glass.errors import BlockError, quoted
from glass.table.cells import is_missing
from glass.table.cells.dates import date_meanings
from glass.table.column import Column
from glass.table.raw import Cells, RawTable
from glass.table.rules import Overrides, apply_rules
from glass.table.table import Table


def meant(table: Table, reference: str) -> Column:
    """A column about to be compared, sorted or drawn.

    What is mostly numbers or dates is given as such, or is an error that shows a stray cell. Real text is
    given as it is.
    """
    column = table.column(reference)
    if column.kind != "text" or not column.is_guessed:
        return column
    if table.means_numbers(reference):
        return table.numbers(reference)
    if (row := stray_among_dates(column)) is not None:
        cell = f"{quoted(column.cells[row])} in {table.place(row)}"
        advice = "mend the cell, filter its row out, or make the column text with `types` under `data`"
        raise BlockError(
            f"column {quoted(reference)} is used as dates, but has {cell}; {advice}",
            getattr(reference, "line", None),
        )
    return column


def kept_rows(table: Table, rows: NDArray[np.intp]) -> Table:
    """The rows that a filter keeps. A column rid of its stray cells is typed as a clean file's is."""
    return with_dates_again(table.take(rows))


def stray_among_dates(column: Column) -> int | None:
    """The first row that is no date, in a column where most of the different cells are."""
    if not _may_be_dates(column):
        return None
    codes, distinct = column.cells.factorize()
    strays = [code for code, text in enumerate(distinct) if not (date_meanings(text) or is_missing(text))]
    return int(np.argmax(codes == strays[0])) if 0 < 2 * len(strays) < len(distinct) else None


def with_dates_again(table: Table) -> Table:
    """Once the stray rows are gone, such a column is dates."""
    columns = {
        name: Cells(column.to_arrow()) for name, column in table.columns.items() if _may_be_dates(column)
    }
    if not columns or table.origin is None:
        return table
    read = apply_rules(RawTable(columns, table.origin), Overrides()).columns
    dates = {name: column for name, column in read.items() if column.kind == "date" or column.doubt}
    return table.assign(dates)


def _may_be_dates(column: Column) -> bool:
    if not column.is_guessed or column.doubt or not len(column.cells):
        return False
    middle = column.cells[len(column.cells) // 2]
    return isinstance(middle, str) and bool(date_meanings(middle))
