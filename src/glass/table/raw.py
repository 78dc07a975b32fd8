"""Rows as a source gives them, before the typing rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import NoneType
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.block.steps import Period
from glass.errors import quoted
from glass.table.arrays import TEXT, first_bytes
from glass.table.column import Column
from glass.table.dictionaries import concatenated, for_each_cell, is_encoded, one_array
from glass.table.lookup import loose
from glass.table.origin import Origin
from glass.table.python_values import exact_floats, text_cells, written_out

Positions = NDArray[np.intp]

_NUMBERS = (int, float)


class RawColumn(NamedTuple):
    """One column. A filled cell is in either `texts` or `typed`, and null in the other."""

    texts: pa.ChunkedArray
    """Strings, or a dictionary of them if no cell is typed."""
    typed: pa.ChunkedArray | None = None
    """Cells whose type the source knows. As text, the number 1.234 could be misread as 1,234."""
    offsets: pa.ChunkedArray | None = None
    """For typed times that have a zone: the minutes east of UTC. `typed` holds the time in that zone."""
    merged: pa.ChunkedArray | None = None
    """An id that the cells of one merged range of a workbook share. Null elsewhere."""
    units: pa.ChunkedArray | None = None
    """`%` or the currency that a workbook shows each typed number with. Null elsewhere."""

    @classmethod
    def empty(cls, length: int, typed: pa.ChunkedArray | None = None) -> RawColumn:
        return cls(pa.chunked_array([pa.nulls(length, TEXT)]), typed)

    @classmethod
    def of(cls, values: Sequence[Any], convert: Callable[[Any], Any] | None = None) -> RawColumn:
        """From the values of JSON, YAML or a workbook. `convert` deals with the source's own types."""
        types = set(map(type, values))
        if types <= {str, NoneType}:
            return cls(text_cells(values))
        are_numbers = types <= {*_NUMBERS, NoneType}
        if convert and not are_numbers:
            values = list(map(convert, values))
        if types.isdisjoint(_NUMBERS):
            return cls(text_cells(written_out(values)))
        numbers = exact_floats(
            values if are_numbers else [each if type(each) in _NUMBERS else None for each in values]
        )
        typed = pa.chunked_array([pa.array(numbers, from_pandas=True)])
        if not typed.null_count:
            return cls.empty(len(typed), typed)
        is_other = np.isnan(numbers)
        others = text_cells(written_out([values[row] for row in np.flatnonzero(is_other).tolist()]))
        return cls(others.take(pa.array(np.cumsum(is_other) - 1, mask=~is_other)), typed)

    def slice(self, start: int, length: int) -> RawColumn:
        return RawColumn._make([None if array is None else array.slice(start, length) for array in self])

    def filter(self, is_kept: NDArray[np.bool_]) -> RawColumn:
        return RawColumn._make([None if array is None else array.filter(is_kept) for array in self])

    def take(self, rows: Positions) -> RawColumn:
        if len(rows) and (np.diff(rows) == 1).all():
            return self.slice(int(rows[0]), len(rows))
        return RawColumn._make([None if array is None else array.take(rows) for array in self])

    def read(self) -> RawColumn:
        """Itself, so that callers need not tell it from an `UnreadColumn`."""
        return self

    def as_texts(self) -> pa.ChunkedArray:
        if self.typed is None:
            return self.texts
        column = self.typed_column()
        written = column.as_text() if self.offsets is None else column.as_text_with_offsets()
        return pc.coalesce(self.texts, written.to_arrow())

    def is_filled(self) -> NDArray[np.bool_]:
        """Which cells hold more than spaces."""
        has_text: NDArray[np.bool_] = for_each_cell(_has_text, self.strings)
        if self.typed is not None and self.strings is not self.typed:
            has_text |= np.asarray(self.typed.is_valid(), bool)
        return has_text

    @property
    def strings(self) -> pa.ChunkedArray:
        """The cells that are text, whether the source says so or leaves their type open."""
        is_typed_text = self.typed is not None and self.typed.type == TEXT
        return self.typed if is_typed_text and self.texts.null_count == len(self.texts) else self.texts

    def typed_column(self) -> Column:
        column = Column.from_arrow(self.typed)
        return column if self.offsets is None else column.with_offsets(self.offsets.to_numpy())


