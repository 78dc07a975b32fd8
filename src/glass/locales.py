"""Babel's locale for a name. The machine's own locale is never asked."""

import re
from functools import lru_cache

from babel import Locale, UnknownLocaleError

from glass.errors import quoted


@lru_cache(maxsize=256)
def nearest_locale(name: str) -> Locale:
    """`language` may be any text, so drop subtags from its end until Babel knows it, or else use English."""
    subtags = re.split("[-_]", name.strip())[:4]
    found = (_known("-".join(subtags[:count])) for count in range(len(subtags), 0, -1))
    return next(filter(None, found), None) or Locale("en")


def problem_with_locale(name: str) -> str | None:
    if _known(name):
        return None
    language = re.split("[-_]", name.strip())[0].lower()
    if _known(language):
        hint = f"write {quoted(language)} alone, or with the code of a country where it is spoken"
    else:
        hint = "write a language's code, with or without a country's, such as 'de' or 'en-IN'"
    return f"unknown locale {quoted(name)}; {hint}"


@lru_cache(maxsize=256)
def _known(name: str) -> Locale | None:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}", name):
        return None
    try:
        return Locale.parse(name.replace("-", "_"))
    except ValueError, UnknownLocaleError:
        return None
