"""Numbers as people and programs write them."""

import math
import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import cast_or_none, distinct_texts
from glass.table.cells.missing import NO_TEXT, is_missing

LARGEST_EXACT = 2**53 - 1
"""Past this, a number cannot tell one whole value from the next."""

_SIGNS = "[$¢£¥֏؋৳฿៛\u20a0-\u20c0﷼￥]"
# A code needs a space beside it, or else `CAD100` and `3RON` would be money.
_CODES = (
    "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|BRL|MXN|ZAR|SGD|HKD|KRW|TRY"
    r"|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?"
)
_GROUP_MARKS = " \u00a0\u2009\u202f'’"
_UNGROUP = {mark: str.maketrans(mark, ".", _GROUP_MARKS + other) for mark, other in ((".", ","), (",", "."))}
_ADDRESS = re.compile(r"\d{1,3}(\.(1\d\d|2[0-5]\d)){3}")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－％＄", "0123456789.,+-%$")
_TWO_ZEROS, _AFTER_ZEROS = pa.scalar("00"), pa.scalar("0:")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    in_threes = rf"[1-9][0-9]{{0,2}}(?P<group>[{other}{_GROUP_MARKS}])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*"
    in_lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    return re.compile(
        rf"""
        (?P<opening>(?:[-+−–(]\s?)?)
        (?:(?P<before>(?:US|CA|AU|NZ|HK|MX|CN|JP|NT|[ACRS])?{_SIGNS}|(?:{_CODES})(?=\s))\s*+(?P<inner>[-+−–(]?))?
        (?P<digits>(?:[0-9]++|{in_threes}{in_lakhs})(?:[{mark}][0-9]*+)?|[{mark}][0-9]++)
        (?:[eE](?P<exponent>[-+]?[0-9]{{1,99}}))?
        (?P<closing>[-)]?)
        (?:\s*+(?P<after>%|{_SIGNS}|(?<=\s)(?:{_CODES}))(?P<outer>\)?))?
        """,
        re.VERBOSE,
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_BARE = {
    mark: f"^-?[0-9]{{1,20}}({fraction})?$"
    for mark, fraction in {".": "[.][0-9]+", ",": ",[0-9]+", "": "[.,][0-9]{1,2}|[.,][0-9]{4,}"}.items()
}
_DIGIT = re.compile(r"\d")
_ONE_GROUP = re.compile("[1-9][0-9]{0,2},[0-9]{3}")
# Every way to write a sign, as what stands before the digits, a bar, and what stands after them.
_MINUS_BY_SIGNS = {"|": "", "+|": "", "-|": "-", "−|": "-", "–|": "-", "(|)": "-", "|-": "-"}


class Numbers(NamedTuple):
    """A column of text, read with one decimal mark."""

    values: NDArray[np.float64]
    strays: NDArray[np.intp]
    """The rows that hold something other than a number or a missing cell."""
    unit: str = ""


class Survey(NamedTuple):
    mark: str
    """The decimal mark that reads more of the cells than the other does, if one does."""
    means_numbers: bool
    """Whether most filled cells are numbers, and not codes."""


def read_number(text: str, decimal: str = ".") -> float | None:
    """The number in a cell, if it holds one. With no `decimal`, only a cell that has one meaning is read."""
    return _number_and_unit(text, decimal)[0]


def looks_like_number(text: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return any(_number_and_unit(text, mark)[0] is not None for mark in _PATTERNS)


def _number_and_unit(text: str, decimal: str) -> tuple[float | None, str]:
    if not decimal:
        meanings = {_number_and_unit(text, mark) for mark in _PATTERNS} - {(None, "")}
        return meanings.pop() if len(meanings) == 1 else (None, "")
    match = _PATTERNS[decimal].fullmatch((text if text.isascii() else text.translate(_FULL_WIDTH)).strip())
    if not match:
        return None, ""
    opening, before, inner, digits, _, exponent, closing, after, outer = match.groups("")
    minus = _MINUS_BY_SIGNS.get(f"{opening.strip()}{inner}|{closing}{outer}")
    if minus is None or (before and after):
        return None, ""
    # Even in a column of 7,25 € and the like, $1,200 is twelve hundred.
    if decimal == "," and before in ("$", "£", "¥") and _ONE_GROUP.fullmatch(digits):
        return None, ""
    # Moving the point, unlike dividing by 100, makes 7.5% exactly 0.075.
    power = int(exponent or 0) - (2 if after == "%" else 0)
    number = float(f"{minus}{digits.translate(_UNGROUP[decimal])}e{power}")
    return (number, before or after) if math.isfinite(number) else (None, "")


def read_numbers(texts: pa.ChunkedArray, decimal: str) -> Numbers:
    """`read_number` for each cell. Arrow reads those that are bare digits."""
    values = cast_or_none(texts, pa.float64()) if decimal == "." else None
    # Arrow also reads `inf` and `nan(1)`.
    if values is not None and np.count_nonzero(np.isfinite(values)) + texts.null_count == len(values):
        return Numbers(values, np.empty(0, np.intp))
    is_bare = pc.match_substring_regex(texts, _BARE[decimal]).fill_null(False)
    bare = pc.replace_substring(pc.if_else(is_bare, texts, NO_TEXT), ",", ".")
    values = bare.cast(pa.float64()).to_numpy().copy()
    rows = np.flatnonzero(np.isnan(values))

    distinct, places = distinct_texts(texts.take(rows))
    numbers, is_stray = [], []
    # A bare 0 is as good as $0.
    units = {""} if (np.abs(values) > 0).any() else set()
    for text in distinct:
        number, unit = _number_and_unit(text, decimal)
        numbers.append(number)
        is_stray.append(number is None and not is_missing(text))
        if number or unit:
            units.add(unit)
    values[rows] = np.array(numbers, np.float64)[places]
    return Numbers(values, rows[np.array(is_stray, bool)[places]], units.pop() if len(units) == 1 else "")


def survey(texts: pa.ChunkedArray) -> Survey:
    """For a column that has more in it than numbers. A long one is judged by an even sample."""
    texts = texts.drop_null()
    texts = texts.take(np.linspace(0, len(texts) - 1, min(len(texts), 1001), dtype=np.intp))
    if not _DIGIT.search("".join(texts.to_pylist())):
        return Survey("", means_numbers=False)
    point, comma = read_numbers(texts, "."), read_numbers(texts, ",")
    mark, best = (".", point) if len(point.strays) < len(comma.strays) else (",", comma)
    are_most = int(np.isfinite(best.values).sum()) > len(best.strays) and not are_codes(texts, best.values)
    return Survey("" if len(point.strays) == len(comma.strays) else mark, are_most)


def are_codes(texts: pa.ChunkedArray, values: NDArray[np.float64]) -> bool:
    """Whether these have a leading zero or more digits than a number holds, or are network addresses."""
    filled = (cell.as_py() for cell in texts if cell.is_valid)
    if texts.null_count < len(texts) and all(map(_ADDRESS.fullmatch, filled)):
        return True
    # Only a cell that sorts before `0:` can start with a zero or a space.
    low = texts.filter(pc.less(texts, _AFTER_ZEROS))
    if len(low):
        low = pc.ascii_ltrim_whitespace(low)
        if pc.any(pc.and_(pc.greater_equal(low, _TWO_ZEROS), pc.less(low, _AFTER_ZEROS))).as_py():
            return True
    are_huge = (values > LARGEST_EXACT) | (values < -LARGEST_EXACT)
    return bool(are_huge.any()) and any(
        text.strip(" +-").replace(" ", "").isdigit() for text in texts.filter(are_huge).to_pylist()
    )
