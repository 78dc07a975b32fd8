"""A user's d3 format for dates (https://d3js.org/d3-time-format), with a locale's names."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache

from babel.dates import format_time, get_day_names, get_period_names

from glass.formats.base import one_line
from glass.formats.calendar import spell
from glass.locales import nearest_locale

DateWriter = Callable[[datetime], str]

_FORMAT = re.compile(r"(?=.*%[^%])([^%]|%[-_0]?[aAbBcdefgGHIjLmMpqQsSuUVwWxXyYZ%]){1,60}")
_DIRECTIVE = re.compile(r"(%[-_0]?.)")
_EPOCH = datetime(1970, 1, 1)

# Each directive that gives a number, with the width that it is padded to.
_NUMBERS: dict[str, tuple[int, Callable[[datetime], int]]] = {
    "d": (2, lambda moment: moment.day),
    "e": (2, lambda moment: moment.day),
    "f": (6, lambda moment: moment.microsecond),
    "g": (2, lambda moment: moment.isocalendar().year % 100),
    "G": (4, lambda moment: moment.isocalendar().year),
    "H": (2, lambda moment: moment.hour),
    "I": (2, lambda moment: moment.hour % 12 or 12),
    "j": (3, lambda moment: moment.timetuple().tm_yday),
    "L": (3, lambda moment: moment.microsecond // 1000),
    "m": (2, lambda moment: moment.month),
    "M": (2, lambda moment: moment.minute),
    "q": (1, lambda moment: (moment.month + 2) // 3),
    "Q": (1, lambda moment: (moment - _EPOCH) // timedelta(milliseconds=1)),
    "s": (1, lambda moment: (moment - _EPOCH) // timedelta(seconds=1)),
    "S": (2, lambda moment: moment.second),
    "u": (1, lambda moment: moment.isoweekday()),
    "U": (2, lambda moment: (moment.timetuple().tm_yday + 6 - moment.isoweekday() % 7) // 7),
    "V": (2, lambda moment: moment.isocalendar().week),
    "w": (1, lambda moment: moment.isoweekday() % 7),
    "W": (2, lambda moment: (moment.timetuple().tm_yday + 6 - moment.weekday()) // 7),
    "y": (2, lambda moment: moment.year % 100),
    "Y": (4, lambda moment: moment.year),
}


def is_valid(pattern: str) -> bool:
    return bool(_FORMAT.fullmatch(pattern))


def apply(pattern: str, moment: datetime, locale: str) -> str:
    return "".join([part(moment) for part in _parts(pattern, locale)]).strip(" ")


@lru_cache(maxsize=256)
def _parts(pattern: str, locale: str) -> list[DateWriter]:
    pattern = one_line(pattern)
    has_day = any(directive[-1] in "de" for directive in _DIRECTIVE.findall(pattern))
    return [_part(piece, locale, has_day) for piece in _DIRECTIVE.split(pattern) if piece]


def _part(piece: str, name: str, has_day: bool) -> DateWriter:
    if not piece.startswith("%"):
        return lambda _: piece
    locale, letter = nearest_locale(name), piece[-1]
    if letter in _NUMBERS:
        width, number = _NUMBERS[letter]
        fill = {"-": "", "_": " ", "e": " "}.get(piece[1], "0")
        return lambda moment: str(number(moment)).rjust(width if fill else 0, fill or " ")
    match letter:
        case "a" | "A":
            days = dict(get_day_names("wide" if letter == "A" else "abbreviated", locale=locale))
            return lambda moment: days[moment.weekday()]
        case "b" | "B":
            # Many languages inflect a month's name when it follows a day.
            names = locale.months["format" if has_day else "stand-alone"]
            months = dict(names["wide" if letter == "B" else "abbreviated"])
            return lambda moment: months[moment.month]
        case "p":
            halves = dict(get_period_names("abbreviated", "format", locale))
            return lambda moment: halves["am" if moment.hour < 12 else "pm"]
        case "x":
            return lambda moment: spell(moment, "yMd", name)
        case "X":
            return lambda moment: format_time(moment.time(), "medium", locale=locale)
        case "c":
            return lambda moment: apply("%x, %X", moment, name)
    return lambda _: "+0000" if letter == "Z" else "%"
