"""Lengths of time, such as `5:47`, `01:10:59` and `7h 32min`.

As a number, a length is counted in the unit of its last part, so `9:30` is 570. Whether that is seconds or
minutes changes no order, sum or mean. A column's unit names the form:
`m:ss`, `hh:mm:ss`, `mm:ss.00`, or `[h:]m:ss` if only some have hours.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_ENDING = r" ?(?:min)?/ ?\d{0,3} ?[a-z]{1,4}| ?(?:h|hrs?|min)| Uhr"
_WITH_COLONS = re.compile(
    r"([-−])?(\d{1,9}):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d{1,9}))?"
    rf"(?:[ \u202f]?(?i:([ap])\.?m\.?)|({_ENDING}))?",
    re.ASCII,
)
_WITH_DAYS = re.compile(r"(\d{1,6}) days?,? (\d\d?)(:\d\d:[\d.]+)", re.ASCII)
"""As pandas and Python write a timedelta."""
_FORM = re.compile(rf"(\[h:\]|hh?:)?(mm?):ss(?:\.(0+))?({_ENDING}| AM)?")
_SECONDS = {
    "h": 3600,
    "hr": 3600,
    "hour": 3600,
    "m": 60,
    "min": 60,
    "minute": 60,
    "s": 1,
    "sec": 1,
    "second": 1,
}
_WORDED_PART = re.compile(r"(\d{1,9}) ?([a-z]{1,7}),? ?")
_WORDED = re.compile(f"(?:{_WORDED_PART.pattern}){{2,3}}")
_MOST_DECIMALS = 3


class DurationForm(NamedTuple):
    """How one cell writes its length of time."""

    has_hours: bool
    is_padded: bool = False
    decimals: int = 0
    ending: str = ""
    """Such as ` /km`, or ` AM` for a time of day with AM or PM."""
    is_worded: bool = False


WORDED = DurationForm(has_hours=True, is_worded=True)


def read_duration(text: str) -> tuple[float, DurationForm] | None:
    if days := _WITH_DAYS.fullmatch(text):
        text = f"{24 * int(days[1]) + int(days[2]):02}{days[3]}"
    match = _WITH_COLONS.fullmatch(text.strip())
    if not match:
        return _read_worded(text.strip())
    minus, first, second, third, fraction, half, ending = match.groups("")
    largest = int(first)
    if half:
        if minus or largest > 12:
            return None
        largest, ending = largest % 12 + (12 if half in "pP" else 0), " AM"
    whole = largest * 60 + int(second)
    if third:
        whole = whole * 60 + int(third)
    seconds = float(f"{'-' if minus else ''}{whole}.{fraction}")
    return seconds, DurationForm(bool(third), len(first) == 2 and first[0] == "0", len(fraction), ending)


def _read_worded(text: str) -> tuple[float, DurationForm] | None:
    if not text[:1].isdigit() or not _WORDED.fullmatch(text):
        return None
    parts = [(int(count), seconds_in(word)) for count, word in _WORDED_PART.findall(text)]
    lengths = [length for _, length in parts]
    if not all(lengths) or lengths != sorted(set(lengths), reverse=True):
        return None
    return float(sum(count * length for count, length in parts)), WORDED


def seconds_in(word: str) -> int:
    """3600 for `h` or `hours`, and 0 for a word that is no hour, minute or second."""
    return _SECONDS.get(word.removesuffix("s") if len(word) > len("ms") else word, 0)


def form_name(forms: Sequence[DurationForm]) -> str:
    """The unit of a column whose cells have these forms, which all have one ending."""
    with_hours = [each for each in forms if each.has_hours]
    if len(with_hours) == len(forms):
        name = "hh:mm:ss" if any(each.is_padded for each in forms) else "h:mm:ss"
    else:
        is_padded = any(each.is_padded for each in forms if not each.has_hours)
        name = ("[h:]" if with_hours else "") + ("mm:ss" if is_padded else "m:ss")
    if decimals := min(max(each.decimals for each in forms), _MOST_DECIMALS):
        name += "." + "0" * decimals
    return name + forms[0].ending


def is_duration(unit: str) -> bool:
    return bool(_FORM.fullmatch(unit))


def duration_text(seconds: float, unit: str) -> str:
    match = _FORM.fullmatch(unit)
    assert match
    hours, minutes, decimals, ending = match.groups("")
    whole, fraction = divmod(int(abs(seconds) * 10 ** len(decimals) + 0.5), 10 ** len(decimals))
    parts, width = list(divmod(whole, 60)), len(minutes)
    if hours and (hours != "[h:]" or parts[0] >= 60):
        parts[:1], width = divmod(parts[0], 60), hours.count("h")
    if ending == " AM":
        if seconds < 0 or parts[0] >= 24:
            ending = ""
        else:
            parts[0], ending = parts[0] % 12 or 12, " PM" if parts[0] >= 12 else " AM"
    sign = "-" if seconds < 0 and (whole or fraction) else ""
    clock = ":".join([f"{parts[0]:0{width}}", *(f"{part:02}" for part in parts[1:])])
    return sign + clock + (f".{fraction:0{len(decimals)}}" if decimals else "") + ending
