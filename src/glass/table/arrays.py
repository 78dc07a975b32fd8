"""Moving cells between Arrow, numpy and Python."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

TEXT = pa.large_string()
"""The type that pandas keeps text in, so that handing it over copies nothing."""

MOMENT = pa.timestamp("ms")


def text_array(texts: Iterable[str | None]) -> pa.ChunkedArray:
    return pa.chunked_array([pa.array(texts, TEXT)])


def distinct_texts(texts: pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """The different texts, and each cell's place among them. A null counts as the empty text.

    Rules written in Python run on these, since a long column mostly repeats itself.
    """
    encoded = pc.dictionary_encode(texts, null_encoding="encode").combine_chunks()
    return [text or "" for text in encoded.dictionary.to_pylist()], encoded.indices.to_numpy()


def cast_or_none(texts: pa.ChunkedArray, to: pa.DataType) -> NDArray[Any] | None:
    """The cells as Arrow reads them, if it can read every one."""
    try:
        values: NDArray[Any] = texts.cast(to).to_numpy()
    except pa.ArrowInvalid:
        return None
    return values
