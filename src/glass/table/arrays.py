"""Moving cells between Arrow, numpy and Python."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.dictionaries import decoded

TEXT = pa.large_string()
"""The type that pandas keeps text in, so that handing it over copies nothing."""

MOMENT = pa.timestamp("ms")


def text_array(texts: Iterable[str | None]) -> pa.ChunkedArray:
    return pa.chunked_array([pa.array(texts, TEXT)])


def bytes_array(data: bytes) -> pa.Array:
    """An array of one cell. Nothing is copied."""
    bounds = pa.py_buffer(np.array([0, len(data)], np.int64))
    return pa.LargeBinaryArray.from_buffers(pa.large_binary(), 1, [None, bounds, pa.py_buffer(data)])


def has_match(data: bytes, pattern: str) -> bool:
    """On a long text Arrow's engine is much quicker than Python's, and lets other threads run."""
    return bool(pc.match_substring_regex(bytes_array(data), pattern)[0].as_py())


def distinct_texts(texts: pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """The different texts, and each cell's place among them. A null counts as the empty text.

    Rules written in Python run on these, since a long column mostly repeats itself.
    """
    encoded = pc.dictionary_encode(decoded(texts), null_encoding="encode").combine_chunks()
    return [text or "" for text in encoded.dictionary.to_pylist()], encoded.indices.to_numpy()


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
