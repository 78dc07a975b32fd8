"""Lengths of time, such as `5:47` and `01:10:59`.

Their number counts the last part, so `9:30` is 570. Whether that is seconds or minutes changes no order, sum
or mean. Their unit names the form: `m:ss`, `hh:mm:ss`, `mm:ss.00`, or `[h:]m:ss` if only some have hours.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

_DURATION = re.compile(
    r"(?P<minus>[-−])?(?P<first>\d{1,9}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?(?:[.,](?P<fraction>\d{1,9}))?"
    r"(?:[ \u202f]?(?P<half>[ap])\.?m\.?)?",
    re.ASCII | re.IGNORECASE,
)
_FORM = re.compile(r"(?P<hours>\[h:\]|hh?:)?(?P<minutes>mm?):ss(?:\.(?P<fraction>0+))?(?P<half> AM)?")
_MOST_DECIMALS = 3


class Form(NamedTuple):
    """How one cell writes its length of time."""

    has_hours: bool
    is_padded: bool
    decimals: int
    has_half: bool
    """Whether it is a time of day with AM or PM."""


def read_duration(text: str) -> tuple[float, Form] | None:
    match = _DURATION.fullmatch(text.strip())
    if not match:
        return None
    minus, first, second, third, fraction, half = match.groups("")
    largest = int(first)
    if half:
        if minus or largest > 12:
            return None
        largest = largest % 12 + (12 if half in "pP" else 0)
    whole = largest * 60 + int(second)
    if third:
        whole = whole * 60 + int(third)
    seconds = float(f"{'-' if minus else ''}{whole}.{fraction}")
    return seconds, Form(bool(third), len(first) == 2 and first[0] == "0", len(fraction), bool(half))


def form_name(forms: Collection[Form]) -> str:
    """The unit of a column of these."""
    with_hours = [each for each in forms if each.has_hours]
    if len(with_hours) == len(forms):
        form = "hh:mm:ss" if any(each.is_padded for each in forms) else "h:mm:ss"
    else:
        is_padded = any(each.is_padded for each in forms if not each.has_hours)
        form = ("[h:]" if with_hours else "") + ("mm:ss" if is_padded else "m:ss")
    if decimals := min(max(each.decimals for each in forms), _MOST_DECIMALS):
        form += "." + "0" * decimals
    return f"{form} AM" if any(each.has_half for each in forms) else form


def is_duration(unit: str) -> bool:
    return bool(_FORM.fullmatch(unit))


def duration_text(seconds: float, form: str) -> str:
    match = _FORM.fullmatch(form)
    assert match
    hours, minutes, decimals, half = match.groups("")
    whole, fraction = divmod(int(abs(seconds) * 10 ** len(decimals) + 0.5), 10 ** len(decimals))
    parts = list(divmod(whole, 60))
    width = len(minutes)
    if hours and (hours != "[h:]" or parts[0] >= 60):
        parts[:1] = divmod(parts[0], 60)
        width = hours.count("h")
    ending = f".{fraction:0{len(decimals)}}" if decimals else ""
    if half and seconds >= 0 and parts[0] < 24:
        ending += " PM" if parts[0] >= 12 else " AM"
        parts[0] = parts[0] % 12 or 12
    sign = "-" if seconds < 0 and (whole or fraction) else ""
    return sign + ":".join([f"{parts[0]:0{width}}", *(f"{part:02}" for part in parts[1:])]) + ending