def _has_text(texts: pa.ChunkedArray) -> NDArray[np.bool_]:
    first = first_bytes(texts)
    has_text = (first > ord(" ")) & (first < 128)
    # Any other cell that is not null may be all spaces.
    if np.count_nonzero(has_text) + texts.null_count < len(first):
        return ~np.asarray(pc.utf8_is_space(texts).fill_null(True), bool)
    return has_text


class UnreadColumn(NamedTuple):
    """A column of a large source whose cells are not in memory yet. Picking rows of it reads nothing."""

    size: int
    read_rows: Callable[[Positions], RawColumn]
    expect: Callable[[], None]
    """Says that it will be needed, so that the source can read it along with another column."""
    weight: int
    """About how many bytes the source holds for it."""
    merged: None = None

    def slice(self, start: int, length: int) -> UnreadColumn:
        size = max(min(length, self.size - start), 0)
        return self._replace(size=size, read_rows=lambda rows: self.read_rows(rows + start))

    def filter(self, is_kept: NDArray[np.bool_]) -> UnreadColumn:
        size = int(np.count_nonzero(is_kept))
        return self._replace(size=size, read_rows=lambda rows: self.read_rows(np.flatnonzero(is_kept)[rows]))

    def take(self, taken: Positions) -> UnreadColumn:
        return self._replace(size=len(taken), read_rows=lambda rows: self.read_rows(taken[rows]))

    def read(self) -> RawColumn:
        return self.read_rows(np.arange(self.size))


SourceColumn = RawColumn | UnreadColumn


class RawTable(NamedTuple):
    columns: Mapping[str, SourceColumn]
    origin: Origin
    decimal: str = "."
    """The decimal mark to assume when no cell shows it. Empty if the kind of file allows either."""
    periods: tuple[tuple[str, Period], ...] = ()
    """The columns whose dates stand for periods."""
    warnings: tuple[str, ...] = ()
    has_hidden_rows: bool = False
    """Whether rows were left out that a total may still count."""
    may_have_blank_totals: bool = True
    """False where a blank label is known to be a group of its own."""
    levels: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The columns that are ordered categories, each with those in their order."""

    @property
    def has_unread(self) -> bool:
        return any(isinstance(cells, UnreadColumn) for cells in self.columns.values())

    def expect(self, names: Iterable[str]) -> None:
        """Says that these columns will be needed, so that one pass over the source reads them all."""
        for name in names:
            if isinstance(cells := self.columns[name], UnreadColumn):
                cells.expect()

    def without(self, positions: Sequence[int]) -> RawTable:
        kept = np.delete(np.arange(len(self.origin.rows)), positions)
        columns = {name: cells.take(kept) for name, cells in self.columns.items()}
        return self._replace(columns=columns, origin=self.origin._replace(rows=self.origin.rows[kept]))

    def read_columns(self) -> dict[str, RawColumn]:
        self.expect(self.columns)
        return {name: cells.read() for name, cells in self.columns.items()}


def stack(parts: Sequence[RawTable]) -> RawTable:
    """One table below the other, with columns matched by name as a block's names are matched."""
    if len(parts) == 1:
        return parts[0]
    pieces: dict[str, dict[int, SourceColumn]] = {}
    spellings: dict[str, str] = {}
    for index, part in enumerate(parts):
        for name, cells in part.columns.items():
            known = name if name in pieces else spellings.setdefault(loose(name), name)
            # Two columns of one table stay apart, however alike their names.
            if known != name and (known in part.columns or index in pieces[known]):
                known = name
            pieces.setdefault(known, {})[index] = cells
    lengths = [len(part.origin.rows) for part in parts]
    columns = {
        name: _stacked(
            [found.get(at) or RawColumn.empty(length) for at, length in enumerate(lengths)], lengths
        )
        for name, found in pieces.items()
    }
    starts = np.cumsum([0, *(int(part.origin.rows.max(initial=0)) + 1 for part in parts[:-1])]).tolist()
    rows = np.concatenate([part.origin.rows + start for part, start in zip(parts, starts, strict=True)])
    sources = tuple(part.origin.source for part in parts)
    passed_over = tuple(line for part in parts for line in part.origin.passed_over)
    unit, is_grid = parts[0].origin.unit, parts[0].origin.is_grid
    return RawTable(
        columns,
        Origin(f"{sources[0]} and others", rows, sources, tuple(starts), unit, passed_over, is_grid=is_grid),
        "." if all(part.decimal for part in parts) else "",
        tuple(each for each in parts[0].periods if all(each in part.periods for part in parts)),
        (*(warning for part in parts for warning in part.warnings), *_renamed(pieces, parts)),
        any(part.has_hidden_rows for part in parts),
    )


