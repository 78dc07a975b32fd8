"""Text that names a stretch of time, such as `2026-01`, `Q3 2025` or `Feb`."""

import re
from datetime import date
from itertools import pairwise, takewhile

import pandas as pd

from glass.block.steps import Period
from glass.table.cells.languages import month_numbers

FREQUENCIES: dict[Period, str] = {
    "hour": "h",
    "day": "D",
    "week": "W-SUN",
    "month": "M",
    "quarter": "Q",
    "year": "Y",
}
"""pandas' names for the periods, from the shortest."""

_MONTH = r"(?P<part>[^\W\d_]{3,12})\.?"
_NUMBERED_MONTH = re.compile("(?:0?[1-9]|1[0-2])[月월]")
_WEEKS = 53
_BY_COUNT: dict[int, Period] = {1: "year", 4: "quarter", 12: "month", _WEEKS: "week"}
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)"
_SEASON = re.compile(rf"{_YEAR}[/–](?:19|20)?(?P<end>\d\d)")
_FISCAL_YEAR = r"FY ?['’]?(?P<year>\d\d(?:\d\d)?)"


def _spellings(*patterns: tuple[str, int]) -> list[tuple[re.Pattern[str], int]]:
    """Each spelling comes with how many of its periods make a year."""
    return [(re.compile(pattern, re.IGNORECASE), periods) for pattern, periods in patterns]


_SPELLINGS = _spellings(
    (rf"{_YEAR}(?:[-/.]| ?M)(?P<part>0?[1-9]|1[0-2])", 12),
    (rf"(?P<part>0?[1-9]|1[0-2])[-/.]{_YEAR}", 12),
    (rf"{_MONTH}(?:[-,/ ]*| de ){_YEAR}(?: ?г\.)?", 12),
    (rf"{_YEAR}\.?[-/ ]{_MONTH}", 12),
    (rf"{_MONTH}[- ]['’]?(?P<year>(?<=['’])\d\d)", 12),
    (rf"{_YEAR}[-/ ]?Q(?P<part>[1-4])", 4),
    (rf"Q(?P<part>[1-4])[-/ ]?{_YEAR}", 4),
    (rf"{_YEAR}[- ]?W(?P<part>[0-5]?\d)", _WEEKS),
    (rf"{_YEAR}(?P<part>)", 1),
)
# These have an order, but no dates that glass knows.
_UNDATED_SPELLINGS = _spellings(
    (rf"{_YEAR}[-/ ]?H(?P<part>[12])", 2),
    (rf"H(?P<part>[12])[-/ ]?{_YEAR}", 2),
    (rf"{_FISCAL_YEAR}[-/ ]?Q(?P<part>[1-4])", 4),
    (rf"Q(?P<part>[1-4])[-/ ]?{_FISCAL_YEAR}", 4),
    (rf"{_FISCAL_YEAR}(?P<part>)", 1),
)


def places_in_time(labels: list[str], locale: str = "", is_one_run: bool = True) -> list[int] | None:
    """For each label, how many periods from some origin it lies. None unless all are periods of one sort.

    Month names are English or the locale's. Unless `is_one_run`, a label at either end may be a filter's.
    """
    if not labels:
        return None
    if re.fullmatch(_MONTH, labels[0]):
        months = months_named(labels, locale)
        return months and _within_a_year(months, is_one_run)
    if all(map(_NUMBERED_MONTH.fullmatch, labels)):
        return _within_a_year([int(label[:-1]) for label in labels], is_one_run)
    for spelling, periods in _SPELLINGS + _UNDATED_SPELLINGS:
        if spelling.fullmatch(labels[0]):
            matches = [match for label in labels if (match := spelling.fullmatch(label))]
            parts = len(matches) == len(labels) and _numbers([match["part"] for match in matches], locale)
            if parts:
                years = [int(match["year"]) for match in matches]
                return [_place(year, part, periods) for year, part in zip(years, parts, strict=True)]
    return seasons(labels)


def seasons(labels: list[str]) -> list[int] | None:
    """The year that each label such as `2024/25` starts in. None unless all are so."""
    found = list(takewhile(bool, map(_SEASON.fullmatch, labels)))
    years = [
        int(each["year"]) for each in found if each and (int(each["year"]) + 1) % 100 == int(each["end"])
    ]
    return years if len(years) == len(labels) else None


def months_named(labels: list[str], locale: str) -> list[int] | None:
    """Each label's month, from 1. None unless all are names of months."""
    are_words = all(re.fullmatch(_MONTH, label) for label in labels)
    return _numbers([label.removesuffix(".") for label in labels], locale) if are_words else None


def period_named(text: str) -> pd.Period | None:
    """The year, quarter, month or week that a text spells, with all four digits of its year."""
    for spelling, periods in _SPELLINGS:
        match = spelling.fullmatch(text)
        if match and len(match["year"]) == 4 and (parts := _numbers([match["part"]], "")):
            year, earlier = int(match["year"]), max(parts[0] - 1, 0)
            return (
                pd.Period(date(year, 1, 4 if periods == _WEEKS else 1), FREQUENCIES[_BY_COUNT[periods]])
                + earlier
            )
    return None


def length_of(period: pd.Period) -> Period:
    [length] = (name for name, code in FREQUENCIES.items() if period.asfreq(code) == period)
    return length


def period_name(start: date, period: Period | None) -> str | None:
    """The ISO name that `period_named` reads. None for a day or less."""
    year, week, _ = start.isocalendar()
    names: dict[Period | None, str] = {
        "year": f"{start.year}",
        "quarter": f"{start.year}-Q{(start.month + 2) // 3}",
        "month": f"{start.year}-{start.month:02}",
        "week": f"{year}-W{week:02}",
    }
    return names.get(period)


def _place(year: int, part: int, periods: int) -> int:
    if year < 100:
        year += 2000 if year < 70 else 1900
    if periods == _WEEKS:
        return date.fromisocalendar(year, 1, 1).toordinal() // 7 + part
    return year * periods + part


def _numbers(parts: list[str], locale: str) -> list[int] | None:
    """The parts as numbers, if all are digits or all are month names."""
    if all(part.isdecimal() or not part for part in parts):
        return [int(part or 0) for part in parts]
    months = month_numbers() | (month_numbers(locale) if locale else {})
    numbers = [months.get(part.lower(), 0) for part in parts]
    return numbers if all(numbers) else None


def _within_a_year(months: list[int], is_one_run: bool) -> list[int]:
    """The months' places in order. They may run through a new year, as Nov, Dec, Jan do, either way."""
    forwards, backwards = ([(month - start) % 12 for month in months] for start in (months[0], months[-1]))
    if all(0 < later - earlier <= 3 for earlier, later in pairwise(forwards)):
        return forwards
    is_newest_first = all(later - earlier == 1 for later, earlier in pairwise(backwards))
    # `Jan`, `Dec` alone are more likely the ends of one year.
    has_evidence = len(months) > 2 if is_one_run else 1 in months[1:] and 12 in months[:-1]
    return backwards if is_newest_first and has_evidence else months
