"""Delimited text as columns of cells, split by Arrow."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from glass.errors import BlockError
from glass.sources.formats import wide
from glass.sources.formats.content import Content
from glass.sources.formats.pieces import Columns, joined_column, joined_columns, parsed_columns
from glass.sources.options import SourceOptions
from glass.table.arrays import bytes_array, has_match
from glass.table.raw import RawColumn, SourceColumn

LINE_END = re.compile(rb"\r\n?|\n")
_BLOCK_BYTES = 1 << 20
_MANY_CELLS = 50
"""With more cells in a row, a file of blank lines could ask for a vast table."""


class _OddRow(NamedTuple):
    """A row with more or fewer cells than most."""

    position: int
    width: int
    text: str


class Splitter:
    def __init__(self, content: Content, separator: str, source: str, options: SourceOptions) -> None:
        self._content, self._separator, self._source, self._options = content, separator, source, options
        ends = rf"\x{ord(separator):02x}\r\n"
        self._cell = rf'"(?:[^"]|"")*" *|"(?:[^"\r\n]|"")*"[^"{ends}][^{ends}]*|[^"{ends}][^{ends}]*|'
        self._whole_cells = f"^(?:(?:{self._cell})[{ends}])*"

    def split(
        self, texts: Iterable[bytes], width: int
    ) -> tuple[list[SourceColumn], NDArray[np.int32] | None]:
        """Columns with a cell for each row, blank or not, and the rows' widths unless all are `width`.

        `texts` are runs of whole lines that reach to the end of the content.
        """
        texts = self._in_whole_rows(self._within_limits(texts, width) if width > _MANY_CELLS else texts)
        set_aside: dict[int, list[_OddRow]] = {}
        kept_texts: dict[int, bytes] = {}

        def parse(position: int, text: bytes) -> Columns:
            is_deferred = position > 0 and width > wide.NARROW
            if is_deferred:
                kept_texts[position] = text
            places = range(wide.READ_AT_ONCE if is_deferred else width)
            columns, set_aside[position] = _parsed(self._separator, width, text, places)
            return columns

        pieces = parsed_columns(parse, texts)
        first, piece_texts = pieces[0], [kept_texts.get(position, b"") for position in range(len(pieces))]
        odd_rows, length = [], 0
        for position, piece in enumerate(pieces):
            odd_rows += [row._replace(position=length + row.position) for row in set_aside[position]]
            length += len(piece[0]) + len(set_aside[position])
        if not odd_rows:
            return self._joined(pieces, piece_texts, first), None

        # The odd rows are padded to one width and parsed as a piece, and then moved back to their places.
        lengths = np.full(length, width, np.int32)
        lengths[[row.position for row in odd_rows]] = [row.width for row in odd_rows]
        widest = max(width, int(lengths.max()))
        self._options.allow_gaps(length * widest - int(lengths.sum(dtype=np.int64)), self._source)
        padded = "".join(f"{row.text}{self._separator * (widest - row.width)}\n" for row in odd_rows)
        odd_piece, _ = _parsed(self._separator, widest, padded.encode(), range(widest))
        columns = self._joined([odd_piece[:width], *pieces], [b"", *piece_texts], first)
        blanks = pa.chunked_array([pa.nulls(length - len(odd_rows), pa.string())])
        columns += [RawColumn(joined_column([texts, blanks])) for texts in odd_piece[width:]]
        is_odd = lengths != width
        if is_odd[: len(odd_rows)].all():
            return columns, lengths
        order = np.where(is_odd, np.cumsum(is_odd), len(odd_rows) + np.cumsum(~is_odd)) - 1
        return [cells.take(order) for cells in columns], lengths

    def _joined(self, pieces: list[Columns], texts: list[bytes], first: Columns) -> list[SourceColumn]:
        """The columns that every piece has, and then the unread ones."""
        columns: list[SourceColumn] = list(map(RawColumn, joined_columns(pieces)))
        if len(columns) == len(first):
            return columns
        separator, width = self._separator, len(first)
        unread = wide.WideText(
            lambda text, places: _parsed(separator, width, text, places)[0], pieces, texts, first
        )
        return columns + list(map(unread.column, range(len(columns), width)))

    def _within_limits(self, texts: Iterable[bytes], width: int) -> Iterator[bytes]:
        gaps = 0
        for text in texts:
            # A blank line, too, becomes a whole row.
            gaps += text.count(b"\n") * width - len(text)
            self._options.allow_gaps(gaps, self._source)
            yield text

    def _in_whole_rows(self, texts: Iterable[bytes]) -> Iterator[bytes]:
        """Joins a text that ends inside a quoted cell to the texts that follow it."""
        waiting: list[bytes] = []
        tried = 0
        for text in texts:
            waiting.append(text)
            # Trying again only when the text has doubled keeps the time linear if a quote is never closed.
            if len(waiting) >= 2 * tried:
                rows, tried = b"".join(waiting), len(waiting)
                if self._closes_quotes(rows):
                    yield rows
                    waiting, tried = [], 0
        if waiting:
            rows = b"".join(waiting)
            if not self._closes_quotes(rows):
                raise self._open_quote(rows)
            yield rows

    def _open_quote(self, last_rows: bytes) -> BlockError:
        """A quote that is never closed, or only by chance, would swallow the rows after it."""
        rest = pc.replace_substring_regex(bytes_array(last_rows), self._whole_cells, "", max_replacements=1)
        lines = sum(len(LINE_END.findall(piece)) for piece in self._content.pieces())
        line = 1 + lines - len(LINE_END.findall(rest[0].as_py()))
        hint = 'close it, and write a quote within a cell as ""'
        return BlockError(f"line {line} of {self._source} opens a quote that is not closed; {hint}")

    def _closes_quotes(self, text: bytes) -> bool:
        pattern = f"{self._whole_cells}(?:{self._cell})$"
        return b'"' not in text or has_match(text, pattern)


def _parsed(
    separator: str, width: int, text: bytes, places: Sequence[int], block_bytes: int = _BLOCK_BYTES
) -> tuple[Columns, list[_OddRow]]:
    """The cells at `places` of the rows that have this width, and the other rows."""
    odd_rows: list[_OddRow] = []

    def set_aside(row: csv.InvalidRow) -> str:
        odd_rows.append(_OddRow(row.number - 1, row.actual_columns, row.text))
        return "skip"

    names, wanted = list(map(str, range(width))), list(map(str, places))
    # On threads of its own, Arrow cannot tell which row it set aside.
    reading = csv.ReadOptions(column_names=names, use_threads=False, block_size=block_bytes)
    parsing = csv.ParseOptions(
        delimiter=separator,
        newlines_in_values=b'"' in text,
        ignore_empty_lines=False,
        invalid_row_handler=set_aside,
    )
    keeping = csv.ConvertOptions(
        check_utf8=False,
        column_types=dict.fromkeys(wanted, pa.string()),
        include_columns=wanted,
        null_values=[""],
        strings_can_be_null=True,
    )
    try:
        return csv.read_csv(pa.py_buffer(text or b"\n"), reading, parsing, keeping).columns, odd_rows
    except pa.ArrowInvalid:
        if block_bytes >= len(text):
            raise
        # Some row is longer than a block.
        return _parsed(separator, width, text, places, block_bytes * 4)
