"""The filled rows of a file or a sheet, before any is known to be a header, a notice or a row of data."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from glass.table.cell_kind import CellKind, is_value, kind_of, usual_kind
from glass.table.raw import SourceColumn
from glass.table.total_labels import is_total_label

_YEAR = re.compile(r"\s*(19|20)\d\d\s*")


class Row:
    def __init__(
        self, number: int, cells: Sequence[str | None], is_set_apart: bool = False, length: int | None = None
    ) -> None:
        self.number = number
        self.cells = cells
        self.is_set_apart = is_set_apart
        """Whether a blank row stands above it."""
        self.length = length or len(cells)
        """How many cells were written, empty ones included."""
        self.places = [place for place, cell in enumerate(cells) if cell and not cell.isspace()]
        """Where its filled cells are."""
        self.reach = self.places[-1] + 1 if self.places else 0
        """How many cells there are up to the last filled one."""
        # A header may lack the name of an index column, and a title may stand in any column.
        self.width = self.reach if self.reach - len(self.places) <= 1 else len(self.places)

    @cached_property
    def texts(self) -> list[str]:
        """The filled cells."""
        return [self.cells[place] or "" for place in self.places]

    def kind(self, place: int) -> CellKind:
        return kind_of(self.cells[place])

    @property
    def is_prose(self) -> bool:
        """Whether a space follows each separator."""
        return len(self.texts) > 1 and all(text.startswith(" ") for text in self.texts[1:])

    @property
    def is_remark(self) -> bool:
        return self.texts[0].startswith(("# ", "//")) or self.texts[0].rstrip().endswith(":")

    @property
    def has_outer_spaces(self) -> bool:
        return any(text != text.strip() for text in self.texts)

    @property
    def has_values(self) -> bool:
        """Whether any cell is a date, a time or a number, other than a year."""
        return any(is_value(kind_of(text)) and not is_year(text) for text in self.texts)

    def names_values(self, below: Sequence[Row]) -> bool:
        """Whether some word of the row stands over nothing but numbers, or nothing but dates."""
        below = without_lone_cells(below)
        columns = (
            {row.kind(place) for row in below} - {"missing"}
            for place in self.places
            if self.kind(place) == "text"
        )
        return any(len(kinds) == 1 and kinds != {"text"} for kinds in columns)


def is_year(text: str | None) -> bool:
    return bool(_YEAR.fullmatch(text or ""))


def until_blank(rows: Sequence[Row]) -> Sequence[Row]:
    return rows[: next((at for at, row in enumerate(rows) if at and row.is_set_apart), len(rows))]


def without_lone_cells(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows with several cells, if there are any. A title or a notice says nothing about the columns."""
    return [row for row in rows if len(row.texts) > 1] or rows


def column_kinds(rows: Sequence[Row]) -> list[CellKind]:
    rows = without_lone_cells(rows)
    rows = [row for row in rows if not is_total_label(row.texts[0])] or rows
    return [usual_kind(cells) for cells in zip(*(row.cells for row in rows), strict=True)]


class GridRows(NamedTuple):
    columns: list[SourceColumn]
    numbers: NDArray[np.integer[Any]]
    is_set_apart: NDArray[np.bool_]
    lengths: NDArray[np.integer[Any]]

    @property
    def size(self) -> int:
        return len(self.numbers)

    def between(self, start: int, stop: int | None = None) -> Self:
        """The rows from `start` up to `stop`. No cell is copied."""
        length = len(self.numbers[start:stop])
        if length == self.size:
            return self
        columns = [cells.slice(start, length) for cells in self.columns]
        return type(self)(
            columns, self.numbers[start:stop], self.is_set_apart[start:stop], self.lengths[start:stop]
        )

    def filter(self, is_kept: NDArray[np.bool_]) -> Self:
        if is_kept.all():
            return self
        kept = np.flatnonzero(is_kept)
        if len(kept) and kept[-1] - kept[0] + 1 == len(kept):
            return self.between(int(kept[0]), int(kept[-1]) + 1)
        columns = [cells.filter(is_kept) for cells in self.columns]
        return type(self)(columns, self.numbers[kept], self.is_set_apart[kept], self.lengths[kept])

    def listed(self) -> list[Row]:
        cells = zip(*[each.read().as_texts().to_pylist() for each in self.columns], strict=True)
        is_set_apart, lengths = self.is_set_apart.tolist(), self.lengths.tolist()
        return list(map(Row, self.numbers.tolist(), cells, is_set_apart, lengths, strict=True))
