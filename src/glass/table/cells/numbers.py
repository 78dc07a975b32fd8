"""Numbers as people and programs write them."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import cast_or_none, distinct_texts, text_array
from glass.table.cells.affixes import BARE, Affix, common_unit, is_plain
from glass.table.cells.currencies import SYMBOL
from glass.table.cells.durations import Form, read_duration
from glass.table.cells.missing import NO_TEXT, is_missing, tidied
from glass.table.cells.spelling import has_leading_zero

LARGEST_EXACT = 2**53 - 1
"""Past this, a number cannot tell one whole value from the next."""

_GROUP_MARKS = " \u00a0\u2009\u202f'’"
_UNGROUP = {mark: str.maketrans(mark, ".", _GROUP_MARKS + other) for mark, other in ((".", ","), (",", "."))}
_ADDRESS = re.compile(r"\d{1,3}(\.(1\d\d|2[0-5]\d)){3}")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－％＄", "0123456789.,+-%$", "\u200e\u200f")
_SURVEYED, _FEW = 1001, 16
_SIGN = rf"[A-Z]{{0,3}}{SYMBOL}(?:[A-Z]{{2}})?"
_WORD = r"(?:[^\W\d_]|[°℃℉‰])(?:/100 ?|\u202f(?=[A-Z])|[^\s\d(),:+\-−–]){0,11}+"


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    in_threes = rf"[1-9][0-9]{{0,2}}(?P<group>[{other}{_GROUP_MARKS}])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*"
    in_lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    return re.compile(
        rf"""
        (?P<opening>(?:[-+−–(]\s?)?)
        (?:(?P<before>{_SIGN}|{_WORD})(?P<gap_before>\s*+)(?P<inner>[-+−–(]?))?
        (?P<digits>(?:[0-9]++|{in_threes}{in_lakhs})(?:[{mark}][0-9]*+)?|[{mark}][0-9]++)
        (?:[eE](?P<exponent>[-+]?[0-9]{{1,99}}))?
        (?P<closing>[-)]?)
        (?:(?P<gap_after>\s*+)(?P<after>%|{_SIGN}|{_WORD})(?P<outer>\)?))?
        """,
        re.VERBOSE,
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_BARE = {
    mark: f"^-?[0-9]{{1,20}}({fraction})?$"
    for mark, fraction in {".": "[.][0-9]+", ",": ",[0-9]+", "": "[.,][0-9]{1,2}|[.,][0-9]{4,}"}.items()
}
_SIMPLEST = re.compile(_BARE["."])
_NO_AMOUNT = re.compile(r"\s*(\d+(-|[.,] ?)[^\W\d]+|(19|20)\d0s)\s*")  # 5-day, 1. place, 1990s
_ONE_GROUP = re.compile("[1-9][0-9]{0,2},[0-9]{3}")
# Every way to write a sign, as what stands before the digits, a bar, and what stands after them.
_MINUS_BY_SIGNS = {"|": "", "+|": "", "-|": "-", "−|": "-", "–|": "-", "(|)": "-", "|-": "-"}
_ZERO = (0.0, BARE)
_affix = lru_cache(maxsize=64)(Affix)


class Numbers(NamedTuple):
    """A column of text, read with one decimal mark."""

    values: NDArray[np.float64]
    strays: NDArray[np.intp]
    """The rows that hold something other than a number or a missing cell."""
    unit: str = ""
    stays_text: bool = False
    """Whether they are lengths of time or measures such as `70 kg`, whose column is kept as text."""


class Survey(NamedTuple):
    mark: str
    """The decimal mark that reads more of the cells than the other does, if one does."""
    means_numbers: bool
    """Whether most filled cells are numbers, and not codes."""


def read_number(text: str, decimal: str = ".") -> float | None:
    """The number in a cell, if it holds one. With no `decimal`, only a cell that has one meaning is read."""
    cell = _split(text, decimal)
    return cell[0] if cell and (cell[1] is BARE or common_unit(Counter([cell[1]])).fitting) else None


def is_number(text: str) -> bool:
    """Whether `read_number` reads a cell with either decimal mark."""
    return read_number(text, ".") is not None or read_number(text, ",") is not None


def looks_like_number(text: str) -> bool:
    """Whether a cell is a plain number, a percentage or money, with either decimal mark."""
    cell = _split(text, ".") or _split(text, ",")
    return bool(cell and isinstance(cell[1], Affix) and is_plain(cell[1]))


def may_be_number(text: str, marks: str = ".,") -> bool:
    """Whether a cell has the shape of a number, whatever word stands beside the digits."""
    return any(_split(text, mark) for mark in marks or [""])


def affix_in(text: str) -> str:
    """The sign or word beside a cell's number."""
    cell = _split(text, ".") or _split(text, ",")
    return cell[1].text if cell and isinstance(cell[1], Affix) else ""


