"""Numbers as people and programs write them."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import cast_or_none, distinct_texts, text_array
from glass.table.cells.affixes import BARE, Affix, common_unit, is_measure_symbol, is_plain
from glass.table.cells.amounts import Amount, split_amount
from glass.table.cells.durations import DurationForm
from glass.table.cells.missing import NO_TEXT, is_missing, tidied
from glass.table.cells.spelling import has_leading_zero
from glass.table.dictionaries import Codes, decoded, dictionary_and_codes, is_encoded

LARGEST_EXACT = 2**53 - 1
"""Past this, a number cannot tell one whole value from the next."""

_ADDRESS = re.compile(r"\d{1,3}(\.(1\d\d|2[0-5]\d)){3}")
_BARE = {
    mark: f"^-?[0-9]{{1,20}}({fraction})?$"
    for mark, fraction in {".": "[.][0-9]+", ",": ",[0-9]+", "": "[.,][0-9]{1,2}|[.,][0-9]{4,}"}.items()
}
_SURVEYED, _FEW = 1001, 16
_ZERO = (0.0, BARE)


class ParsedNumbers(NamedTuple):
    """A column of text, read with one decimal mark."""

    values: NDArray[np.float64]
    invalid_rows: NDArray[np.intp]
    """The rows that hold something other than a number or a missing cell."""
    unit: str = ""
    stays_text: bool = False
    """Whether they are like `9:30`, `70 kg` or `1.2K`, whose column is kept as text."""


class NumberSurvey(NamedTuple):
    mark: str
    """The decimal mark that reads more of the cells than the other does, if one does."""
    means_numbers: bool
    """Whether most filled cells are numbers, and not codes."""


def read_number(text: str, decimal: str = ".") -> float | None:
    """The number in a cell, if it holds one. With no `decimal`, only a cell that has one meaning is read."""
    cell = split_amount(text, decimal)
    return cell[0] if cell and _is_unit(cell[1]) else None


@lru_cache(maxsize=256)
def _is_unit(writing: Affix | DurationForm) -> bool:
    """Whether a number may be written so. With other words beside them, digits are a code."""
    return bool(common_unit(Counter([writing])).factors)


def is_number(text: str) -> bool:
    """Whether `read_number` reads a cell with either decimal mark."""
    return read_number(text, ".") is not None or read_number(text, ",") is not None


def looks_like_number(text: str) -> bool:
    """Whether a cell is a plain number, a percentage or money, with either decimal mark."""
    cell = split_amount(text, ".") or split_amount(text, ",")
    return bool(cell and isinstance(cell[1], Affix) and not cell[1].is_scaled and is_plain(cell[1]))


def may_be_number(text: str, marks: str = ".,") -> bool:
    """Whether a cell has the shape of a number, whatever word stands beside the digits."""
    return any(split_amount(text, mark) for mark in marks or [""])


def affix_in(text: str) -> str:
    """The sign or word beside a cell's number."""
    cell = split_amount(text, ".") or split_amount(text, ",")
    return cell[1].text if cell and isinstance(cell[1], Affix) else ""


def read_numbers(texts: pa.ChunkedArray, decimal: str) -> ParsedNumbers:
    """The number in each cell that has the column's unit."""
    if not is_encoded(texts):
        return read_entries(texts, None, decimal)
    dictionary, codes = dictionary_and_codes(texts)
    numbers = read_entries(dictionary, codes, decimal)
    return numbers._replace(values=numbers.values[codes])