def _renamed(pieces: dict[str, dict[int, SourceColumn]], parts: Sequence[RawTable]) -> Iterator[str]:
    """Warns of the first file that lacks a column of the first one, and has another in its place."""
    for index, part in enumerate(parts):
        lost = [name for name, found in pieces.items() if 0 in found and index not in found]
        new = [name for name, found in pieces.items() if index in found and 0 not in found]
        if part.origin.is_grid and lost and new:
            problem = f"{part.origin.source} has {quoted(new[0])} but no {quoted(lost[0])}"
            yield f"{problem}, unlike the first file; if they are one column, make the headers alike"
            return


def _stacked(pieces: list[SourceColumn], lengths: list[int]) -> SourceColumn:
    unread = [piece for piece in pieces if isinstance(piece, UnreadColumn)]
    if not unread or any(piece.merged is not None for piece in pieces):
        return joined([piece.read() for piece in pieces])
    starts = np.cumsum([0, *lengths])

    def read_rows(rows: Positions) -> RawColumn:
        # The rows are in ascending order.
        runs = np.split(rows, np.searchsorted(rows, starts[1:-1]))
        found = [
            piece.take(run - at).read()
            for piece, run, at in zip(pieces, runs, starts, strict=False)
            if len(run)
        ]
        return joined(found) if found else RawColumn.empty(0)

    def expect() -> None:
        for piece in unread:
            piece.expect()

    return UnreadColumn(sum(lengths), read_rows, expect, sum(piece.weight for piece in unread))


def joined(pieces: list[RawColumn]) -> RawColumn:
    if all(is_encoded(piece.texts) for piece in pieces):
        return RawColumn(concatenated([one_array(piece.texts) for piece in pieces]))
    if len({piece.typed.type for piece in pieces if piece.typed is not None}) > 1:
        pieces = [RawColumn(piece.as_texts()) for piece in pieces]
    lengths = [len(piece.texts) for piece in pieces]
    pieces = [piece._replace(texts=piece.texts.cast(TEXT)) for piece in pieces]
    for index, piece in enumerate(pieces):
        if piece.merged is not None:
            # The ids of merged ranges start anew in each file, so they are shifted apart.
            pieces[index] = piece._replace(merged=pc.add(piece.merged.cast(pa.int64()), index << 32))
    return RawColumn(*(_concatenated(arrays, lengths) for arrays in zip(*pieces, strict=True)))


def _concatenated(arrays: Sequence[pa.ChunkedArray | None], lengths: list[int]) -> pa.ChunkedArray | None:
    """The arrays end to end, with nulls in the place of each None."""
    common = next((array.type for array in arrays if array is not None), None)
    if common is None:
        return None
    chunks: list[pa.Array] = []
    for array, length in zip(arrays, lengths, strict=True):
        chunks += [pa.nulls(length, common)] if array is None else array.chunks
    return pa.chunked_array(chunks, common)
