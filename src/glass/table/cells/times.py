"""The time of day that follows a date, and its offset from UTC."""

import re
from typing import NamedTuple

_TIME = re.compile(
    r"(\d\d?):([0-5]\d)(?::([0-5]\d)(?:(?:[.,]|:(?=\d{3}))(\d+))?)?"
    r"(?:[ \u00a0\u202f]?([ap])\. ?m\.|[ \u00a0\u202f]?([ap])m| Uhr)?"
    r" ?\(?((?-i:Z|UTC?|GMT|[A-Z]{1,3}T|MSK))? ?(?:([-+−])([01]?\d|2[0-3]):?([0-5]\d)?)?\)?"
    r"(?: (?:UTC|[A-Z]{2,3}T)| ?\([^()]*\)| ?\[[\w/+-]+\])?",
    re.ASCII | re.IGNORECASE,
)
# Hours east of UTC. The American zones are as in RFC 5322. Others, such as IST, have several meanings.
_ZONES = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2,
    "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12,
    "NZDT": 13, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}  # fmt: skip


class Time(NamedTuple):
    milliseconds: int
    """Since midnight, as written."""
    offset: int | None = None
    """Minutes east of UTC."""


def read_time(text: str) -> Time | None:
    if not text:
        return Time(0)
    match = _TIME.fullmatch(text)
    if not match:
        return None
    hour, minute, second, fraction, dotted, half, zone, sign, offset_hours, offset_minutes = match.groups("")
    hours, half = int(hour), dotted or half
    if half and hours <= 12:
        hours = hours % 12 + (12 if half in "pP" else 0)
    seconds = (hours * 60 + int(minute)) * 60 + int(second or 0)
    # Meters end their day at 24:00.
    if seconds > 24 * 3600 or (hours > 12 and half in ("a", "A")):
        return None
    milliseconds = seconds * 1000 + int(fraction[:3].ljust(3, "0"))
    if sign:
        offset = int(offset_hours) * 60 + int(offset_minutes or 0)
        return Time(milliseconds, offset if sign == "+" else -offset)
    return Time(milliseconds, _ZONES[zone] * 60 if zone in _ZONES else None)
