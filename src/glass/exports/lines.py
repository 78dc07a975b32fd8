"""Joining columns of text into the lines of a file, without a Python step for each row."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from glass.table.arrays import TEXT

_ROWS_AT_ONCE = 65_536


def concatenated(*pieces: pa.ChunkedArray | str) -> pa.ChunkedArray:
    """Join the pieces row by row. A plain string is repeated in every row."""
    arrays = [pa.scalar(piece, TEXT) if isinstance(piece, str) else piece for piece in (*pieces, "")]
    return pc.binary_join_element_wise(*arrays)


def lines(pieces: Sequence[pa.ChunkedArray | str], length: int) -> list[pa.Buffer]:
    """The UTF-8 of every row's pieces, in parts. No piece may hold a null."""
    parts = []
    for start in range(0, length, _ROWS_AT_ONCE):
        rows = [piece if isinstance(piece, str) else piece.slice(start, _ROWS_AT_ONCE) for piece in pieces]
        texts = concatenated(*rows).combine_chunks()
        whole = pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts), pa.scalar("", TEXT))
        parts.append(whole[0].as_buffer())
    return parts
