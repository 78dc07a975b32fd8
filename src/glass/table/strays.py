"""Columns that would be dates but for some stray text, such as a statement's `Closing balance`."""

import numpy as np

from glass.table.cells import is_missing
from glass.table.cells.dates import date_meanings
from glass.table.column import Column
from glass.table.raw import Cells, RawTable
from glass.table.rules import Overrides, apply_rules
from glass.table.table import Table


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
