"""Dates in the spelling that `dateFormat` gives."""

import re
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.table.arrays import distinct_texts
from glass.table.cells.dates import Dates
from glass.table.cells.missing import is_missing

_DIRECTIVES = {
    "yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "m": "%m", "dd": "%d", "d": "%d",
    "hh:mm:ss": "%H:%M:%S", "hh:mm": "%H:%M", "h:mm": "%H:%M",
}  # fmt: skip
_LETTERS = re.compile("|".join(_DIRECTIVES), re.IGNORECASE)
_EXAMPLE = datetime(2026, 11, 25, tzinfo=UTC)


class DateFormat:
    """A `strptime` format, or one written as Obsidian and spreadsheets write them: `DD/MM/YYYY`."""

    def __init__(self, written: Text) -> None:
        self.written = written
        self.format = str(written)
        if "%" not in written:
            self.format = _LETTERS.sub(lambda letters: _DIRECTIVES[letters[0].lower()], written)
        try:
            example = _EXAMPLE.strftime(self.format)
            is_usable = bool(re.search("%[YyG]", self.format) and datetime.strptime(example, self.format))
        except (ValueError, re.error):
            is_usable = False
        if not is_usable:
            problem = f"`dateFormat` {quoted(written)} does not spell a date with its year"
            raise BlockError(f"{problem}; write it like '%d/%m/%Y' or DD/MM/YYYY", written.line)
        # With nothing between the parts, `strptime` would take 20261 for a date.
        self.length = len(example) if example.isdigit() else None

    @property
    def is_day_first(self) -> bool | None:
        day, month = self.format.find("%d"), self.format.find("%m")
        return None if min(day, month) < 0 or self.format.startswith(("%Y", "%y")) else day < month

    def read_date(self, text: str) -> datetime | None:
        text = text.strip()
        if self.length not in (None, len(text)):
            return None
        try:
            moment = datetime.strptime(text, self.format)
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        except (ValueError, OverflowError):
            return None

    def read_dates(self, texts: pa.ChunkedArray) -> Dates:
        distinct, places = distinct_texts(texts)
        values = np.array([self.read_date(text) for text in distinct], "datetime64[ms]")
        is_stray = np.isnat(values) & np.array([not is_missing(text) for text in distinct], bool)
        return Dates(values[places], np.flatnonzero(is_stray[places]))
