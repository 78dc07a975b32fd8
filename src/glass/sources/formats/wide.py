"""A long file with many columns is kept as text, and a column is split off when it is first asked for.

Finding the ends of cells takes a fraction of the time and memory that storing all of them would.
"""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Lock

import numpy as np

from glass.sources.formats.pieces import Columns, joined_column, like_first, thread_pool
from glass.table.raw import Positions, RawColumn, UnreadColumn

NARROW = 12
"""With no more columns than this, their cells take less room than the text."""
READ_AT_ONCE = 3
"""The first columns show which rows are blank or are notices, so every block needs them."""
_MOST_PASSES = 4
"""After so many passes over a piece, an unexpected column has all that is left split off with it."""

Parser = Callable[[bytes, Sequence[int]], Columns]
"""Gives the columns at some places of a text."""


def pieces_holding(rows: Positions, sizes: Sequence[int]) -> tuple[list[int], Positions]:
    """Which pieces of these sizes hold the rows, and where the rows are once only those are joined."""
    if len(rows) == sum(sizes):
        return list(range(len(sizes))), rows
    piece_of_row = np.searchsorted(np.cumsum(sizes), rows, side="right")
    is_needed = np.bincount(piece_of_row, minlength=len(sizes)) > 0
    rows_left_out = np.cumsum(np.where(is_needed, 0, sizes))
    return np.flatnonzero(is_needed).tolist(), rows - rows_left_out[piece_of_row]


class _Piece:
    def __init__(self, columns: Columns, text: bytes) -> None:
        self.columns = dict(enumerate(columns))
        self.text = text
        self.asked: list[int] = []
        """The column that caused each pass."""


class WideText:
    def __init__(self, parse: Parser, pieces: list[Columns], texts: list[bytes], first: Columns) -> None:
        """`texts` has the text of each piece that lacks columns. `first` is a piece that lacks none."""
        self._parse, self._first = parse, first
        self._pieces = list(map(_Piece, pieces, texts, strict=True))
        self._sizes = [len(columns[0]) for columns in pieces]
        self._expected: set[int] = set()
        self._lock = Lock()

    def column(self, place: int) -> UnreadColumn:
        weight = sum(len(piece.text) for piece in self._pieces) // (len(self._first) - READ_AT_ONCE)
        read, expect = partial(self._read, place), partial(self._expect, place)
        return UnreadColumn(sum(self._sizes), read, expect, weight)

    def _expect(self, place: int) -> None:
        with self._lock:
            self._expected.add(place)

    def _read(self, place: int, rows: Positions) -> RawColumn:
        if not len(rows):
            return RawColumn.empty(0)
        needed, positions = pieces_holding(rows, self._sizes)
        pieces = [self._pieces[at] for at in needed]
        with self._lock:
            if lacking := [piece for piece in pieces if place not in piece.columns]:
                with thread_pool() as pool:
                    list(pool.map(partial(self._split, place), lacking))
        return RawColumn(joined_column([piece.columns[place] for piece in pieces])).take(positions)

    def _split(self, place: int, piece: _Piece) -> None:
        # A caller that asks for one column after the other is likely to want them all.
        may_want_all = place - 1 in piece.asked or len(piece.asked) >= _MOST_PASSES
        wanted = {place, *self._expected}
        if may_want_all and place not in self._expected:
            wanted = set(range(len(self._first)))
        places = sorted(wanted - piece.columns.keys())
        for at, cells in zip(places, self._parse(piece.text, places), strict=True):
            piece.columns[at] = like_first(cells, self._first[at])
        piece.asked.append(place)
        if len(piece.columns) == len(self._first):
            piece.text = b""
