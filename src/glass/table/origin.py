"""Where rows were read, so that a message can point at a cell."""

from bisect import bisect_right
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray


class Origin(NamedTuple):
    source: str
    rows: NDArray[np.integer[Any]]
    """Each row's number in the source, as its editor shows it. 0 stands for the source as a whole."""
    parts: tuple[str, ...] = ()
    """The sources that were stacked, if several were."""
    starts: tuple[int, ...] = ()
    """What was added to the row numbers of each part, to keep them apart."""
    unit: str = "row"
    passed_over: tuple[tuple[str, str], ...] = ()
    """The lines that were not read as rows, such as titles and notices: each one's place, and its text."""
    parent: str = ""
    """The `name` of the JSON object whose `children` the rows are."""
    nodes_path: str = ""
    """If the rows are a network's links: the path of its `nodes` in the JSON."""
    other_sheets: tuple[str, ...] = ()
    """If the block names no sheet: the workbook's visible sheets that come after the one that was read."""

    is_grid: bool = False
    """Whether the source is rows and columns, as a CSV is."""
    is_notes: bool = False
    """Whether the cells are the properties and fields of notes."""

    @classmethod
    def numbered(cls, source: str, length: int) -> Self:
        """For rows that count from 1, with none left out."""
        return cls(source, np.arange(1, length + 1, dtype=np.int32))

    def place(self, position: int) -> str:
        source, row = self.source, int(self.rows[position])
        if self.parts:
            part = bisect_right(self.starts, row) - 1
            source, row = self.parts[part], row - self.starts[part]
        return f"{self.unit} {row} of {source}" if row else source
