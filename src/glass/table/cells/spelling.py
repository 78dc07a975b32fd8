"""What the digits of a column say beyond their numbers, as in `3.10` and `02134`.

These checks run on every column of numbers. They look at Arrow's bytes, since a regular expression would
triple the time.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import cell_bytes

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
        data, starts, ends = cell_bytes(chunk)
        if data.min(initial=_ZERO) <= ord(" "):
            data, starts, ends = cell_bytes(pc.ascii_ltrim_whitespace(chunk))
        starts = starts[ends - starts > 1]
        second = data[starts[data[starts] == _ZERO] + 1]
        if ((second >= _ZERO) & (second <= _NINE)).any():
            return True
    return False


def _are_usual(texts: pa.ChunkedArray, values: NDArray[np.float64]) -> bool:
    """Whether JavaScript would write each number so. Leading zeros are ignored: they make a column text."""
    done = 0
    for chunk in texts.chunks:
        data, starts, ends = cell_bytes(chunk)
        numbers, done = values[done : done + len(chunk)], done + len(chunk)
        if not len(data):
            continue
        # Signs, letters, spaces and commas lie outside of this range.
        if data.min() < _MINUS or data.max() > _NINE:
            return False
        # `5.0` has a point but no fraction, and `--` has minus signs but no negative number.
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
        if points and (data.take(np.where(is_negative, starts + 1, starts), mode="clip") == _POINT).any():
            return False
    return True
