"""Days in their usual spellings, without a time."""

import re
from datetime import date
from functools import cache
from typing import NamedTuple

from glass.table.cells.languages import in_english, month_numbers

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? +)?"
_REMARK = r"(?:,? \(?(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\)?| ?\([^\d)]\)| as of \S+)?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"['’]?(?P<year>\d{4}|\d\d)"


# Where a spelling has no `month`, the order of its `first` and `second` numbers and its `year` is open.
_SPELLINGS = (
    r"(?P<year>\d{4})(?P<mark>[-/.]|\. )(?P<month>\d\d?|[a-z]{3})(?P=mark)(?P<day>\d\d?)\.?",
    r"(?P<first>\d\d?)(?P<mark>[-/.]|\. )(?P<second>\d\d?)(?P=mark)(?P<year>\d{4})\.?",
    r"(?P<first>\d\d?)/ ?(?P<second>\d\d?)[/'](?P<year>\d\d)",
    r"(?P<first>\d\d)\.(?P<second>\d\d)\.(?P<year>\d\d)",
    rf"{_DAY}(?:[-/]| *| of ){_MONTH}(?:[-/]|,? *){_YEAR}",
    rf"{_MONTH}(?:[-/]| +){_DAY}(?:[-/]|, *| +){_YEAR}",
    rf"(?P<year>\d{{4}})[.,]? {_MONTH} {_DAY}",
    r"(?P<year>\d{4})[年년] ?(?P<month>\d\d?)[月월] ?(?P<day>\d\d?)[日일]",
)
# Unless dates are expected, 20260321 is a number, 1.2.10 a version and 20-11-12 a bank's code.
_WHERE_EXPECTED = (
    *_SPELLINGS,
    r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<first>\d\d?)(?P<mark>[-.])(?P<second>\d\d?)(?P=mark)(?P<year>\d\d)",
)


class DayCandidates(NamedTuple):
    """What one text means in each order."""

    dmy: date | None = None
    mdy: date | None = None
    ymd: date | None = None
    """Only for three short numbers, such as `26/03/01`."""


def read_day(text: str, locale: str = "", is_expected: bool = False) -> DayCandidates:
    """`is_expected` says that the column's name or type suggests dates."""
    spellings = _WHERE_EXPECTED if is_expected else _SPELLINGS
    days = _read(text, spellings)
    return _read(in_english(text, locale), spellings) if locale and not any(days) else days


def has_dots(text: str) -> bool:
    """Whether a date is written like 1.3.2026. Wherever that is the custom, the day comes first."""
    return bool(re.search(r"(?<![\d.])(?<!\. )\d\d?\. ?\d\d?\. ?\d\d", text))


@cache
def _compiled(spelling: str) -> re.Pattern[str]:
    """Compiled at first use, since most files need only the first."""
    return re.compile(_WEEKDAY + spelling + _REMARK, re.ASCII | re.IGNORECASE)


def _read(text: str, spellings: tuple[str, ...]) -> DayCandidates:
    match = next(filter(None, (_compiled(spelling).fullmatch(text) for spelling in spellings)), None)
    if not match:
        return DayCandidates()
    year = match["year"]
    if "month" in match.re.groupindex:
        month = match["month"]
        day = _day(year, month if month.isdigit() else month_numbers().get(month.lower(), 0), match["day"])
        return DayCandidates(day, day)
    first, second = match["first"], match["second"]
    year_first = _day(first, second, year) if len(first) == len(year) else None
    return DayCandidates(_day(year, second, first), _day(year, first, second), year_first)


def _day(year: str, month: str | int, day: str) -> date | None:
    century = 0 if len(year) > 2 else 1900 if year >= "69" else 2000
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None
