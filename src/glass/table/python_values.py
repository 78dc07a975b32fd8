"""The Python values of JSON, YAML and workbooks, as numbers and text."""

import json
import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from glass.table.arrays import text_array
from glass.table.cells.numbers import LARGEST_EXACT


def exact_floats(values: Sequence[float | None]) -> NDArray[np.float64]:
    """NaN for None, and for a whole number with more digits than a float holds."""
    with suppress(OverflowError):
        numbers = np.array(values, np.float64)
        if not (np.abs(numbers) > LARGEST_EXACT).any():
            return numbers
    return np.array([value if _is_number(value) else None for value in values], np.float64)


def text_cells(texts: Sequence[str | None]) -> pa.ChunkedArray:
    """An empty text becomes null."""
    try:
        return text_array([text or None for text in texts] if "" in texts else texts)
    except UnicodeEncodeError:  # JSON can spell half of a surrogate pair.
        return text_array([text.encode(errors="replace").decode() if text else None for text in texts])


def written_out(values: Sequence[Any]) -> list[str | None]:
    """Each value as a cell's text. Numbers that a float holds give None."""
    return [value if type(value) is str else _as_text(value) for value in values]


def _is_number(value: object) -> bool:
    if type(value) is int:
        return abs(value) <= LARGEST_EXACT
    return type(value) is float and math.isfinite(value)


def _as_text(value: Any) -> str | None:
    if isinstance(value, date):
        return value.isoformat()
    if value is None or type(value) is float or _is_number(value):
        return None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(map(_list_item, value))
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _list_item(text: str) -> str:
    """Quoted as in CSV if it has a comma or a quote, so that `explode` can split the list again."""
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text
