"""Dates with or without a time, by the cell and by the column."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import cast_or_none, distinct_texts, text_array
from glass.table.cells.conventions import Order
from glass.table.cells.days import has_dots, read_day
from glass.table.cells.missing import is_missing, tidied
from glass.table.cells.times import Time, read_time
from glass.table.dictionaries import decoded, for_each_cell

MONTH_AND_YEAR = re.compile(r"\s*[^\W\d_]{3,9}\.?-\d\d\s*")

# Every date has two numbers, unless it is written as 20260301.
_DAY_AND_YEAR = re.compile(r"\d\D+\d|\d{8}")
# Arrow reads this pattern too.
_DAY_THEN_TIME = re.compile(r"(?s)^(?P<day>.*?)(?:(?:T|,? +(?:at |- )?)(?P<time>[0-9][0-9]?:[0-9][0-9].*))?$")
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?"
# These rewrite other arrangements as a day followed by a time with colons.
_REARRANGEMENTS = [
    (rf"(.*[a-z] +\d\d?) ({_CLOCK})( \S+)? (\d{{4}})( \S+)?", r"\1 \4 \2\3\5"),  # asctime
    (rf"({_CLOCK}),? (.+)", r"\2 \1"),  # 10:00 1 Mar 2026
    (r"\[?(\d\d/[a-z]{3}/\d{4}):([^]]+)\]?", r"\1 \2"),  # Web servers' logs
    (r"(\d{4}):(\d\d):(\d\d) (.+)", r"\1-\2-\3 \4"),  # Exif
    (r"(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(.*)", r"\1-\2-\3 \4:\5:\6\7"),
    (r"(\d{8})[ ;_-]?(\d\d)(\d\d)(\d\d)", r"\1 \2:\3:\4"),
    (r"(.{8,}) (\d\d?)\.(\d\d)\.(\d\d)(\.\d+)?( [ap]m)?", r"\1 \2:\3:\4\5\6"),
    (r"(.{8,}) (\d\d?)\.(\d\d)", r"\1 \2:\3"),
    (r"(\d{4}-\d\d-\d\d)[T ](\d\d)", r"\1 \2:00"),
    (r"(.{6,}) (\d\d?) ?([ap]m)", r"\1 \2:00 \3"),
    (rf"(.+) (?:오전|午前|上午) ?({_CLOCK})", r"\1 \2 AM"),
    (rf"(.+) (?:오후|午後|下午) ?({_CLOCK})", r"\1 \2 PM"),
]
_SHORTEST_WITH_TIME, _LONGEST = len("1/3/26 9am"), 120
_DAY_ALONE = re.compile(r"\d+[-/.]\d+[-/.]\d+")
_ISO_START = re.compile(r"\d{4}-\d\d-\d\d")
_OFFSET_AT_END = re.compile(r"(Z|[-+]\d\d:?(\d\d)?)$")
_WITH_ANY_MONTH = re.compile(r"\b\d\d?\.?[-/ ](de )?[^\W\d_]{3,12}\.?[-/ ](de )?(19|20)\d\d\b")
_LANGUAGES = (
    "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "fi", "pl", "cs", "ro", "tr", "ru", "uk", "id",
)  # fmt: skip
_FEW = 50
"""So many cells are read sooner one by one than as a column."""
_NO_ROWS = np.empty(0, np.intp)


class Moment(NamedTuple):
    clock: np.datetime64
    """The day and hour as written."""
    offset: int | None = None
    """Minutes east of UTC."""

    @property
    def instant(self) -> np.datetime64:
        """In UTC. A time without an offset is taken as written."""
        return self.clock - np.timedelta64(self.offset or 0, "m")


class Dates(NamedTuple):
    """A column of text, read in one way."""

    values: NDArray[np.datetime64]
    """The days and hours as written."""
    invalid_rows: NDArray[np.intp]
    """The rows that hold something other than a date or a missing cell."""
    offsets: NDArray[np.float32] | None = None
    """Minutes east of UTC, and NaN for a cell without. None if no cell has one."""


def read_moment(text: str) -> Moment | None:
    """The date in a cell, if it holds one whose day and month can be told apart. `Jan-26` is a month."""
    meanings = date_meanings(f"1-{text.strip()}" if MONTH_AND_YEAR.fullmatch(text) else text)
    return meanings[0] if len(set(meanings)) == 1 or (meanings and has_dots(text)) else None


def read_moments(texts: list[str]) -> tuple[NDArray[np.datetime64], NDArray[np.float64]]:
    """`read_moment` for each text: the clocks, and the offsets. They are NaT and NaN where there is none."""
    clocks, offsets = np.full(len(texts), "NaT", "datetime64[ms]"), np.full(len(texts), np.nan)
    if len(texts) > _FEW:
        readings = read_dates(text_array(text if text.isascii() else "" for text in texts))
        dmy, mdy = readings["dmy"].values, readings["mdy"].values
        clocks = np.where(np.isnat(dmy), mdy, np.where(np.isnat(mdy) | (dmy == mdy), dmy, clocks))
        if (known := readings["dmy"].offsets) is not None:
            offsets = np.where(np.isnat(clocks), offsets, known)
    for row in np.flatnonzero(np.isnat(clocks)).tolist():
        if moment := read_moment(texts[row]):
            clocks[row], offsets[row] = moment.clock, np.nan if moment.offset is None else moment.offset
    return clocks, offsets


def read_date(text: str) -> np.datetime64 | None:
    """Like `read_moment`, but gives the instant in UTC."""
    moment = read_moment(text)
    return moment.instant if moment else None


def date_meanings(text: str, locale: str = "", is_expected: bool = False) -> list[Moment]:
    """Each date that a cell could be: with the day first, then with the month first, or else the year."""
    if len(text) > _LONGEST or not _DAY_AND_YEAR.search(text):
        return []
    match = _DAY_THEN_TIME.match(_rearranged(text.strip()))
    assert match
    time = read_time(match["time"] or "")
    if time is None:
        return []
    dmy, mdy, ymd = read_day(match["day"], locale, is_expected)
    since_midnight = np.timedelta64(time.milliseconds, "ms")
    days = (dmy, mdy) if dmy or mdy else (ymd,)
    return [Moment(np.datetime64(day, "ms") + since_midnight, time.offset) for day in days if day]


def without_time(text: str) -> str:
    return _DAY_THEN_TIME.sub(r"\g<day>", text.strip())


def language_of(text: str) -> str | None:
    """For a date whose month is not in English, a language that has its name. Only messages use it."""
    if not _WITH_ANY_MONTH.search(text[:_LONGEST]) or date_meanings(text):
        return None
    return next((language for language in _LANGUAGES if date_meanings(text, language)), None)


def read_dates(texts: pa.ChunkedArray, locale: str = "", is_expected: bool = False) -> dict[Order, Dates]:
    """The column read in each order. `ymd` is there only if some cell is like `26/03/01`."""
    dates = _iso_dates(texts)
    if dates is None:
        texts = tidied(texts)
        dates = _iso_dates(texts)
    if dates is not None:
        return {"dmy": dates, "mdy": dates}

    days, times = _days_and_times(texts)
    day_texts, day_places = distinct_texts(days)
    is_filled = np.array([not is_missing(text) for text in day_texts])[day_places]
    by_order = np.array([read_day(text, locale, is_expected) for text in day_texts], "datetime64[D]")
    since_midnight: NDArray[np.timedelta64] = np.zeros(1, "timedelta64[ms]")
    offsets = None
    if times is not None:
        time_texts, time_places = distinct_texts(times)
        read = [read_time(text) or (None, None) for text in time_texts]
        since_midnight = np.array([each[0] for each in read], "timedelta64[ms]")[time_places]
        offsets = offsets_of([each[1] for each in read], time_places)
        is_filled |= np.array([bool(text) for text in time_texts])[time_places]

    def in_order(place: int) -> Dates:
        values = by_order[:, place].astype("datetime64[ms]")[day_places] + since_midnight
        return Dates(values, np.flatnonzero(is_filled & np.isnat(values)), offsets)

    readings: dict[Order, Dates] = {"dmy": in_order(0), "mdy": in_order(1)}
    return readings if np.isnat(by_order[:, 2]).all() else readings | {"ymd": in_order(2)}


def offsets_of(distinct: list[int | None], places: NDArray[np.int32]) -> NDArray[np.float32] | None:
    return None if distinct.count(None) == len(distinct) else np.array(distinct, np.float32)[places]


def _rearranged(text: str) -> str:
    if _SHORTEST_WITH_TIME <= len(text) <= _LONGEST and not _DAY_ALONE.fullmatch(text):
        for pattern, replacement in _REARRANGEMENTS:
            if match := re.fullmatch(pattern, text, re.ASCII | re.IGNORECASE):
                return match.expand(replacement)
    return text


def _days_and_times(texts: pa.ChunkedArray) -> tuple[pa.ChunkedArray, pa.ChunkedArray | None]:
    """Parses days and times separately, since each repeats even when whole cells do not."""
    filled = texts.drop_null()
    if any(_rearranged(text) != text for text in filled[:3].to_pylist() + filled[-3:].to_pylist()):
        distinct, places = distinct_texts(texts)
        texts = text_array(map(_rearranged, distinct)).take(places)
    if not pc.any(pc.match_substring(texts, ":")).as_py():
        return texts, None
    days, times = pc.extract_regex(texts, _DAY_THEN_TIME.pattern).flatten()
    return days, times


def _iso_dates(texts: pa.ChunkedArray) -> Dates | None:
    first = (texts.drop_null() if texts.null_count else texts)[:1].to_pylist()
    if not all(map(_ISO_START.match, first)):
        return None
    ending = _OFFSET_AT_END.search("".join(first)[len("2026-03-01") :])
    types = (pa.timestamp(unit, "UTC" if ending else None) for unit in ("ms", "us"))
    casts = (for_each_cell(partial(cast_or_none, to=each), texts) for each in types)
    instants = next((each.astype("datetime64[ms]", copy=False) for each in casts if each is not None), None)
    if instants is None or not ending:
        return None if instants is None else Dates(instants, _NO_ROWS)
    texts = decoded(texts)
    if pc.all(pc.ends_with(texts, ending[0])).as_py():
        offset = _offset_at_end(ending[0])
        instants += np.timedelta64(offset, "m")
        return Dates(instants, _NO_ROWS, np.full(len(texts), offset, np.float32))
    ends = pc.binary_slice(texts.cast(pa.large_binary()), -len("+00:00"), _LONGEST)
    distinct, places = distinct_texts(ends.cast(pa.large_string()))
    offsets = np.array([_offset_at_end(text) for text in distinct])[places]
    return Dates(instants + offsets.astype("timedelta64[m]"), _NO_ROWS, offsets.astype(np.float32))


def _offset_at_end(text: str) -> int:
    match = _OFFSET_AT_END.search(text)
    return (match and (read_time(f"0:00{match[0]}") or Time(0)).offset) or 0
