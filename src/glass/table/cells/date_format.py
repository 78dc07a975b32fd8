"""Dates in the spelling that `dateFormat` gives."""

import re
from datetime import UTC, datetime, timedelta

import numpy as np
import pyarrow as pa

from glass.block.section import Text
from glass.block.steps import Period
from glass.errors import BlockError, nearest, quoted
from glass.table.arrays import distinct_texts
from glass.table.cells.conventions import Order
from glass.table.cells.dates import Dates, Moment, offsets_of
from glass.table.cells.languages import in_english
from glass.table.cells.missing import is_missing

_DIRECTIVES = {
    "yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "m": "%m", "dddd": "%A", "ddd": "%a",
    "dd": "%d", "d": "%d", "hh:mm:ss": "%H:%M:%S", "h:mm:ss": "%H:%M:%S", "hh:mm": "%H:%M", "h:mm": "%H:%M",
    "hhmmss": "%H%M%S", "hhmm": "%H%M", "hh": "%H",
}  # fmt: skip
_LETTERS = re.compile("|".join(_DIRECTIVES), re.IGNORECASE)
_EXAMPLE = datetime(2026, 11, 25, tzinfo=UTC)
_OTHER_NAMES = dict.fromkeys(["epoch", "unix", "timestamp", "seconds", "milliseconds", "%s", "x"], "epoch")
_OTHER_NAMES |= dict.fromkeys(["excel", "serial"], "excel")


class DatePattern:
    """A `strptime` format, or one written as Obsidian and spreadsheets write them: `DD/MM/YYYY`."""

    def __init__(self, written: str, locale: str = "") -> None:
        self.locale = locale
        self.format = str(written)
        if "%" not in written:
            self.format = _LETTERS.sub(lambda letters: _DIRECTIVES[letters[0].lower()], written)
        try:
            example = _EXAMPLE.strftime(self.format)
            is_usable = bool(re.search("%[YyG]", self.format) and datetime.strptime(example, self.format))
        except ValueError, re.error:
            is_usable = False
        if not is_usable:
            problem = f"`dateFormat` {quoted(written)} does not spell a date with its year"
            hint = "write it like '%d/%m/%Y' or DD/MM/YYYY, or as `epoch` or `excel`"
            if other := nearest(written, _OTHER_NAMES):
                hint = f"did you mean `{_OTHER_NAMES[other]}`?"
            raise BlockError(f"{problem}; {hint}", written.line if isinstance(written, Text) else None)
        # With nothing between the parts, `strptime` would take 20261 for a date.
        self.length = len(example) if example.isdigit() else None

    @property
    def order(self) -> Order | None:
        """The format's order, by which cells that differ a little from it, as by a time, are read."""
        day, month = self.format.find("%d"), self.format.find("%m")
        if min(day, month) < 0 or self.format.startswith("%Y"):
            return None
        return "ymd" if self.format.startswith("%y") else "dmy" if day < month else "mdy"

    @property
    def period(self) -> Period | None:
        """What each date stands for, if the format has no day."""
        directives = set(re.findall("%(.)", self.format))
        if directives <= set("Yy"):
            return "year"
        return "month" if directives <= set("YymbB") else None

    def read_moment(self, text: str) -> Moment | None:
        text = text.strip()
        if self.length not in (None, len(text)):
            return None
        moment = _parsed(text, self.format)
        if not moment and re.search("%[bB]", self.format):
            english = re.sub(r"%[bB]\.?", "%b", re.sub(r"^%[aA]\W*", "", self.format))
            moment = _parsed(in_english(text, self.locale or "en-GB"), english)
        return moment

    def read_dates(self, texts: pa.ChunkedArray) -> Dates:
        distinct, places = distinct_texts(texts)
        moments = [self.read_moment(text) or (None, None) for text in distinct]
        values = np.array([each[0] for each in moments], "datetime64[ms]")
        is_invalid = np.isnat(values) & np.array([not is_missing(text) for text in distinct], bool)
        offsets = offsets_of([each[1] for each in moments], places)
        return Dates(values[places], np.flatnonzero(is_invalid[places]), offsets)


def _parsed(text: str, directives: str) -> Moment | None:
    try:
        moment = datetime.strptime(text, directives)
    except ValueError:
        return None
    offset = moment.utcoffset()
    clock = np.datetime64(moment.replace(tzinfo=None), "ms")
    return Moment(clock, None if offset is None else offset // timedelta(minutes=1))
