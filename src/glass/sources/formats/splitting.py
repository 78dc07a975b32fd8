"""Delimited text as columns of cells. Arrow splits a long text in pieces, on several threads."""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from glass.errors import BlockError
from glass.sources.options import Options
from glass.table import dictionaries

LINE_END = re.compile(rb"\r\n?|\n")
PIECE_BYTES = 4 << 20
_BLOCK_BYTES = 1 << 20
_MOST_THREADS = 8
_WIDE = 50


class _OddRow(NamedTuple):
    """A row with more or fewer cells than most."""

    position: int
    width: int
    text: str


class _Piece(NamedTuple):
    columns: list[pa.ChunkedArray]
    """Of the rows that are not odd."""
    odd_rows: list[_OddRow]

    def encoded(self, places: set[int]) -> "_Piece":
        columns = [
            pa.chunked_array([dictionaries.encoded(texts)]) if place in places else texts
            for place, texts in enumerate(self.columns)
        ]
        return self._replace(columns=columns)


class Splitter:
    def __init__(self, utf8: bytes, separator: str, source: str, options: Options) -> None:
        self._utf8, self._separator, self._source, self._options = utf8, separator, source, options
        self._has_quotes = b'"' in utf8
        ends = rf"\x{ord(separator):02x}\r\n"
        self._cell = rf'"(?:[^"]|"")*" *|"(?:[^"\r\n]|"")*"[^"{ends}][^{ends}]*|[^"{ends}][^{ends}]*|'
        self._whole_cells = f"^(?:(?:{self._cell})[{ends}])*"

    def split(self, width: int, first_line: int) -> tuple[list[pa.ChunkedArray], NDArray[np.int32] | None]:
        """Columns with a cell for each row, blank or not, and the rows' widths unless all are `width`."""
        if width > _WIDE:
            # A blank line, too, becomes a whole row.
            self._options.allow_gaps(self._utf8.count(b"\n") * width - len(self._utf8), self._source)
        with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:
            head, *rest = self._cut(pool, first_line)
            first = self._parsed(head, width)
            repeating = {place for place, texts in enumerate(first.columns) if _repeats(texts)}
            later = pool.map(lambda text: self._parsed(text, width).encoded(repeating), rest)
            pieces = [first.encoded(repeating), *later]

        odd_rows, length = [], 0
        for piece in pieces:
            odd_rows += [row._replace(position=length + row.position) for row in piece.odd_rows]
            length += len(piece.columns[0]) + len(piece.odd_rows)
        if not odd_rows:
            return _joined(pieces), None

        lengths = np.full(length, width, np.int32)
        lengths[[row.position for row in odd_rows]] = [row.width for row in odd_rows]
        widest = max(width, int(lengths.max()))
        self._options.allow_gaps(length * widest - int(lengths.sum(dtype=np.int64)), self._source)
        padded = "".join(f"{row.text}{self._separator * (widest - row.width)}\n" for row in odd_rows)
        columns = _joined([self._parsed(pa.py_buffer(padded.encode()), widest).encoded(repeating), *pieces])
        is_odd = lengths != width
        if is_odd[: len(odd_rows)].all():
            return columns, lengths
        order = np.where(is_odd, np.cumsum(is_odd), len(odd_rows) + np.cumsum(~is_odd)) - 1
        return [texts.take(order) for texts in columns], lengths

    def _cut(self, pool: ThreadPoolExecutor, first_line: int) -> list[pa.Buffer]:
        """Pieces of whole rows. Nothing is copied."""
        whole, pieces, start = pa.py_buffer(self._utf8 or b"\n"), [], 0
        while start < len(whole):
            end = self._utf8.find(b"\n", start + PIECE_BYTES) + 1 or len(whole)
            pieces.append(whole[start:end])
            start = end
        if not self._has_quotes or (len(pieces) > 1 and all(pool.map(self._closes_quotes, pieces))):
            return pieces
        # A quote that is never closed, or only by chance, would swallow the rows after it.
        if not self._closes_quotes(whole):
            rest = pc.replace_substring_regex(_as_array(whole), self._whole_cells, "", max_replacements=1)
            line = first_line + len(LINE_END.findall(self._utf8, 0, len(whole) - rest[0].as_buffer().size))
            advice = 'close it, and write a quote within a cell as ""'
            raise BlockError(f"line {line} of {self._source} opens a quote that is not closed; {advice}")
        # The text is short, or one of the cuts fell within a cell of several lines.
        return [whole]

    def _closes_quotes(self, text: pa.Buffer) -> bool:
        pattern = f"{self._whole_cells}(?:{self._cell})$"
        return bool(pc.match_substring_regex(_as_array(text), pattern)[0].as_py())

    def _parsed(self, text: pa.Buffer, width: int, block_bytes: int = _BLOCK_BYTES) -> _Piece:
        odd_rows: list[_OddRow] = []

        def set_aside(row: csv.InvalidRow) -> str:
            odd_rows.append(_OddRow(row.number - 1, row.actual_columns, row.text))
            return "skip"

        types = {str(place): pa.string() for place in range(width)}
        # On threads of its own, Arrow cannot tell which row it set aside.
        reading = csv.ReadOptions(column_names=list(types), use_threads=False, block_size=block_bytes)
        parsing = csv.ParseOptions(
            delimiter=self._separator,
            newlines_in_values=self._has_quotes,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        )
        keeping = csv.ConvertOptions(
            check_utf8=False, column_types=types, null_values=[""], strings_can_be_null=True
        )
        try:
            return _Piece(csv.read_csv(text, reading, parsing, keeping).columns, odd_rows)
        except pa.ArrowInvalid:
            if block_bytes >= len(text):
                raise
            # Some row is longer than a block.
            return self._parsed(text, width, block_bytes * 4)


def _repeats(texts: pa.ChunkedArray) -> bool:
    is_long = dictionaries.is_worth_encoding(len(texts), 0)
    return is_long and dictionaries.is_worth_encoding(len(texts), len(texts.unique()))


def _joined(pieces: list[_Piece]) -> list[pa.ChunkedArray]:
    """The first piece is the widest."""
    if len(pieces) == 1:
        return pieces[0].columns
    columns = []
    for place, first in enumerate(pieces[0].columns):
        chunks: list[pa.Array] = []
        for own, _ in pieces:
            chunks += own[place].chunks if place < len(own) else [pa.nulls(len(own[0]), pa.string())]
        is_encoded = dictionaries.is_encoded(first)
        columns.append(
            dictionaries.concatenated(chunks) if is_encoded else pa.chunked_array(chunks, pa.string())
        )
    return columns


def _as_array(text: pa.Buffer) -> pa.Array:
    bounds = pa.py_buffer(np.array([0, len(text)], np.int64))
    return pa.LargeBinaryArray.from_buffers(pa.large_binary(), 1, [None, bounds, text])
