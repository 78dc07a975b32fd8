"""The day in a note's name."""

import posixpath
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from glass.block.data import Data
from glass.sources.context import SourceContext
from glass.table.cells.dates import date_meanings
from glass.table.cells.days import read_day
from glass.vault import names
from glass.vault.obsidian import vaults_around
from glass.vault.vault import locale

_YEAR = r"(?P<year>(?:19|20)\d\d)"
# 2026-03-01, 2026_03_01, 20260301, or 202603010930 with the time.
_IN_NAME = re.compile(
    rf"(?<!\d){_YEAR}(?P<mark>[-_. ])?(?P<month>\d\d)(?(mark)(?P=mark))(?P<day>\d\d)"
    r"(?(mark)|(?:\d\d){0,3})(?!\d)(?P<rest>.*)"
)
# 2026/03/01, 2026/03-March/01, 2026/March/01, 2026-03/01 or 2026/03-01.
_IN_FOLDERS = re.compile(
    rf"(?<![^/]){_YEAR}[-/](?P<month>\d\d?(?!\d)|[^\d/]++)(?:[-_ ][^\d/]++)?[-/](?P<day>\d\d?)"
    r"(?P<rest>[-_, ][^\d/]*)?$"
)
# 01.03.2026 Sonntag, or 2026年3月1日 星期日.
_BEFORE_WORDS = re.compile(r"\d\d?\.\d\d?\.\d{4}(?=,? )|\d{4}年\d\d?月\d\d?日")

_MOMENT_TOKEN = re.compile(r"\[[^\[\]]*\]|Do|Mo|Qo|[wW]o|([A-Za-z])\1*|.")
_NAME = r"[^\d/]+?"
_MOMENT_PARTS = {
    "YYYY": ("year", r"\d{4}"), "YY": ("year", r"\d\d"),
    "MM": ("month", r"\d\d"), "M": ("month", r"\d\d?"), "MMM": ("month", _NAME), "MMMM": ("month", _NAME),
    "DD": ("day", r"\d\d"), "D": ("day", r"\d\d?"), "Do": ("day", r"\d\d?"),
}  # fmt: skip
_MOMENT_NUMBERS = "DdEeGgHhkmQsWw"


class Day(NamedTuple):
    text: str
    """For the typing rules. `01-03-2026` is left as it is, since the other names may settle its order."""
    is_whole_name: bool = True
    """False for `2026-03-01 Plans for May`, where a `date` property takes precedence."""


def day_finder(data: Data, context: SourceContext) -> Callable[[str], Day | None]:
    """A function from a note's path to its day."""
    language = context.locale or locale(context.vault)[1]

    @cache
    def formats(folder: str) -> tuple[str, ...]:
        # A block's own `dateFormat` comes before Obsidian's.
        around = () if data.date_format else vaults_around(context.vault, folder)
        return tuple(written for each in reversed(around) for written in each.day_formats)

    def day_of(path: str) -> Day | None:
        name = names.stem(path)
        own = (each.match(name) for each in _patterns(str(data.date_format or "")))
        if any(match and not match["rest"] for match in own):
            return Day(name)
        return _day(path, formats(posixpath.dirname(path)), language)

    return day_of


@lru_cache(maxsize=50_000)
def _day(path: str, formats: tuple[str, ...], language: str) -> Day | None:
    """The day in a path. It is cached, since each save in watch mode asks about every note again."""
    path = names.composed(posixpath.splitext(path)[0])
    name = posixpath.basename(path)
    for pattern in (pattern for written in formats for pattern in _patterns(written)):
        if (match := pattern.search(path)) and (day := _spelt_out(match, language)):
            return Day(day, is_whole_name=not match["rest"])
    if date_meanings(name):
        return Day(name)
    for match in (_IN_NAME.search(name), _IN_FOLDERS.search(path)):
        if match and (day := _spelt_out(match, language)):
            is_first = match.re is _IN_FOLDERS or match.start() == 0
            return Day(day, is_whole_name=is_first and not match["rest"])
    if day := _iso(name, language):
        return Day(day)
    start = _BEFORE_WORDS.match(name)
    return Day(start[0], is_whole_name=False) if start and date_meanings(start[0]) else None


def _spelt_out(match: re.Match[str] | None, language: str) -> str | None:
    if not match:
        return None
    year, month, day = match["year"], match["month"], match["day"]
    year = year if len(year) == 4 else f"20{year}"
    return _iso(f"{year}-{month}-{day}" if month.isdigit() else f"{day} {month} {year}", language)


def _iso(text: str, language: str) -> str | None:
    days = read_day(text, language)
    return days.dmy.isoformat() if days.dmy and days.dmy == days.mdy else None


@lru_cache(maxsize=32)
def _patterns(moment_format: str) -> list[re.Pattern[str]]:
    """Patterns for a Moment.js format, with its folders and without, since notes get moved."""
    found = (_pattern(each) for each in (moment_format, posixpath.basename(moment_format)))
    return [pattern for pattern in found if pattern.groupindex.keys() == {"year", "month", "day", "rest"}]


def _pattern(moment_format: str) -> re.Pattern[str]:
    pieces, named = [], set()
    for token in (match[0] for match in _MOMENT_TOKEN.finditer(moment_format)):
        if token in _MOMENT_PARTS:
            part, piece = _MOMENT_PARTS[token]
            pieces.append(piece if part in named else f"(?P<{part}>{piece})")
            named.add(part)
        elif token in ("dd", "ddd", "dddd", "a", "A"):
            pieces.append(_NAME)
        elif token[0] in _MOMENT_NUMBERS:
            pieces.append(r"\d{1,4}")
        else:
            pieces.append(re.escape(token[1:-1] if len(token) > 1 and token[0] == "[" else token))
        if token[1:] == "o":
            pieces.append(r"[^\d/ ]{0,3}?")
    # Without its century, a day before other words may be any number.
    rest = " [^/]*" if "YYYY" in moment_format else ""
    return re.compile(f"(?<![^/]){''.join(pieces)}(?P<rest>{rest})?$", re.IGNORECASE)
