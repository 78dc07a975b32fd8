"""What a column of text means, when most of its cells are numbers or dates."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from glass.errors import BlockError
from glass.table.cells import is_missing
from glass.table.cells.dates import date_meanings
from glass.table.cells.numbers import looks_like_number
from glass.table.column import Column
from glass.table.origin import Origin
from glass.table.rules import retyped
from glass.table.rules.draft import sample_of
from glass.table.table import Table

_DIGIT = re.compile(r"\d")


def meant(table: Table, reference: str) -> Column:
    """A column about to be compared, sorted or drawn.

    What is mostly numbers or dates is given as such, or is an error that shows a stray cell. Real text is
    given as it is.
    """
    column = table.column(reference)
    if column.kind != "text" or not column.is_guessed:
        return column
    if _may_be_dates(column):
        typed = retyped(table.name(reference), column, _origin(table), refuses_strays=True)
        if typed.doubt:
            raise BlockError(typed.doubt, getattr(reference, "line", None))
        if typed.kind == "date":
            return typed
    return table.numbers(reference) if table.means_numbers(reference) else column


def kept_rows(table: Table, rows: NDArray[np.intp]) -> Table:
    """The rows that a filter keeps. A column rid of its stray cells is typed as a clean file's is."""
    kept = table.take(rows)
    typed = {}
    for name, info in kept.info.items():
        if not info.is_guessed or info.doubt or not len(kept):
            continue
        column = kept[name]
        # Names and codes do not become numbers just because those that are left look like them.
        if _may_be_dates(column) or (_is_mostly(column, looks_like_number) and table.means_numbers(name)):
            typed[name] = retyped(name, column, _origin(kept))
    return kept.assign(typed) if typed else kept


def _may_be_dates(column: Column) -> bool:
    conventions = column.conventions
    return conventions.has_dates or _is_mostly(column, lambda text: date_meanings(text, conventions.locale))


def _is_mostly(column: Column, test: Callable[[str], object]) -> bool:
    """Judged by a sample, or by the middle cell alone if that is a word."""
    middle = column.cells[len(column.cells) // 2] if len(column.cells) else None
    if isinstance(middle, str) and not _DIGIT.search(middle) and not is_missing(middle):
        return False
    sample = sample_of(column.to_arrow())
    return 2 * sum(bool(test(text)) for text in sample) > len(sample)


def _origin(table: Table) -> Origin:
    return table.origin or Origin("the rows so far", np.arange(1, len(table) + 1))
