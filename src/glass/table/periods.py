"""Text that names a stretch of time, such as `2026-01`, `Q3 2025` or `Feb`."""

import re
from datetime import date
from itertools import pairwise

from glass.table.cells.dates import MONTH_NAMES

_MONTHS = {name[:size]: month for month, name in enumerate(MONTH_NAMES.split()) for size in (3, 4, 9)}
_WEEKS = 53
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)"
# Each spelling, with how many of its periods make a year.
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), periods)
    for pattern, periods in [
        (rf"{_YEAR}(?:[-/.]| ?M)(?P<part>0?[1-9]|1[0-2])", 12),
        (rf"(?P<part>0?[1-9]|1[0-2])[-/.]{_YEAR}", 12),
        (rf"(?P<part>{'|'.join(_MONTHS)})\.?[-,/ ]*{_YEAR}", 12),
        (rf"{_YEAR}[-/ ](?P<part>{'|'.join(_MONTHS)})", 12),
        (rf"(?P<part>{'|'.join(_MONTHS)})[- ]['’]?(?P<year>(?<=['’])\d\d)", 12),
        (rf"{_YEAR}[-/ ]?Q(?P<part>[1-4])", 4),
        (rf"Q(?P<part>[1-4])[-/ ]?{_YEAR}", 4),
        (rf"{_YEAR}[- ]?W(?P<part>[0-5]?\d)", _WEEKS),
        (rf"{_YEAR}(?P<part>)", 1),
    ]
]


def places_in_time(labels: list[str]) -> list[int] | None:
    """For each label, how many periods from some origin it lies. None unless all are periods of one sort."""
    if not labels:
        return None
    names = [label.lower().removesuffix(".") for label in labels]
    if all(name in _MONTHS for name in names):
        return _within_a_year([_MONTHS[name] for name in names])
    for spelling, periods in _SPELLINGS:
        if spelling.fullmatch(labels[0]):
            matches = [match for label in labels if (match := spelling.fullmatch(label))]
            if len(matches) == len(labels):
                return [_place(int(match["year"]), _number(match["part"]), periods) for match in matches]
    return None


def _place(year: int, part: int, periods: int) -> int:
    if periods == _WEEKS:
        return date.fromisocalendar(year, 1, 1).toordinal() // 7 + part
    return year * periods + part


def _number(part: str) -> int:
    return int(part) if part.isdigit() else _MONTHS.get(part.lower(), 0)


def _within_a_year(months: list[int]) -> list[int]:
    """Months that already run on through a new year, as in Nov, Dec, Jan, stay so."""
    places = [(month - months[0]) % 12 for month in months]
    return places if all(0 < later - earlier <= 3 for earlier, later in pairwise(places)) else months
