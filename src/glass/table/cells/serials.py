"""Dates written as numbers: `dateFormat: epoch` and `dateFormat: excel`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from glass.table.arrays import Floats
from glass.table.cells.dates import Dates
from glass.table.cells.numbers import read_number, read_numbers

_DAY = 86_400_000
_YEAR_1, _YEAR_10000 = -62_135_596_800_000, 253_402_300_800_000
_EXCEL_1970 = 25_569


class Serial(NamedTuple):
    """One way to count time."""

    milliseconds: Callable[[Floats], Floats]
    """Converts its numbers to milliseconds since 1970."""
    is_likely: Callable[[float], bool]
    """Whether a number is of the size that present-day dates have."""
    is_utc: bool

    def read_dates(self, texts: pa.ChunkedArray) -> Dates:
        numbers = min((read_numbers(texts, mark) for mark in ".,"), key=lambda each: len(each.invalid_rows))
        return self.dates_of(numbers.values, numbers.invalid_rows)

    def dates_of(self, numbers: Floats, invalid_rows: NDArray[np.intp]) -> Dates:
        # Programs write 0 for a time that they do not have.
        times = self.milliseconds(np.where(numbers == 0, np.nan, numbers))
        is_outside = (times < _YEAR_1) | (times >= _YEAR_10000)
        values = np.where(is_outside, np.nan, times).round().astype("datetime64[ms]")
        offsets = np.zeros(len(values), np.float32) if self.is_utc else None
        return Dates(values, np.union1d(invalid_rows, np.flatnonzero(is_outside)), offsets)


def _thousands(size: Floats) -> Floats:
    """0 for seconds, 1 for milliseconds, 2 for microseconds and 3 for nanoseconds."""
    return np.searchsorted([1e11, 1e14, 1e17], size, side="right").astype(np.float64)


def _from_epoch(numbers: Floats) -> Floats:
    sizes = np.abs(numbers)
    # Each number has the unit of the largest, unless its own size makes it a date from 2001 to 2096.
    own, largest = _thousands(sizes), _thousands(np.fmax.reduce(sizes, initial=0, keepdims=True))
    seconds = numbers / 1000**own
    return np.where((seconds >= 1e9) & (seconds < 4e9), seconds, numbers / 1000**largest) * 1000


def _is_likely_epoch(number: float) -> bool:
    return any(1e8 <= number / 1000**power < 4e9 for power in range(4))


def _from_excel(days: Floats) -> Floats:
    # Excel takes 1900 for a leap year. Its eight or so decimals are good to a second.
    days = np.where(days < 60, days + 1, days) - _EXCEL_1970
    return np.round(np.clip(days, -1e9, 1e9) * (_DAY / 1000)) * 1000


SERIALS = {
    "epoch": Serial(_from_epoch, _is_likely_epoch, is_utc=True),
    "excel": Serial(_from_excel, lambda number: 10_000 <= number < 73_000, is_utc=False),
}


def likely_serial(text: str) -> str | None:
    """`epoch` or `excel`, for a number of a size that suits one."""
    number = read_number(text, "")
    return next((name for name, serial in SERIALS.items() if number and serial.is_likely(number)), None)


def serial_hint(text: str) -> str | None:
    name = likely_serial(text)
    return name and f"add `dateFormat: {name}` under `data`"
