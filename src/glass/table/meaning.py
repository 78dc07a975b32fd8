"""What a column of text means, when most of its cells are numbers or dates."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from glass.errors import BlockError, quoted
from glass.table.cells import is_missing
from glass.table.cells.dates import date_meanings, language_of
from glass.table.cells.numbers import looks_like_number
from glass.table.column import Column
from glass.table.lazy import LazyColumn
from glass.table.lookup import line_of
from glass.table.origin import Origin
from glass.table.rules import retyped
from glass.table.rules.dates import spelling_hint
from glass.table.rules.draft import sample_of
from glass.table.table import INVALID_CELL_HINT, Table

_DIGIT = re.compile(r"\d")


def meant(table: Table, reference: str) -> Column:
    """A column about to be compared, sorted or drawn.

    Text that is mostly numbers or dates is converted, or is an error that shows an invalid cell. Other
    columns are unchanged.
    """
    column = table.column(reference)
    if column.kind != "text" or not column.is_guessed:
        return column
    if _may_be_dates(column):
        dates, invalid_rows = _dates_and_invalid_rows(table, table.name(reference))
        if len(invalid_rows) or dates.ambiguity:
            problem = (
                _about_invalid_cell(table, reference, int(invalid_rows[0]))
                if len(invalid_rows)
                else dates.ambiguity
            )
            raise BlockError(problem, line_of(reference))
        if dates.kind == "date":
            return dates
    return table.numbers(reference) if table.means_numbers(reference) else column


def dates_among(table: Table, reference: str) -> Column | None:
    """For text that is mostly dates: those dates, with the invalid cells missing."""
    if not table.column(reference).conventions.has_dates:
        return None
    dates, _ = _dates_and_invalid_rows(table, table.name(reference))
    if dates.ambiguity:
        raise BlockError(dates.ambiguity, line_of(reference))
    return dates if dates.kind == "date" else None


def kept_rows(table: Table, rows: NDArray[np.intp]) -> Table:
    """The rows that a filter keeps. A column that has lost its invalid cells is typed again."""
    kept = table.take(rows)
    if not len(kept):
        return kept

    def retyped_column(name: str) -> Column | None:
        if not kept.info[name].is_guessed or kept.info[name].ambiguity:
            return None
        column = kept[name]
        # Names and codes do not become numbers just because those that are left look like them.
        if _may_be_dates(column) or (_is_mostly(column, looks_like_number) and table.means_numbers(name)):
            return retyped(name, column, _origin(kept))
        return None

    def final_column(name: str) -> Column:
        return retyped_column(name) or kept[name]

    typed: dict[str, Column | LazyColumn] = {}
    for name in kept.info:
        if name in kept.unread:
            typed[name] = LazyColumn(partial(final_column, name), kept.unread[name].expect)
        elif column := retyped_column(name):
            typed[name] = column
    return kept.assign(typed) if typed else kept


def _dates_and_invalid_rows(table: Table, name: str) -> tuple[Column, NDArray[np.intp]]:
    typed = retyped(name, table[name], _origin(table), blanks_invalid=True)
    if not typed.conventions.has_dates:
        return typed, np.empty(0, np.intp)
    return retyped(name, typed, _origin(table)), np.flatnonzero(
        typed.cells.isna() & ~table[name].cells.isna()
    )


def _about_invalid_cell(table: Table, reference: str, row: int) -> str:
    text = table.column(reference).cells[row]
    problem = f"column {quoted(reference)} is used as dates, but has {quoted(text)} in {table.place(row)}"
    hint = f"mend the cell, {INVALID_CELL_HINT}"
    return f"{problem}; {spelling_hint(text) if language_of(text) else hint}"


def _may_be_dates(column: Column) -> bool:
    conventions = column.conventions
    return conventions.has_dates or _is_mostly(column, lambda text: date_meanings(text, conventions.locale))


def _is_mostly(column: Column, test: Callable[[str], object]) -> bool:
    """Whether most of a sample passes. A word in the middle row rules the column out at once."""
    middle = column.cells[len(column.cells) // 2] if len(column.cells) else None
    if isinstance(middle, str) and not _DIGIT.search(middle) and not is_missing(middle):
        return False
    sample = sample_of(column.stored_texts())
    return 2 * sum(bool(test(text)) for text in sample) > len(sample)


def _origin(table: Table) -> Origin:
    return table.origin or Origin.numbered("the rows so far", len(table))
