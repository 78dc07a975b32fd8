"""Parsing the pieces of a long text on several threads, since Arrow works outside Python's lock."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

import pyarrow as pa

from glass.table import dictionaries

Columns = list[pa.ChunkedArray]

_THREADS = min(pa.cpu_count(), 8)


def thread_pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_THREADS)


def parsed_columns(parse: Callable[[int, bytes], Columns], texts: Iterator[bytes]) -> list[Columns]:
    """What `parse` gives for each text and its position. Text that repeats in the first is encoded in all."""
    first = list(map(_encoded_if_repeating, parse(0, next(texts))))
    if (second := next(texts, None)) is None:
        return [first]

    def parse_later(position: int, text: bytes) -> Columns:
        return list(map(like_first, parse(position, text), first, strict=False))

    later: list[Future[Columns]] = []
    with thread_pool() as pool:
        for position, text in enumerate(chain([second], texts), 1):
            later.append(pool.submit(parse_later, position, text))
            # Reading is quicker than parsing, and must not run far ahead.
            if len(later) > _THREADS:
                later[-_THREADS - 1].result()
        return [first, *(future.result() for future in later)]


def like_first(cells: pa.ChunkedArray, first: pa.ChunkedArray) -> pa.ChunkedArray:
    """A later piece of a column, encoded as a dictionary if the first piece is."""
    return pa.chunked_array([dictionaries.encoded(cells)]) if dictionaries.is_encoded(first) else cells


def joined_columns(pieces: list[Columns]) -> Columns:
    """The columns that every piece has."""
    if len(pieces) == 1:
        return pieces[0]
    with thread_pool() as pool:
        return list(pool.map(joined_column, zip(*pieces, strict=False)))


def joined_column(parts: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    """The pieces of one column, one below the other."""
    if len(parts) == 1:
        return parts[0]
    if any(map(dictionaries.is_encoded, parts)):
        return dictionaries.concatenated(list(map(dictionaries.encoded, parts)))
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], parts[0].type)


def _encoded_if_repeating(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if not dictionaries.is_worth_encoding(len(cells), 0) or cells.type != pa.string():
        return cells
    encoded = dictionaries.encoded(cells)
    repeats = dictionaries.is_worth_encoding(len(cells), len(encoded.dictionary))
    return pa.chunked_array([encoded]) if repeats else cells
