"""Whether a column's name suggests dates. That decides only where the cells could be dates or numbers."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_ANYWHERE = re.compile(
    r"(?!(vali|candi|man)date$).*(dates?|datum|dato|stamp)|date.*|fecha|дата|epoch|y{2,4}mmdd"
)
# `end` is a date, but `end balance` is not.
_AT_THE_END = re.compile(
    r".*(day|tag|dag|time|日付?|날짜|일자)|dt|ts|t|at|on|unix|utc|when|period|week|month|dob|born|start|end"
    r"|from|to|due|expiry|expires|created|updated|modified|posted|booked|ymd|data|dia|día|jour|valuta|tarih"
    r"|päivä|pvm"
)
_QUALIFIERS = ("s", "ms", "us", "ns", "sec", "seconds", "millis", "id", "key")
_RATE = re.compile(r"\bper\b|\b(year|month|quarter) to date\b")


def suggests_dates(name: str) -> bool:
    words = [word.lower() for word in _WORD.findall(name[:200])]
    if len(words) > 1 and words[-1] in _QUALIFIERS:
        words.pop()
    if not words or _RATE.search(" ".join(words)):
        return False
    return bool(any(map(_ANYWHERE.fullmatch, words)) or _AT_THE_END.fullmatch(words[-1]))
