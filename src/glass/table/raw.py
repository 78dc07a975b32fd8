"""Rows as a source gives them, before the typing rules."""

import json
import math
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import TEXT, text_array
from glass.table.cells.numbers import LARGEST_EXACT
from glass.table.column import Column
from glass.table.origin import Origin
from glass.table.table import loose


class Cells(NamedTuple):
    """One column. A filled cell is in one of the two arrays and null in the other."""

    texts: pa.ChunkedArray
    typed: pa.ChunkedArray | None = None
    """Cells whose type the source knows. Written out, a true 1.234 could be taken for 1,234."""

    @classmethod
    def empty(cls, length: int, typed: pa.ChunkedArray | None = None) -> "Cells":
        return cls(pa.chunked_array([pa.nulls(length, TEXT)]), typed)

    @classmethod
    def of(cls, values: Sequence[Any]) -> "Cells":
        """From the values of JSON, YAML or a workbook."""
        types, typed = set(map(type, values)), None
        if not types.isdisjoint((int, float)):
            numbers = [value if _is_number(value) else None for value in values]
            typed = pa.chunked_array([pa.array(numbers, pa.float64())])
            if typed.null_count == values.count(None):
                return cls.empty(len(values), typed)
        texts = values if types <= {str, type(None)} else [_as_text(value) for value in values]
        try:
            return cls(text_array([text or None for text in texts]), typed)
        except UnicodeEncodeError:  # JSON can spell half of a surrogate pair.
            mended = [text.encode(errors="replace").decode() if text else None for text in texts]
            return cls(text_array(mended), typed)

    def slice(self, start: int, length: int | None = None) -> "Cells":
        return Cells(*(array.slice(start, length) for array in self if array is not None))

    def filter(self, is_kept: NDArray[np.bool_]) -> "Cells":
        return Cells(*(array.filter(is_kept) for array in self if array is not None))

    def as_texts(self) -> pa.ChunkedArray:
        if self.typed is None:
            return self.texts
        return pc.coalesce(self.texts, Column.from_arrow(self.typed).as_text().to_arrow())


def _is_number(value: object) -> bool:
    if type(value) is int:
        return abs(value) <= LARGEST_EXACT
    return type(value) is float and math.isfinite(value)


def _as_text(value: Any) -> str | None:
    if value is None or type(value) is float or _is_number(value):
        return None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


class RawTable(NamedTuple):
    columns: dict[str, Cells]
    origin: Origin
    decimal: str = "."
    """The decimal mark to assume when no cell shows it. Empty if the kind of file allows either."""


def stack(parts: Sequence[RawTable]) -> RawTable:
    """One table below the other, with columns matched by name as a block's names are matched."""
    if len(parts) == 1:
        return parts[0]
    pieces: dict[str, dict[int, Cells]] = {}
    spellings: dict[str, str] = {}
    for index, part in enumerate(parts):
        for name, cells in part.columns.items():
            known = name if name in pieces else spellings.setdefault(loose(name), name)
            # Two columns of one table stay apart, however alike their names.
            if known != name and (known in part.columns or index in pieces[known]):
                known = name
            pieces.setdefault(known, {})[index] = cells
    lengths = [len(part.origin.rows) for part in parts]
    columns = {
        name: _joined([found.get(index) or Cells.empty(length) for index, length in enumerate(lengths)])
        for name, found in pieces.items()
    }
    starts = np.cumsum([0, *(int(part.origin.rows.max(initial=0)) + 1 for part in parts[:-1])]).tolist()
    rows = np.concatenate([part.origin.rows + start for part, start in zip(parts, starts, strict=True)])
    sources = tuple(part.origin.source for part in parts)
    origin = Origin(f"{sources[0]} and others", rows, sources, tuple(starts), parts[0].origin.unit)
    return RawTable(columns, origin, "." if all(part.decimal for part in parts) else "")


def _joined(pieces: list[Cells]) -> Cells:
    types = {piece.typed.type for piece in pieces if piece.typed is not None}
    if len(types) != 1:
        return Cells(_concatenated([piece.as_texts().cast(TEXT) for piece in pieces]))
    [common] = types
    typed = [
        pa.chunked_array([pa.nulls(len(piece.texts), common)]) if piece.typed is None else piece.typed
        for piece in pieces
    ]
    return Cells(_concatenated([piece.texts.cast(TEXT) for piece in pieces]), _concatenated(typed))


def _concatenated(arrays: list[pa.ChunkedArray]) -> pa.ChunkedArray:
    return pa.chunked_array([chunk for array in arrays for chunk in array.chunks], arrays[0].type)
