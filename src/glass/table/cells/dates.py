"""Dates and times in their usual spellings."""

import re
from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import MOMENT, TEXT, cast_or_none, distinct_texts
from glass.table.cells.missing import is_missing, tidied

MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {"sept": 9} | {
    name: number for number, month in enumerate(MONTH_NAMES.split(), 1) for name in (month, month[:3])
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
# Where a spelling has no `month`, its `first` and `second` numbers are the day and the month in some order.
_SPELLINGS = [
    re.compile(_WEEKDAY + spelling, re.ASCII | re.IGNORECASE)
    for spelling in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?|[a-z]{3})(?P=mark)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/.]|\. )(?P<second>\d\d?)(?P=mark)(?P<year>\d{4})",
        # With a short year, 1.2.10 is a version and 20-11-12 could be anything.
        r"(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<year>\d\d)",
        r"(?P<first>\d\d)\.(?P<second>\d\d)\.(?P<year>\d\d)",
        rf"{_DAY}(?:[-/]| +| of ){_MONTH}(?:[-/]|,? +){_YEAR}",
        rf"{_MONTH}(?:[-/]| +){_DAY}(?:[-/]|, *| +){_YEAR}",
        r"(?P<year>\d{4})[年년] ?(?P<month>\d\d?)[月월] ?(?P<day>\d\d?)[日일]",
    )
]
# Read by both Python and Arrow.
_DAY_THEN_TIME = r"(?s)^(?P<day>.*?)(?:(?:T|,? (?:at )?)(?P<time>[0-9][0-9]?:[0-9][0-9].*))?$"
_TIME = re.compile(
    r"(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?(?:[ \u202f]?([ap])\.?m\.?)?"
    r" ?(?:Z|UTC|GMT)?(?:([-+])([01]\d):?([0-5]\d)?)?",
    re.ASCII | re.IGNORECASE,
)


class Dates(NamedTuple):
    """A column of text, read in one way."""

    values: NDArray[np.datetime64]
    strays: NDArray[np.intp]
    """The rows that hold something other than a date or a missing cell."""


def read_date(text: str) -> np.datetime64 | None:
    """The date in a cell, if it holds one whose day and month can be told apart."""
    meanings = date_meanings(text)
    return meanings[0] if len(set(meanings)) == 1 or (meanings and has_dots(text)) else None


def has_dots(text: str) -> bool:
    """Whether a date is written like 1.3.2026. Wherever that is the custom, the day comes first."""
    return bool(re.search(r"\d\. ?\d\d?\. ?\d\d", text))


def date_meanings(text: str) -> list[np.datetime64]:
    """Each date that a cell could be: with the day first, then with the month first."""
    match = re.match(_DAY_THEN_TIME, text.strip())
    assert match
    time = _milliseconds(match["time"] or "")
    if time is None:
        return []
    return [np.datetime64(day, "ms") + np.timedelta64(time, "ms") for day in _days(match["day"]) if day]


def read_dates(texts: pa.ChunkedArray) -> tuple[Dates, Dates]:
    """The column read with the day first, and with the month first."""
    values = _iso_dates(texts)
    if values is None:
        texts = tidied(texts)
        values = _iso_dates(texts)
    if values is not None:
        dates = Dates(values, np.empty(0, np.intp))
        return dates, dates

    # Days repeat and times repeat, even where no two cells are alike.
    days, times = texts, pa.chunked_array([pa.nulls(len(texts), TEXT)])
    if pc.any(pc.match_substring(texts, ":")).as_py():
        days, times = pc.extract_regex(texts, _DAY_THEN_TIME).flatten()
    day_texts, day_places = distinct_texts(days)
    time_texts, time_places = distinct_texts(times)
    offsets = np.array([_milliseconds(text) for text in time_texts], "timedelta64[ms]")[time_places]
    is_filled = np.array([not is_missing(text) for text in day_texts])[day_places]
    is_filled |= np.array([bool(text) for text in time_texts])[time_places]
    both_ways = np.array([_days(text) for text in day_texts], "datetime64[D]")
    day_first, month_first = (both_ways[day_places, way] + offsets for way in (0, 1))
    return (
        Dates(day_first, np.flatnonzero(is_filled & np.isnat(day_first))),
        Dates(month_first, np.flatnonzero(is_filled & np.isnat(month_first))),
    )


def _iso_dates(texts: pa.ChunkedArray) -> NDArray[np.datetime64] | None:
    for moment in (MOMENT, pa.timestamp("us"), pa.timestamp("us", "UTC")):
        values = cast_or_none(texts, moment)
        if values is not None:
            return values.astype("datetime64[ms]", copy=False)
    return None


def _days(text: str) -> tuple[date | None, date | None]:
    """What a date without a time means with the day first, and with the month first."""
    match = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if not match:
        return None, None
    year = int(match["year"])
    if len(match["year"]) == 2:
        year += 1900 if year >= 69 else 2000
    if "month" in match.re.groupindex:
        month = int(match["month"]) if match["month"].isdigit() else _MONTHS.get(match["month"].lower(), 0)
        day = _day(year, month, int(match["day"]))
        return day, day
    first, second = int(match["first"]), int(match["second"])
    return _day(year, second, first), _day(year, first, second)


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _milliseconds(time: str) -> int | None:
    """How long after midnight a time is, in UTC if it has an offset."""
    if not time:
        return 0
    match = _TIME.fullmatch(time)
    if not match:
        return None
    hour, minute, second, fraction, half, sign, offset_hours, offset_minutes = match.groups("")
    hours = int(hour)
    if hours > (12 if half else 23):
        return None
    if half:
        hours = hours % 12 + (12 if half in "pP" else 0)
    offset = int(offset_hours or 0) * 60 + int(offset_minutes or 0)
    minutes = hours * 60 + int(minute) + (offset if sign == "-" else -offset)
    return (minutes * 60 + int(second or 0)) * 1000 + int(fraction[:3].ljust(3, "0"))
