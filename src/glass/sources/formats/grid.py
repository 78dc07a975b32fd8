"""From cells as they lie, with titles, header, notices and blank rows among them, to named columns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.sources.formats.body import split_body
from glass.sources.formats.header import (
    HEAD_ROWS,
    column_names,
    find_header,
    is_data,
    read_header,
)
from glass.sources.formats.merged import header_span, without_copies_across
from glass.sources.formats.rows import GridRows, Row
from glass.sources.options import SourceOptions
from glass.table import Origin
from glass.table.cells.missing import NO_TEXT
from glass.table.dictionaries import dictionary_and_codes, is_encoded, with_dictionary
from glass.table.raw import RawColumn, RawTable, SourceColumn
from glass.table.total_labels import is_sure_total_label

_MOST_LISTED = 6


class _FoundTable(NamedTuple):
    header: Row
    rows: GridRows
    passed_over: list[Row]
    rest: GridRows

    @property
    def start(self) -> int:
        return self.header.number


class Grid(NamedTuple):
    columns: Sequence[SourceColumn]
    source: str
    numbers: NDArray[np.integer[Any]]
    """Each row's number, as its editor shows it."""
    lengths: NDArray[np.integer[Any]] | None = None
    """How many cells each row was written with, if they differ."""
    separator: str = ","

    @classmethod
    def of(cls, rows: Iterable[Iterable[object]], source: str) -> Self:
        columns = [RawColumn.of(values) for values in zip_longest(*rows)]
        return cls(columns, source, np.arange(1, 1 + (len(columns[0].texts) if columns else 0)))

    def plain_table(self, overflow_hint: str = "") -> RawTable:
        """For a format that itself says that the first row is the header and all others are rows."""
        rows = self._filled_rows()
        if not rows.size:
            return RawTable({}, Origin(self.source, rows.numbers))
        [header] = rows.between(0, 1).listed()
        header.length = header.reach
        return self._named(header, rows.between(1), overflow_hint)

    def table(self, options: SourceOptions, overflow_hint: str = "") -> RawTable:
        """Finds the table. With `overflow_hint`, a cell past the header's last is an error."""
        rows, wanted = self._filled_rows(), _table_number(options)
        if not rows.size:
            return RawTable({}, Origin(self.source, rows.numbers))
        found = _first_table(rows, options)
        if found.rest.size or options.table is not None:
            tables = list(islice(_tables(rows, options), max(wanted, _MOST_LISTED)))
            found = self._chosen(tables, options.table, wanted)

        passed_over = [(self.place(row.number), self._text(row)) for row in found.passed_over]
        if wanted > 1:
            passed_over.insert(0, (self.place(rows.numbers[0], found.start - 1), "(earlier tables)"))
        if found.rest.size:
            passed_over.append((self.place(*found.rest.numbers[[0, -1]]), "(later tables)"))
        raw = self._named(found.header, found.rows, overflow_hint)
        return raw._replace(origin=raw.origin._replace(passed_over=tuple(passed_over)))

    def _chosen(self, tables: list[_FoundTable], choice: Text | None, wanted: int) -> _FoundTable:
        if choice is None:
            others = ", ".join(f"table {n} in row {each.start}" for n, each in enumerate(tables[2:], 3))
            problem = f"{self.source} has a second table, which starts in row {tables[1].start}"
            hint = "pick one with `table: 1` or `table: 2` under `data`"
            raise BlockError(f"{problem}{f' ({others})' if others else ''}; {hint}")
        if wanted > len(tables):
            count = "one table" if len(tables) == 1 else f"{len(tables)} tables"
            raise BlockError(f"{self.source} has only {count}; mend `table`, or leave it out", choice.line)
        return tables[wanted - 1]

    def place(self, first: int, last: int | None = None) -> str:
        rows = f"row {first}" if last in (None, first) else f"rows {first} to {last}"
        return f"{rows} of {self.source}"

    def _text(self, row: Row) -> str:
        return self.separator.join(cell or "" for cell in row.cells[row.places[0] : row.reach])

    def _filled_rows(self) -> GridRows:
        has_cells = self.columns[0].read().is_filled() if self.columns else np.zeros(len(self.numbers), bool)
        # The other columns are asked only about the rows that are blank so far.
        for cells in self.columns[1:]:
            if not len(rows := np.flatnonzero(~has_cells)):
                break
            has_cells[rows] = cells.take(rows).read().is_filled()
        is_set_apart = np.concatenate([[False], ~has_cells])[:-1]
        lengths = np.broadcast_to(len(self.columns), len(has_cells)) if self.lengths is None else self.lengths
        return GridRows(list(self.columns), self.numbers, is_set_apart, lengths).filter(has_cells)

    def _named(self, header: Row, rows: GridRows, overflow_hint: str) -> RawTable:
        origin = Origin(self.source, rows.numbers, is_grid=True)
        columns = without_copies_across(rows.columns)
        if overflow_hint:
            _refuse_overflow(rows, header, origin, overflow_hint)
        if _is_padded(header, rows):
            columns = [cells and _trimmed(cells.read()) for cells in columns]
        kept = {
            name: cells
            for name, title, cells in zip(column_names(header.cells), header.cells, columns, strict=True)
            if cells and ((title or "").strip() or cells.read().is_filled().any())
        }
        return RawTable(kept, origin)


