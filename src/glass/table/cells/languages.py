"""How a locale writes dates and numbers. Babel is imported at the first call."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

lazy from babel import Locale

from glass.table.cells.conventions import Order
lazy from glass.locales import nearest_locale

_WIDTHS = ("wide", "abbreviated")
_ORDERS: dict[str, Order] = {"d": "dmy", "M": "mdy", "y": "ymd"}
_QUOTED = re.compile("'([^']*)'")


def _babel(locale: str) -> Locale:
    return nearest_locale(locale)


def decimal_mark(locale: str) -> str:
    return "," if _babel(locale).number_symbols["latn"]["decimal"] == "," else "."


def date_order(locale: str) -> Order:
    pattern = _QUOTED.sub("", _babel(locale).date_formats["short"].pattern)
    return next(_ORDERS[letter] for letter in pattern if letter in _ORDERS)


@lru_cache(maxsize=32)
def month_numbers(locale: str = "en-GB") -> dict[str, int]:
    """Each month's number by its names, in lower case and without a closing dot. British has `sept` too."""
    names = _names(_babel(locale).months)
    starts = {(name[:3], month) for name, month in names.items() if name.isalpha()}
    months_of_start = Counter(start for start, _ in starts)
    return {start: month for start, month in starts if months_of_start[start] == 1} | names


@lru_cache(maxsize=32)
def weekday_numbers(locale: str) -> dict[str, int]:
    """Each weekday's number from Monday, by its English names and the locale's, in lower case."""
    return _names(_babel("en").days) | _names(_babel(locale).days)


@lru_cache(maxsize=12)
def english_month(month: int) -> str:
    return str(_babel("en").months["format"]["abbreviated"][month])


def in_english(text: str, locale: str) -> str:
    """`24 Dec 2026` for `jueves, 24 de diciembre de 2026`."""
    months, weekday, words = month_numbers(locale), *_patterns(locale)
    text = text.lower()
    # In Spanish, `mar` is both Tuesday and March.
    if (start := weekday.match(text)) and (start[1] not in months or words.search(text, start.end())):
        text = text[start.end() :]
    elif (end := weekday.search(text)) and end.end() == len(text) and end[1] not in months:
        text = text[: end.start()].rstrip(", ")
    text = words.sub(lambda word: english_month(months[word[1]]) if word[1] in months else "", text)
    return " ".join(text.split())


@lru_cache(maxsize=32)
def _patterns(locale: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A pattern for weekdays, and one for months and the words that join a date's parts."""
    babel = _babel(locale)
    formats = [babel.date_formats["long"].pattern, str(babel.datetime_formats["long"])]
    joiners = [word.strip(" .").lower() for each in formats for word in _QUOTED.findall(each)]

    def any_of(words: list[str]) -> str:
        choices = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True)))
        return rf"(?<![^\W\d_])({choices})(?![^\W_])\.?"

    weekday = re.compile(any_of(list(_names(babel.days))) + r",?\s*")
    return weekday, re.compile(any_of([*month_numbers(locale), *joiners]))


def _names(by_context: Any) -> dict[str, int]:
    return {
        name.lower().rstrip("."): number
        for context in ("stand-alone", "format")
        for width in _WIDTHS
        for number, name in by_context[context][width].items()
    }
