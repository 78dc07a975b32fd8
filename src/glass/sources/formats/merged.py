"""A workbook's merged cells: each fills its range, and its number counts once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.sources.formats.rows import GridRows, Row
from glass.table.raw import SourceColumn

Corner = tuple[int, int]
"""A row and a column, from 0."""
CellRange = tuple[Corner, Corner]


def fill_merged(rows: list[list[Any]], ranges: Sequence[CellRange], start: Corner) -> NDArray[np.int32]:
    """Fills the ranges in `rows`, whose first cell is at `start`. Gives each cell's range, or -1."""
    ids = np.full((len(rows), len(rows[0])), -1, np.int32)
    filled = [len(row) - row.count(None) for row in rows]
    for number, (first, last) in enumerate(ranges):
        (top, left), (bottom, right) = np.subtract([first, last], start).tolist()
        if not (0 <= top < len(rows) and 0 <= left < ids.shape[1]) or ids[top, left] >= 0:
            continue
        value = rows[top][left]
        # A title or a notice that is merged across the table stays one cell.
        is_banner = (
            filled[top] == 1 and right > left and (left == 0 or right - left + 1 > ids.shape[1] / 2 + 1)
        )
        if value is None or is_banner:
            continue
        area = ids[top : bottom + 1, left : right + 1]
        area[:] = number
        for row in rows[top : bottom + 1]:
            row[left : right + 1] = [value] * area.shape[1]
    return ids


def header_span(rows: GridRows, head: list[Row], found: int) -> range:
    """The rows that merged cells tie into one header with the row `found`."""
    start, stop = found, found + 1
    if all(cells.merged is None for cells in rows.columns):
        return range(start, stop)
    columns = (
        cells.merged[: len(head)].to_pylist() if cells.merged else [None] * len(head)
        for cells in rows.columns
    )
    ids = list(zip(*columns, strict=True))

    def are_tied(upper: int) -> bool:
        above, below = head[upper], head[upper + 1]
        if below.is_set_apart or above.is_remark:
            return False
        if set(ids[upper]) & set(ids[upper + 1]) - {None}:
            return True
        # A title over several columns, each of which has a name of its own under it.
        has_group = any(
            left is not None and left == right and len({*below.cells[at : at + 2]} - {None}) == 2
            for at, (left, right) in enumerate(pairwise(ids[upper]))
        )
        is_names = upper < found or below.names_values(head[upper + 2 :]) or not below.cells[0]
        return has_group and is_names and not below.has_values

    while start and are_tied(start - 1):
        start -= 1
    while stop < len(head) and not head[found].has_values and are_tied(stop - 1):
        stop += 1
    return range(start, stop)


def without_copies_across(columns: list[SourceColumn]) -> list[SourceColumn | None]:
    """Keeps a merged number in its range's first column alone. A column of nothing but copies is None."""
    kept: list[SourceColumn | None] = list(columns[:1])
    for left, column in pairwise(columns):
        if left.merged is None or column.merged is None:
            kept.append(column)
            continue
        cells = column.read()
        is_copy = pc.equal(left.merged, cells.merged).fill_null(False)
        if pc.any(is_copy).as_py() and not len(cells.as_texts().filter(pc.invert(is_copy)).drop_null()):
            kept.append(None)
        elif cells.typed is None:
            kept.append(cells)
        else:
            kept.append(
                cells._replace(typed=pc.if_else(is_copy, pa.scalar(None, cells.typed.type), cells.typed))
            )
    return kept
