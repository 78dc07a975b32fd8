"""One cell, split into its number and the way it is written."""

import math
import re
from functools import lru_cache

from glass.table.cells.affixes import BARE, Affix
from glass.table.cells.currencies import SYMBOL, has_symbol, is_code
from glass.table.cells.durations import DurationForm, read_duration

Amount = tuple[float, Affix | DurationForm]

_GROUP_MARKS = " \u00a0\u2009\u202f'’"
_DASHES = "-–—"
_UNGROUP = {
    mark: str.maketrans(mark, ".", _GROUP_MARKS + _DASHES + other) for mark, other in ((".", ","), (",", "."))
}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－％＄", "0123456789.,+-%$", "\u200e\u200f")
_SIGN = rf"[A-Z]{{0,3}}{SYMBOL}(?:[A-Z]{{2}})?"
_WORD = r"(?:[^\W\d_]|[°℃℉‰])(?:/100 ?|\u202f(?=[A-Z])|[^\s\d(),:+\-−–]){0,11}+"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    in_threes = rf"[1-9][0-9]{{0,2}}(?P<group>[{other}{_GROUP_MARKS}])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*"
    in_lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    return re.compile(
        rf"""
        (?:'(?=[-+]))?  # Exports guard against formulas with an apostrophe.
        (?P<opening>(?:[-+−–(]\s?)?)
        (?:(?P<before>{_SIGN}|{_WORD})(?P<gap>\s*+)(?P<inner>[-+−–(]?))?
        (?P<digits>
            (?:[0-9]++|{in_threes}{in_lakhs})
            (?:[{mark}](?:[{_DASHES}]{{1,2}}+|[0-9]*+))?  # In 12,- the dash stands for no cents.
            |[{mark}][0-9]++
        )
        (?:[eE](?P<exponent>[-+]?[0-9]{{1,99}}))?
        (?P<closing>[-)]?)
        (?:(?P<space>\s*+)(?P<after>%|{_SIGN}|{_WORD})(?P<outer>\)?))?
        """,
        re.VERBOSE,
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_SIMPLEST = re.compile(r"-?[0-9]{1,20}(\.[0-9]+)?")
_NO_AMOUNT = re.compile(r"\s*(\d+(-|[.,] ?)[^\W\d]+|(19|20)\d0s)\s*")  # 5-day, 1. place, 1990s
_ONE_GROUP = re.compile("[1-9][0-9]{0,2},[0-9]{3}")
# Every way to write a sign, as what stands before the digits, a bar, and what stands after them.
_MINUS_BY_SIGNS = {"|": "", "+|": "", "-|": "-", "−|": "-", "–|": "-", "(|)": "-", "|-": "-"}
_POWERS = {"k": 3, "K": 3, "M": 6, "B": 9, "bn": 9, "T": 12}
_POWERS_OF_MONEY = _POWERS | {"m": 6}
_affix = lru_cache(maxsize=64)(Affix)


def split_amount(text: str, decimal: str) -> Amount | None:
    """A cell's number and affix, which may be no unit. With no `decimal`, both marks must give one number."""
    if decimal == "." and _SIMPLEST.fullmatch(text):
        return float(text), BARE
    if not decimal:
        point, comma = split_amount(text, "."), split_amount(text, ",")
        return None if point and comma and point[0] != comma[0] else point or comma
    match = _PATTERNS[decimal].fullmatch((text if text.isascii() else text.translate(_FULL_WIDTH)).strip())
    if not match:
        return read_duration(text)
    opening, before, gap, inner, digits, _, exponent, closing, space, after, outer = match.groups("")
    minus = _MINUS_BY_SIGNS.get(f"{opening.strip()}{inner}|{closing}{outer}")
    if minus is None or (after.isalpha() and _NO_AMOUNT.fullmatch(text)):
        return None
    # Even in a column of 7,25 € and the like, $1,200 is twelve hundred.
    if decimal == "," and before in ("$", "£", "¥") and _ONE_GROUP.fullmatch(digits):
        return None

    affix, power = BARE, 0
    if after and not space and (power := (_POWERS_OF_MONEY if before else _POWERS).get(after, 0)):
        affix = _affix(before, True, bool(gap), has_symbol(before) or decimal in digits, is_scaled=True)
    elif before and after:
        # The code says which dollar `$5 CAD` is.
        if not (has_symbol(before) and is_code(after)):
            return None
        affix = _affix(after, is_spaced=True)
    elif before or after:
        # After one letter, 1.10 is more often a section's number.
        is_amount = not digits[-4:-2].isdigit() and len(digits) >= len(
            "10.00" if len(before) == 1 else "1.00"
        )
        affix = _affix(before or after, bool(before), bool(gap or space), is_amount)
        power = -2 if after == "%" else 0
    # Moving the point, unlike dividing by 100, makes 7.5% exactly 0.075.
    number = float(f"{minus}{digits.translate(_UNGROUP[decimal])}e{int(exponent or 0) + power}")
    return (number, affix) if math.isfinite(number) else None
