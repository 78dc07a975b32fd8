"""A DataFrame, with what glass knows of its columns and rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from glass.errors import BlockError, quoted
from glass.table.cells.affixes import MIXED
from glass.table.cells.numbers import may_be_number, read_number, read_numbers
from glass.table.column import ARRAY_FIELDS, Column, ColumnInfo, ColumnKind, kind_of_cells
from glass.table.dictionaries import expanded, is_worth_encoding
from glass.table.hints import as_numbers
from glass.table.lazy import InfoEntries, LazyColumn, LazyInfo, as_info, entries_of, lazy_in
from glass.table.look_alikes import with_one_spelling
from glass.table.lookup import line_of, match_name
from glass.table.names import as_keys
from glass.table.origin import Origin

INVALID_CELL_HINT = "filter its row out, or make the column text with `types` under `data`"


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed in place: one table may serve many blocks, on many threads.

    The methods that take a `reference` match it as a block's column names are matched. When it is a block's
    `Text`, their errors carry its line.
    """

    _arrays: dict[str, ExtensionArray]
    """The frame's columns, by label."""
    _length: int
    info: Mapping[str, ColumnInfo]
    """What is known of each column, by its name, in the columns' order."""
    origin: Origin | None = None
    is_total: NDArray[np.bool_] | None = None
    """Which rows add up others. None if no row does."""
    is_sorted: bool = False
    """Whether a step chose the order of the rows."""
    unread: Mapping[str, LazyColumn] = field(default_factory=dict)
    """The columns of a large source that are not in the frame. Each is read when it is first asked for."""
    is_filtered: bool = False
    """Whether a filter has dropped rows that its totals may add up."""

    _columns: dict[str, Column] = field(default_factory=dict, init=False)

    @classmethod
    def of(
        cls,
        columns: Mapping[str, Column | LazyColumn],
        origin: Origin | None = None,
        is_total: NDArray[np.bool_] | None = None,
    ) -> Table:
        arrays, unread = _arrays_of(columns), lazy_in(columns)
        # Lazy columns do not tell their length.
        length = len(origin.rows) if unread and origin else len(next(iter(arrays.values()), ()))
        return cls(arrays, length, as_info(entries_of(columns)), origin, is_total, unread=unread)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Put together when a step first needs it whole, which in a small table costs more than the step.

        Facts about single cells, such as their spelling, are extra columns, so steps move them with the rows.
        Numbers and dates that repeat may be Categoricals. They are expanded when their column is asked for.
        """
        return pd.DataFrame(self._arrays, range(self._length), copy=False)

    def __len__(self) -> int:
        return self._length if self.info else 0

    def __getitem__(self, name: str) -> Column:
        """The column with exactly this name. Unlike `column`, it does not refuse an ambiguous one."""
        if name not in self._columns:
            arrays: dict[str, Any] = (
                self.unread[name].get().arrays
                if name in self.unread
                else {part: self._arrays[label] for part, label in self._labels(name).items()}
            )
            if kind_of_cells(arrays["cells"]) != "text":
                arrays["cells"] = expanded(arrays["cells"])
            self._columns[name] = Column(**arrays, **vars(self.info[name]))
        return self._columns[name]

    @property
    def columns(self) -> dict[str, Column]:
        for column in self.unread.values():
            column.expect()
        return {name: self[name] for name in self.info}

    def weight(self) -> int:
        """About how many bytes it takes."""
        return sum(array.nbytes for array in self._arrays.values())

    def view(self) -> Table:
        """The same rows for one block, so that the columns it expands are freed when it is done."""
        return replace(self) if is_worth_encoding(len(self), 0) else self

    def kind(self, name: str) -> ColumnKind:
        """A column's kind, found without expanding it."""
        return self.unread[name].get().kind if name in self.unread else kind_of_cells(self._arrays[name])

    def name(self, reference: str) -> str:
        """The real name of a column: exact, or else the one that differs only in case, spaces or `_`."""
        return match_name(reference, self.info, self.origin)

    def column(self, reference: str) -> Column:
        """A column whose cells are about to be used."""
        column = self[self.name(reference)]
        if column.ambiguity:
            raise BlockError(column.ambiguity, line_of(reference))
        return column

    def names(self, reference: str) -> Column:
        """A column used as keys, categories or series, among which `3.1` and `3.10` are two."""
        return as_keys(reference, self.column(reference))

    def group_keys(self, reference: str) -> Column:
        """Like `names`, but `East` and `East ` are one, since a chart would give both one label."""
        return with_one_spelling(self.names(reference))

    def numbers(self, reference: str) -> Column:
        """A column used as numbers. Text that is no number is an error that shows the cell and its row."""
        column = self.column(reference)
        if column.kind == "number":
            return column.counted_once()
        if column.kind == "date":
            raise BlockError(f"column {quoted(reference)} holds dates, not numbers", line_of(reference))
        if column.kind == "boolean":
            return Column.of(column.cells.to_numpy("float64", na_value=np.nan), "number")
        numbers = read_numbers(column.stored_texts(), column.decimal)
        if not len(numbers.invalid_rows):
            read = Column.of(numbers.values, "number", numbers.unit)
            return read.with_spelling(column.to_arrow()) if numbers.unit == MIXED else read
        row = int(numbers.invalid_rows[0])
        text = column.values[row]
        cell = f"{quoted(text)} in {self.place(row)}"
        if ", " in text and all(may_be_number(item.strip('"')) for item in text.split(", ")):
            remedy = f"that is a list, so put `- explode: {self.name(reference)}` before this"
        elif may_be_number(text) and not may_be_number(text, column.decimal):
            remedy = "mend the cell, or give the decimal mark with `decimal` under `data`"
        elif numbers.stays_text and read_number(text, column.decimal) is not None:
            like = quoted(column.values[int(np.argmax(np.isfinite(numbers.values)))])
            remedy = f"write it like {like}, {INVALID_CELL_HINT}"
        elif self.means_numbers(reference):
            remedy = f"mend the cell, {INVALID_CELL_HINT}"
        else:
            remedy = as_numbers(self.name(reference), text)
        problem = f"column {quoted(reference)} is used as numbers, but has {cell}"
        raise BlockError(f"{problem}; {remedy}", line_of(reference))

    def means_numbers(self, reference: str) -> bool:
        """Whether a column is numbers, or would be without a few invalid cells."""
        column = self.column(reference)
        if column.kind != "text" or not column.is_guessed or column.conventions.has_dates:
            return column.kind == "number"
        return column.is_mostly_numbers

    def place(self, row: int) -> str:
        """Where the row at this position came from: `row 3 of data.csv`."""
        return self.origin.place(row) if self.origin else f"row {row + 1}"

    def take(self, rows: NDArray[np.intp]) -> Table:
        if not len(rows) or not (rows[1:] > rows[:-1]).all():
            return self.with_rows(self.frame.take(rows), rows)
        # A run of rows need not be copied.
        if rows[-1] - rows[0] + 1 == len(rows):
            run = slice(rows[0], rows[-1] + 1)
            return self._with_rows({label: array[run] for label, array in self._arrays.items()}, rows)
        is_kept = np.zeros(self._length, bool)
        is_kept[rows] = True
        # Arrow's text is picked several times faster by a mask, and NumPy's numbers by their positions.
        arrays = {
            label: array[is_kept] if isinstance(array, pd.arrays.ArrowExtensionArray) else array.take(rows)
            for label, array in self._arrays.items()
        }
        return self._with_rows(arrays, rows)

    def with_rows(self, frame: pd.DataFrame, rows: NDArray[np.intp]) -> Table:
        """This table with a frame that pandas made from its own. `rows` has each row's old position."""
        return self._with_rows({str(label): series.array for label, series in frame.items()}, rows)

    def _with_rows(self, arrays: dict[str, ExtensionArray], rows: NDArray[np.intp]) -> Table:
        origin = self.origin and self.origin._replace(rows=self.origin.rows.take(rows))
        is_total = None if self.is_total is None else self.is_total.take(rows)
        is_total = is_total if is_total is not None and is_total.any() else None
        unread = {name: column.take(rows) for name, column in self.unread.items()}
        return Table(arrays, len(rows), self.info, origin, is_total, self.is_sorted, unread, self.is_filtered)

    def without_totals(self) -> Table:
        """The rows without the totals, unless only totals are left."""
        if self.is_total is None or self.is_total.all():
            return self
        return self.take(np.flatnonzero(~self.is_total))

    def total_mask(self) -> NDArray[np.bool_]:
        return np.zeros(len(self), bool) if self.is_total is None else self.is_total

    def counted_mask(self) -> NDArray[np.bool_]:
        """The rows that `without_totals` keeps."""
        is_total = self.total_mask()
        return is_total if is_total.all() else ~is_total

    def assign(self, columns: Mapping[str, Column | LazyColumn]) -> Table:
        """With these columns after the others, or in the place of those with their names."""
        replaced = {label for name in columns for label in self._labels(name).values()}
        kept = {label: array for label, array in self._arrays.items() if label not in replaced}
        unread = {name: column for name, column in self.unread.items() if name not in columns}
        entries = self._entries() | entries_of(columns)
        return self._with_columns(kept | _arrays_of(columns), entries, unread | lazy_in(columns))

    def with_info(self, info: Mapping[str, ColumnInfo]) -> Table:
        """With other `info` for some of the columns, which are then in the frame."""
        read = {name: self.unread[name].get() for name in info if name in self.unread}
        table = self.assign(read) if read else self
        return replace(table, info=as_info({**table._entries(), **info}))

    def select(self, names: Iterable[str]) -> Table:
        entries = self._entries()
        kept = {name: entries[name] for name in names}
        arrays = {label: self._arrays[label] for name in kept for label in self._labels(name).values()}
        return self._with_columns(
            arrays, kept, {name: self.unread[name] for name in kept if name in self.unread}
        )

    def rename(self, new_names: Mapping[str, str]) -> Table:
        labels = {
            label: _label(str(new), part)
            for old, new in new_names.items()
            for part, label in self._labels(old).items()
        }
        entries = {str(new_names.get(name, name)): known for name, known in self._entries().items()}
        unread = {str(new_names.get(name, name)): column for name, column in self.unread.items()}
        arrays = {labels.get(label, label): array for label, array in self._arrays.items()}
        return self._with_columns(arrays, entries, unread)

    def _with_columns(
        self, arrays: dict[str, ExtensionArray], entries: InfoEntries, unread: dict[str, LazyColumn]
    ) -> Table:
        return replace(self, _arrays=arrays, info=as_info(entries), unread=unread)

    def _entries(self) -> InfoEntries:
        return self.info.entries if isinstance(self.info, LazyInfo) else dict(self.info)

    def _labels(self, name: str) -> dict[str, str]:
        """The frame's labels for a column's arrays, by field."""
        return {part: label for part in ARRAY_FIELDS if (label := _label(name, part)) in self._arrays}


def _label(name: str, part: str) -> str:
    # A private-use character keeps these apart from users' names.
    return str(name) if part == "cells" else f"{name}\U0010fffb{part}"


def _arrays_of(columns: Mapping[str, Column | LazyColumn]) -> dict[str, ExtensionArray]:
    return {
        _label(name, part): array
        for name, column in columns.items()
        if isinstance(column, Column)
        for part, array in column.arrays.items()
    }