def _split(text: str, decimal: str) -> tuple[float, Affix | Form] | None:
    """A cell's number, and how it is written. Only its column can tell whether an affix is a unit."""
    if decimal == "." and _SIMPLEST.fullmatch(text):
        return float(text), BARE
    if ":" in text:
        return read_duration(text)
    if not decimal:
        point, comma = _split(text, "."), _split(text, ",")
        return None if point and comma and point[0] != comma[0] else point or comma
    match = _PATTERNS[decimal].fullmatch((text if text.isascii() else text.translate(_FULL_WIDTH)).strip())
    if not match:
        return None
    opening, before, gap_before, inner, digits, _, exponent, closing, gap_after, after, outer = match.groups(
        ""
    )
    minus = _MINUS_BY_SIGNS.get(f"{opening.strip()}{inner}|{closing}{outer}")
    if minus is None or (before and after):
        return None
    if after.isalpha() and _NO_AMOUNT.fullmatch(text):
        return None
    # Even in a column of 7,25 € and the like, $1,200 is twelve hundred.
    if decimal == "," and before in ("$", "£", "¥") and _ONE_GROUP.fullmatch(digits):
        return None
    # Moving the point, unlike dividing by 100, makes 7.5% exactly 0.075.
    power = int(exponent or 0) - (2 if after == "%" else 0)
    number = float(f"{minus}{digits.translate(_UNGROUP[decimal])}e{power}")
    if not math.isfinite(number):
        return None
    if not (before or after):
        return number, BARE
    # After one letter, 1.10 is more often a section's number.
    is_amount = not digits[-4:-2].isdigit() and len(digits) >= len("10.00" if len(before) == 1 else "1.00")
    return number, _affix(before or after, bool(before), bool(gap_before or gap_after), is_amount)


def read_numbers(texts: pa.ChunkedArray, decimal: str) -> Numbers:
    """The number in each cell that has the column's unit. Arrow reads those that are bare digits."""
    values = None
    if decimal == ".":
        values = cast_or_none(texts, pa.float64())
    elif decimal == "," and not pc.any(pc.match_substring(texts, ".")).as_py():
        values = cast_or_none(pc.replace_substring(texts, ",", "."), pa.float64())
    # Arrow also reads `inf` and `nan(1)`.
    if values is not None and np.count_nonzero(np.isfinite(values)) + texts.null_count == len(values):
        return Numbers(values, np.empty(0, np.intp))
    is_bare = pc.match_substring_regex(texts, _BARE[decimal]).fill_null(False)
    bare = pc.replace_substring(pc.if_else(is_bare, texts, NO_TEXT), ",", ".")
    values = bare.cast(pa.float64()).to_numpy().copy()
    rows = np.flatnonzero(np.isnan(values))
    # A bare 0 is as good as $0 or 0 kg.
    are_bare = np.abs(values) > 0
    counts: Counter[Affix | Form] = Counter({BARE: int(are_bare.sum())})

    distinct, places = distinct_texts(texts.take(rows))
    cells = [_split(text, decimal) for text in distinct]
    for cell, count in zip(cells, np.bincount(places).tolist(), strict=True):
        if cell and cell != _ZERO:
            counts[cell[1]] += count
    unit = common_unit(+counts)
    read = np.array(
        [cell[0] if cell and (cell[1] in unit.fitting or cell == _ZERO) else None for cell in cells], float
    )
    values[rows] = read[places]
    is_stray = np.isnan(read)
    is_stray[is_stray] = [not is_missing(distinct[place]) for place in np.flatnonzero(is_stray).tolist()]
    strays = rows[is_stray[places]]
    if unit.stays_text and are_bare.any():
        values[are_bare] = np.nan
        strays = np.union1d(strays, np.flatnonzero(are_bare))
    return Numbers(values, strays, unit.name, unit.stays_text)


def survey(texts: pa.ChunkedArray) -> Survey:
    """For a column that has more in it than numbers. A long one is judged by an even sample."""
    cells = _evenly(texts)
    if any(map(is_missing, set(cells))):
        cells = _evenly(tidied(texts))
    # Most text is ruled out by a few cells.
    distinct = list(dict.fromkeys(cells))
    if not any(map(is_number, distinct[:: len(distinct) // _FEW + 1])):
        return Survey("", means_numbers=False)
    texts = text_array(cells)
    point, comma = read_numbers(texts, "."), read_numbers(texts, ",")
    mark, best = (".", point) if len(point.strays) < len(comma.strays) else (",", comma)
    read = best.values[np.isfinite(best.values)]
    # One word, such as `pending`, may fill many rows.
    are_most = (
        len(read) > len(best.strays) or len(set(read)) >= 3 * len({cells[row] for row in best.strays}) > 0
    )
    return Survey(
        "" if len(point.strays) == len(comma.strays) else mark, are_most and not are_codes(texts, best)
    )


def _evenly(texts: pa.ChunkedArray) -> list[str]:
    texts = texts.drop_null()
    if len(texts) > _SURVEYED:
        texts = texts.take(np.linspace(0, len(texts) - 1, _SURVEYED, dtype=np.intp))
    cells: list[str] = texts.to_pylist()
    return cells


def are_codes(texts: pa.ChunkedArray, numbers: Numbers) -> bool:
    """Whether these have a leading zero or more digits than a number holds, or are network addresses."""
    if numbers.stays_text:
        return False
    if has_leading_zero(texts):
        return True
    least, greatest = np.fmin.reduce(numbers.values, initial=0), np.fmax.reduce(numbers.values, initial=0)
    filled = (cell.as_py() for cell in texts if cell.is_valid)
    if greatest > 1e9 and all(map(_ADDRESS.fullmatch, filled)):
        return True
    if max(-least, greatest) <= LARGEST_EXACT:
        return False
    huge = texts.filter(np.abs(numbers.values) > LARGEST_EXACT).to_pylist()
    return any(text.strip(" +-").replace(" ", "").isdigit() for text in huge)
