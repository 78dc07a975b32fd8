"""A table with totals anywhere has one near an end of its file, so a long one without any is not searched."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from glass.table.cells.conventions import Conventions
from glass.table.column import Column
from glass.table.raw import Positions, RawColumn, RawTable, UnreadColumn
from glass.table.rules.typer import Typer
from glass.table.table import Table

_END_ROWS = 200


def files_of(raw: RawTable) -> list[range]:
    """The positions of each stacked file's rows."""
    starts = np.searchsorted(raw.origin.rows, raw.origin.starts).tolist() if raw.origin.starts else [0]
    return [range(start, end) for start, end in pairwise([*starts, len(raw.origin.rows)]) if start < end]


def _ends(rows: range) -> list[range]:
    """A short file is quicker to take whole."""
    return [rows] if len(rows) <= 3 * _END_ROWS else [rows[:_END_ROWS], rows[-_END_ROWS:]]


class FileEnds:
    """The first and last rows of each of a table's files."""

    def __init__(self, raw: RawTable) -> None:
        self._raw = raw
        self._runs = [run for rows in files_of(raw) for run in _ends(rows)]
        # Each visit to an unread column costs a pass over part of the file.
        self._of_unread = {
            name: cells.take(self.rows).read()
            for name, cells in raw.columns.items()
            if isinstance(cells, UnreadColumn)
        }

    @cached_property
    def rows(self) -> Positions:
        return np.array([row for run in self._runs for row in run], np.intp)

    def cells(self, name: str) -> list[RawColumn]:
        if name in self._of_unread:
            return [self._of_unread[name]]
        return [self._raw.columns[name].slice(run.start, len(run)).read() for run in self._runs]

    def columns(self, table: Table, conventions: Conventions) -> dict[str, Column]:
        """The typed columns in these rows. An unread column is typed by these rows alone."""
        raw = self._raw
        cells = {name: self._of_unread.get(name) or raw.columns[name].take(self.rows) for name in table.info}
        origin = raw.origin._replace(rows=raw.origin.rows[self.rows])
        typer = Typer(raw._replace(columns=cells, origin=origin), conventions, {})
        return {
            name: typer.column(name) if name in table.unread else table[name].take(self.rows)
            for name in table.info
        }
