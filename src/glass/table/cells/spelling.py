"""What the digits of a column say beyond their numbers, as in `3.10` and `02134`.

Every column of numbers is asked, so these look at Arrow's bytes: a regular expression would triple the time.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_MINUS, _POINT, _ZERO, _NINE = b"-.09"


def unusual_spelling(texts: pa.ChunkedArray, values: NDArray[np.float64]) -> pa.ChunkedArray | None:
    """The text of each number, if some cell is written otherwise than JavaScript would write it."""
    if _are_usual(texts, values):
        return None
    is_missing = np.isnan(values)
    if np.count_nonzero(is_missing) == texts.null_count:
        return texts
    return unusual_spelling(pc.if_else(is_missing, None, texts), values)


def has_leading_zero(texts: pa.ChunkedArray) -> bool:
    for chunk in texts.chunks:
        data, starts, ends = _bytes(chunk)
        if len(data) and data.min() <= ord(" "):
            data, starts, ends = _bytes(pc.ascii_ltrim_whitespace(chunk))
        rows = np.flatnonzero(data.take(starts, mode="clip") == _ZERO) if len(data) else starts[:0]
        second = data[starts[rows][ends[rows] - starts[rows] > 1] + 1]
        if ((second >= _ZERO) & (second <= _NINE)).any():
            return True
    return False


def _are_usual(texts: pa.ChunkedArray, values: NDArray[np.float64]) -> bool:
    """Leading zeros are not looked for, since they make a column text."""
    done = 0
    for chunk in texts.chunks:
        data, starts, ends = _bytes(chunk)
        numbers, done = values[done : done + len(chunk)], done + len(chunk)
        if not len(data):
            continue
        # Signs, letters, spaces and commas lie outside of this range.
        if data.min() < _MINUS or data.max() > _NINE:
            return False
        # So `5.0` is found, and `45-` and `--`, by counting.
        has_fraction = np.floor(numbers) < numbers
        points = np.count_nonzero(data == _POINT)
        if points != np.count_nonzero(has_fraction):
            return False
        if points and (has_fraction & (data.take(ends - 1, mode="clip") == _ZERO)).any():
            return False
        is_negative = numbers < 0
        if np.count_nonzero(data == _MINUS) != np.count_nonzero(is_negative):
            return False
        if is_negative.any() and (data[starts[is_negative]] != _MINUS).any():
            return False
        if points and (data.take(starts + is_negative, mode="clip") == _POINT).any():
            return False
    return True


def _bytes(chunk: pa.Array) -> tuple[NDArray[np.uint8], NDArray[Any], NDArray[Any]]:
    """The bytes of all cells, and where each cell starts and ends among them."""
    _, offsets, data = chunk.buffers()
    if data is None or not len(chunk):
        return np.empty(0, np.uint8), np.empty(0, np.int64), np.empty(0, np.int64)
    width = np.int64 if chunk.type == pa.large_string() else np.int32
    bounds: NDArray[Any] = np.frombuffer(offsets, width)[chunk.offset : chunk.offset + len(chunk) + 1]
    cells = np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]]
    bounds = bounds - bounds[0] if bounds[0] else bounds
    starts, ends = bounds[:-1], bounds[1:]
    # Arrow may leave bytes under a null.
    if chunk.null_count and (chunk.is_null().to_numpy(zero_copy_only=False) & (ends > starts)).any():
        return _bytes(chunk.fill_null(""))
    return cells, starts, ends
