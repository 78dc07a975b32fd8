"""How a locale spells dates. Babel's patterns become Python format strings, once for each month."""

from datetime import datetime, timedelta
from functools import lru_cache

from babel.dates import DateTimeFormat, format_interval, tokenize_pattern

from glass.locales import nearest_locale

_NUMERIC_FIELDS = {"y": "year", "Y": "year", "d": "day", "H": "hour", "m": "minute", "s": "second"}


def spell(moment: datetime, skeleton: str, locale: str) -> str:
    """`skeleton` lists CLDR's fields, as in `yMMMd`. Those of the time follow a space."""
    return _template(skeleton, locale, moment.month).format(moment, moment.microsecond // 1000)


@lru_cache(maxsize=4096)
def spell_week(start: datetime, locale: str) -> str:
    """`Mar 2 – 8, 2026`."""
    end = min(start, datetime.max - timedelta(6)) + timedelta(6)
    text = format_interval(start.date(), end.date(), "yMMMd", locale=nearest_locale(locale))
    return text.replace("\u2009", " ")


@lru_cache(maxsize=4096)
def _template(skeleton: str, name: str, month: int) -> str:
    locale, template = nearest_locale(name), ""
    names = DateTimeFormat(datetime(2000, month, 1), locale)
    for _, token in tokenize_pattern(_pattern(skeleton, name)):
        if isinstance(token, str):
            template += token.replace("{", "{{").replace("}", "}}")
        elif token[0] in _NUMERIC_FIELDS:
            template += f"{{0.{_NUMERIC_FIELDS[token[0]]}:0{token[1]}}}"
        else:
            template += "{1:03}" if token[0] == "S" else names[token[0] * token[1]]
    return template


def _pattern(skeleton: str, name: str) -> str:
    locale = nearest_locale(name)
    date, _, time = skeleton.partition(" ")
    if time:
        return str(locale.datetime_formats["medium"]).format(_pattern(time, name), _pattern(date, name))
    if skeleton == "HmsS":
        return _pattern("Hms", name).replace("ss", f"ss{locale.number_symbols['latn']['decimal']}SSS")
    return "qqq" if skeleton == "QQQ" else str(locale.datetime_skeletons[skeleton].pattern)
