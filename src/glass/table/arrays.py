"""Moving cells between Arrow, numpy and Python."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.dictionaries import decoded, for_each_cell, is_encoded

TEXT = pa.large_string()
"""The type that pandas keeps text in, so that handing it over copies nothing."""

MOMENT = pa.timestamp("ms")

type Floats = NDArray[np.float64]
type Mask = NDArray[np.bool_]


def text_array(texts: Iterable[str | None]) -> pa.ChunkedArray:
    return pa.chunked_array([pa.array(texts, TEXT)])


def bytes_array(data: bytes | memoryview) -> pa.Array:
    """An array of one cell. Nothing is copied."""
    bounds = pa.py_buffer(np.array([0, len(data)], np.int64))
    return pa.LargeBinaryArray.from_buffers(pa.large_binary(), 1, [None, bounds, pa.py_buffer(data)])


def has_match(data: bytes | memoryview, pattern: str) -> bool:
    """On a long text Arrow's engine is much quicker than Python's, and lets other threads run."""
    return bool(pc.match_substring_regex(bytes_array(data), pattern)[0].as_py())


def cell_bytes(texts: pa.Array) -> tuple[NDArray[np.uint8], NDArray[Any], NDArray[Any]]:
    """The bytes of all cells, and where each cell starts and ends among them. A null cell is empty."""
    validity, offsets, data = texts.buffers()
    if data is None or not len(texts):
        return np.empty(0, np.uint8), np.zeros(len(texts), np.intp), np.zeros(len(texts), np.intp)
    first, last = texts.offset, texts.offset + len(texts)
    bounds: NDArray[Any] = np.frombuffer(offsets, np.int64 if texts.type == TEXT else np.int32)
    bounds = bounds[first : last + 1]
    cells = np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]]
    bounds = bounds - bounds[0] if bounds[0] else bounds
    starts, ends = bounds[:-1], bounds[1:]
    if texts.null_count:
        # Arrow may leave bytes under a null.
        is_valid = np.unpackbits(np.frombuffer(validity, np.uint8), count=last, bitorder="little")[first:]
        if ((is_valid == 0) & (ends > starts)).any():
            return cell_bytes(texts.fill_null(""))
    return cells, starts, ends


def first_bytes(texts: pa.ChunkedArray) -> NDArray[np.uint8]:
    """Each cell's first byte, or 0 if it is empty. Arrow's own comparisons take several times as long."""
    if is_encoded(texts):
        return for_each_cell(first_bytes, texts)
    pieces = [np.empty(0, np.uint8)]
    for data, starts, ends in map(cell_bytes, texts.chunks):
        first = data.take(starts, mode="clip") if len(data) else np.zeros(len(starts), np.uint8)
        first[starts == ends] = 0
        pieces.append(first)
    return np.concatenate(pieces)


def distinct_texts(texts: pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """The different texts, and each cell's place among them. A null counts as the empty text.

    A long column mostly repeats itself, so rules that are written in Python run on the different texts.
    """
    encoded = pc.dictionary_encode(decoded(texts), null_encoding="encode").combine_chunks()
    return [text or "" for text in encoded.dictionary.to_pylist()], encoded.indices.to_numpy()


def unnested(table: pa.Table) -> pa.Table:
    """Nested fields become columns such as `user.name`."""
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table


def cast_or_none(texts: pa.ChunkedArray, to: pa.DataType) -> NDArray[Any] | None:
    """The cells as floats or timestamps, if Arrow can read every one."""
    values = np.empty(len(texts), f"datetime64[{to.unit}]" if pa.types.is_timestamp(to) else np.float64)
    start = 0
    try:
        # A chunk at a time, so that the whole column is not held twice.
        for chunk in texts.chunks:
            values[start : start + len(chunk)] = chunk.cast(to).to_numpy(zero_copy_only=False)
            start += len(chunk)
    except pa.ArrowInvalid:
        return None
    return values