def _table_number(options: SourceOptions) -> int:
    written = options.table
    if written is None:
        return 1
    if not (written.isdecimal() and len(written) < 5 and int(written)):
        raise BlockError(f"here `table` takes a number from 1, not {quoted(written)}", written.line)
    return int(written)


def _tables(rows: GridRows, options: SourceOptions) -> Iterator[_FoundTable]:
    found = _first_table(rows, options, keeps_summary=True)
    yield found
    while found.rest.size:
        # A later table is known by its header.
        found = _first_table(found.rest, options._replace(skip_rows=0, header=True))
        yield found


def _first_table(rows: GridRows, options: SourceOptions, keeps_summary: bool = False) -> _FoundTable:
    head, may_have_titles, has_header = (
        rows.between(0, HEAD_ROWS).listed(),
        options.skip_rows is None,
        options.header,
    )
    start = find_header(head, keeps_summary) if may_have_titles else 0
    span = header_span(rows, head, start)
    if has_header is None:
        has_header = not may_have_titles or len(span) > 1 or not is_data(head[start], head[start + 1 :])
    if has_header:
        header, passed_over, start = read_header(head, span)
    else:
        header, passed_over = Row(head[start].number, [None] * len(rows.columns)), head[:start]
        header.reach = max(row.reach for row in head[start : start + 2])
        header.length = max(row.length for row in head[start:] if row.length <= head[start].length + 1)
    body = split_body(header, rows.between(start))
    return _FoundTable(header, body.rows, passed_over + body.passed_over, body.rest)


def _refuse_overflow(rows: GridRows, header: Row, origin: Origin, hint: str) -> None:
    """A last column may have a blank name, but no row may be written with more cells than the header."""
    firsts = []
    for place, column in enumerate(rows.columns[header.reach :], header.reach):
        cells = column.read()
        is_beyond = cells.is_filled() & ((rows.lengths > header.length) | (place >= header.length))
        # Google Analytics writes `Grand total` after its row's last cell.
        texts = ((row, cells.texts[row].as_py() or "") for row in np.flatnonzero(is_beyond)[:2].tolist())
        firsts += [row for row, text in texts if not is_sure_total_label(text)]
    if firsts:
        first = "header" if header.texts else "first row, which is"
        problem = f"{origin.place(min(firsts))} has more cells than the {first} in row {header.number}"
        raise BlockError(f"{problem}; {hint}")


def _is_padded(header: Row, rows: GridRows) -> bool:
    """Whether the spaces around cells are the file's layout, and no part of its text."""
    return header.has_outer_spaces or any(
        (row.is_prose and not header.texts)
        or 2 * sum(text.endswith("\t") for text in row.texts) > len(row.texts)
        for row in rows.between(0, 1).listed()
    )


def _trimmed(cells: RawColumn) -> RawColumn:
    if is_encoded(cells.texts):
        dictionary, _ = dictionary_and_codes(cells.texts)
        return cells._replace(texts=with_dictionary(cells.texts, _trimmed(RawColumn(dictionary)).texts))
    texts = pc.if_else(pc.utf8_is_space(cells.texts), NO_TEXT, pc.utf8_trim_whitespace(cells.texts))
    return cells._replace(texts=texts)
