"""Parsing the pieces of a long text on several threads, since Arrow works outside Python's lock."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

import pyarrow as pa

from glass.table import dictionaries

Columns = list[pa.ChunkedArray]

_MOST_THREADS = 8


def parsed_columns(parse: Callable[[int, bytes], Columns], texts: Iterator[bytes]) -> list[Columns]:
    """What `parse` gives for each text and its position. Text that repeats in the first is encoded in all."""
    first = list(map(_encoded_if_repeating, parse(0, next(texts))))
    if (second := next(texts, None)) is None:
        return [first]
    repeating = list(map(dictionaries.is_encoded, first))

    def parse_later(position: int, text: bytes) -> Columns:
        return _encoded(parse(position, text), repeating)

    threads = min(pa.cpu_count(), _MOST_THREADS)
    later: list[Future[Columns]] = []
    with ThreadPoolExecutor(threads) as pool:
        for position, text in enumerate(chain([second], texts), 1):
            later.append(pool.submit(parse_later, position, text))
            # Reading is quicker than parsing, and must not run far ahead.
            if len(later) > threads:
                later[-threads - 1].result()
        return [first, *(future.result() for future in later)]


def joined(pieces: list[Columns]) -> Columns:
    """One piece below the other. The first is the widest, and the last tells which columns are encoded."""
    if len(pieces) == 1:
        return pieces[0]
    columns = []
    for place, first in enumerate(pieces[0]):
        parts = [
            piece[place] if place < len(piece) else _nulls(len(piece[0]), first.type) for piece in pieces
        ]
        if dictionaries.is_encoded(parts[-1]):
            columns.append(dictionaries.concatenated(list(map(dictionaries.encoded, parts))))
        else:
            columns.append(pa.chunked_array([chunk for part in parts for chunk in part.chunks], first.type))
    return columns


def _encoded_if_repeating(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if cells.type != pa.string() or not dictionaries.is_worth_encoding(len(cells), 0):
        return cells
    encoded = dictionaries.encoded(cells)
    repeats = dictionaries.is_worth_encoding(len(cells), len(encoded.dictionary))
    return pa.chunked_array([encoded]) if repeats else cells


def _encoded(columns: Columns, repeating: list[bool]) -> Columns:
    pairs = zip(columns, repeating, strict=True)
    return [pa.chunked_array([dictionaries.encoded(cells)]) if repeats else cells for cells, repeats in pairs]


def _nulls(length: int, of: pa.DataType) -> pa.ChunkedArray:
    return pa.chunked_array([pa.nulls(length, of)])
