"""From cells as they lie, with titles, header and blank rows among them, to named columns."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple, Self

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.errors import BlockError
from glass.sources.formats.header import HEAD_ROWS, Row, column_names, find_header, is_data
from glass.table import Origin
from glass.table.cells.missing import NO_TEXT
from glass.table.raw import Cells, RawTable


class Grid(NamedTuple):
    columns: list[Cells]
    source: str
    first_row: int = 1

    @classmethod
    def of(cls, rows: Iterable[Iterable[object]], source: str, first_row: int = 1) -> Self:
        return cls([Cells.of(values) for values in zip_longest(*rows)], source, first_row)

    def table(self, guess_header: bool, overflow_advice: str = "") -> RawTable:
        """With `overflow_advice`, a cell past the header's last is an error: its row may be shifted."""
        columns, numbers = self._filled_rows()
        if not len(numbers):
            return RawTable({}, Origin(self.source, numbers))
        tops = (cells.slice(0, HEAD_ROWS).as_texts().to_pylist() for cells in columns)
        head = list(map(Row, numbers[:HEAD_ROWS].tolist(), zip(*tops, strict=True)))
        at = find_header(head) if guess_header else 0
        header, start = head[at], at + 1
        if guess_header and is_data(header, head[start:]):
            header, start = Row(header.number, column_names([None] * len(columns))), at
        origin = Origin(self.source, numbers[start:])
        columns = [cells.slice(start) for cells in columns]

        if overflow_advice:
            _refuse_overflow(columns[header.reach :], header, origin, overflow_advice)
        if header.has_outer_spaces:
            columns = [_trimmed(cells) for cells in columns]
        named = zip(column_names(header.cells), header.cells, columns, strict=True)
        kept = {name: cells for name, title, cells in named if (title or "").strip() or _filled(cells).any()}
        return RawTable(kept, origin)

    def _filled_rows(self) -> tuple[list[Cells], NDArray[np.int32]]:
        is_filled = np.zeros(len(self.columns[0].texts) if self.columns else 0, bool)
        for cells in self.columns:
            is_filled |= _filled(cells)
            if is_filled.all():
                break
        rows = np.flatnonzero(is_filled).astype(np.int32)
        # Blank rows at either end are cut off without copying the others.
        if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
            return [cells.slice(int(rows[0]), len(rows)) for cells in self.columns], rows + self.first_row
        return [cells.filter(is_filled) for cells in self.columns], rows + self.first_row


def _filled(cells: Cells) -> NDArray[np.bool_]:
    is_blank = pc.or_kleene(pc.utf8_is_space(cells.texts), cells.texts.is_null())
    if cells.typed is not None:
        is_blank = pc.and_(is_blank, cells.typed.is_null())
    return ~np.asarray(is_blank, bool)


def _refuse_overflow(beyond: list[Cells], header: Row, origin: Origin, advice: str) -> None:
    if firsts := [int(row) for cells in beyond for row in np.flatnonzero(_filled(cells))[:1]]:
        problem = f"{origin.place(min(firsts))} has more cells than the header in row {header.number}"
        raise BlockError(f"{problem}; {advice}")


def _trimmed(cells: Cells) -> Cells:
    texts = pc.if_else(pc.utf8_is_space(cells.texts), NO_TEXT, pc.utf8_trim_whitespace(cells.texts))
    return cells._replace(texts=texts)