def read_entries(texts: pa.ChunkedArray, codes: Codes | None, decimal: str) -> ParsedNumbers:
    """`values` has a number for each text. With `codes`, the texts are the dictionary of those rows."""
    # Arrow reads the cells that are bare digits, and Python only the others.
    if (values := _all_bare(texts, decimal)) is not None:
        return ParsedNumbers(values, np.empty(0, np.intp))
    uses = (
        np.ones(len(texts), np.intp)
        if codes is None
        else np.bincount(codes[codes >= 0], minlength=len(texts))
    )
    is_bare = pc.match_substring_regex(texts, _BARE[decimal]).fill_null(False)
    bare = pc.replace_substring(pc.if_else(is_bare, texts, NO_TEXT), ",", ".")
    values = bare.cast(pa.float64()).to_numpy().copy()
    # A bare 0 is as good as $0 or 0 kg.
    bare_rows, rows = np.flatnonzero(np.abs(values) > 0), np.flatnonzero(np.isnan(values))

    distinct, places = distinct_texts(texts.take(rows))
    amounts = [split_amount(text, decimal) for text in distinct]
    counts: Counter[Affix | DurationForm] = Counter({BARE: int(uses[bare_rows].sum())})
    for amount, count in zip(amounts, np.bincount(places, uses[rows]).astype(np.intp).tolist(), strict=True):
        if amount and amount != _ZERO:
            counts[amount[1]] += count
    unit = common_unit(+counts)

    def number(amount: Amount | None) -> float:
        if amount is None:
            return np.nan
        return 0 if amount == _ZERO else amount[0] * unit.factors.get(amount[1], np.nan)

    numbers = np.array(list(map(number, amounts)), np.float64)
    values[rows] = numbers[places]
    is_invalid = np.isnan(numbers)
    is_invalid[is_invalid] = [
        not is_missing(distinct[place]) for place in np.flatnonzero(is_invalid).tolist()
    ]
    invalid_rows = rows[is_invalid[places]]
    if BARE not in unit.factors:
        values[bare_rows] = np.nan
        invalid_rows = np.union1d(invalid_rows, bare_rows)
    if codes is not None and len(invalid_rows):
        invalid_rows = np.flatnonzero(np.isin(np.arange(len(texts)), invalid_rows)[codes])
    return ParsedNumbers(values, invalid_rows, unit.name, unit.stays_text)


def _all_bare(texts: pa.ChunkedArray, decimal: str) -> NDArray[np.float64] | None:
    if decimal == "," and not pc.any(pc.match_substring(texts, ".")).as_py():
        texts = pc.replace_substring(texts, ",", ".")
    elif decimal != ".":
        return None
    values = cast_or_none(texts, pa.float64())
    # Arrow also reads `inf` and `nan(1)`.
    is_finite = values is not None and np.count_nonzero(np.isfinite(values)) + texts.null_count == len(values)
    return values if is_finite else None


def survey(texts: pa.ChunkedArray) -> NumberSurvey:
    """Sums up a column that is not all numbers. A long one is judged by an evenly spread sample."""
    cells = _evenly(texts)
    if any(map(is_missing, set(cells))):
        cells = _evenly(tidied(texts))
    # Most text is ruled out by a few cells.
    distinct = list(dict.fromkeys(cells))
    if not any(map(is_number, distinct[:: len(distinct) // _FEW + 1])):
        return NumberSurvey("", means_numbers=False)
    texts = text_array(cells)
    point, comma = read_numbers(texts, "."), read_numbers(texts, ",")
    mark, best = (".", point) if len(point.invalid_rows) < len(comma.invalid_rows) else (",", comma)
    are_numbers = _are_most(best, cells) and not are_codes(texts, best)
    return NumberSurvey("" if len(point.invalid_rows) == len(comma.invalid_rows) else mark, are_numbers)


def _are_most(numbers: ParsedNumbers, cells: list[str]) -> bool:
    read, invalid_rows = numbers.values[np.isfinite(numbers.values)], numbers.invalid_rows
    # `1 bed, 2 bed, studio` are names.
    if numbers.stays_text and numbers.unit.isalpha() and not is_measure_symbol(numbers.unit):
        return len(read) >= 4 * len(invalid_rows)
    # One word, such as `pending`, may fill many rows.
    return (
        len(read) > len(invalid_rows) or len(set(read)) >= 3 * len({cells[row] for row in invalid_rows}) > 0
    )


def _evenly(texts: pa.ChunkedArray) -> list[str]:
    texts = texts.drop_null() if texts.null_count else texts
    if len(texts) > _SURVEYED:
        texts = texts.take(np.linspace(0, len(texts) - 1, _SURVEYED, dtype=np.intp))
    cells: list[str] = decoded(texts).to_pylist()
    return cells


def are_codes(texts: pa.ChunkedArray, numbers: ParsedNumbers) -> bool:
    """Whether the cells have a leading zero or more digits than a number holds, or are network addresses."""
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
