"""The order of a column's cells, which steps and charts share."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.column import Column
from glass.table.dictionaries import one_array
from glass.table.periods import places_in_time

__all__ = ["own_order", "places_in_time", "sort_keys"]

_ZERO = ord("0")


def sort_keys(column: Column) -> NDArray[np.float64]:
    """Numbers in the cells' order, NaN for missing. The column should come from `meant`."""
    if column.kind != "text":
        return column.in_utc().floats()
    codes, distinct = column.cells.factorize()
    texts = one_array(Column(distinct).to_arrow())
    has_order = column.levels or places_in_time(texts[:1].to_pylist(), column.conventions.locale)
    places = has_order and own_order(column, texts.to_pylist())
    ranks = np.array(places or _alphabetical_ranks(texts), np.float64)
    keys: NDArray[np.float64] = np.append(ranks, np.nan)[codes]
    return keys


def own_order(column: Column, texts: list[str]) -> list[int] | None:
    """The places of some of a column's texts, if they are ordered categories or periods."""
    places = {level: place for place, level in enumerate(column.levels)}
    if places and places.keys() >= {*texts} - {column.other}:
        return [places.get(text, len(places)) for text in texts]
    return places_in_time(texts, column.conventions.locale)


def _alphabetical_ranks(texts: pa.Array) -> NDArray[np.uint64]:
    """Case is ignored, accents only break ties, and `Week 2` comes before `Week 10`."""
    keys = pc.utf8_lower(texts)
    accented = empty = pa.scalar("", texts.type)
    if not pc.all(pc.string_is_ascii(keys), min_count=0).as_py():
        accented = pc.utf8_normalize(keys, "NFKD")
        keys = pc.replace_substring_regex(accented, "[\u0300-\u036f]", "")
    keys = pc.binary_join_element_wise(keys, accented, empty, pa.scalar("\0", texts.type))
    ranks: NDArray[np.uint64] = pc.rank(_with_number_lengths(keys), tiebreaker="dense").to_numpy()
    return ranks


def _with_number_lengths(keys: pa.Array) -> pa.Array:
    """Puts each run of digits' length before it, so that longer numbers sort later.

    It works on the bytes of all keys at once, since a regular expression takes seconds on a million ids.
    Each key ends in a NUL, so no run crosses into the next key.
    """
    if not len(keys):
        return keys
    offsets = np.frombuffer(keys.buffers()[1], np.int64, len(keys) + 1)
    data = np.frombuffer(keys.buffers()[2], np.uint8, offsets[-1])
    is_digit = (data >= _ZERO) & (data <= _ZERO + 9)
    # Codes of one pattern, such as A-0042, are in order as they are.
    if (np.diff(offsets) == offsets[1]).all() and (is_digit[offsets[1] :] == is_digit[: -offsets[1]]).all():
        return keys
    starts, ends = np.flatnonzero(np.diff(is_digit, prepend=False)).reshape(-1, 2).T
    # Leading zeros are dropped, one from each run at a time.
    zeros, padded = [starts[:0]], np.arange(len(starts))
    while len(padded := padded[(data[starts[padded]] == _ZERO) & (ends[padded] - starts[padded] > 1)]):
        zeros.append(starts[padded])
        starts[padded] += 1
    dropped = np.sort(np.concatenate(zeros))
    lengths = np.minimum(_ZERO + ends - starts, ord("`"))
    data = np.insert(np.delete(data, dropped), starts - np.searchsorted(dropped, starts), lengths)
    offsets = offsets - np.searchsorted(dropped, offsets) + np.searchsorted(starts, offsets)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.large_binary(), len(keys), buffers)
