"""One JavaScript value, and how it turns into another type.

Text is held as JavaScript holds it, in UTF-16 code units: an emoji is two characters. So lengths, positions
and order all come out as JavaScript's.
"""

import math
import re
from typing import Self

from glass.errors import quoted
from glass.table.cell_texts import number_text
from glass.table.cells import read_number

type Value = bool | float | str | tuple[Value, ...] | None

SPACES = " \t\n\v\f\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_PREFIXED = re.compile(r"0(x[0-9a-f]{1,255}|o[0-7]{1,255}|b[01]{1,255})", re.IGNORECASE)
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class DateText(str):
    """A date, as its ISO text."""

    __slots__ = ()


class TotalLabel(str):
    """A total's label in a column of numbers or dates. It is neither less nor greater than anything."""

    __slots__ = ()


class CellText(str):
    """Text that, used as a number, is read with its source's decimal mark."""

    __slots__ = ("decimal",)
    decimal: str

    @classmethod
    def of(cls, text: str, decimal: str) -> Self:
        cell = cls(text)
        cell.decimal = decimal
        return cell


class NumericText(CellText):
    """A cell of a mostly numeric column that a few words made text. `+` adds it, and does not join."""

    __slots__ = ("number", "unit")
    number: float | None
    """As its column reads it: `2h` beside `45min` is 7200, and `154 lb` among kilograms is None."""
    unit: str

    @classmethod
    def read_as(cls, text: str, decimal: str, number: float, unit: str) -> Self:
        cell = cls.of(text, decimal)
        cell.number, cell.unit = finite(number), unit
        return cell


class OperandError(Exception):
    """A value that an operation cannot take. The scope adds its row to the message."""

    def __init__(self, value: Value, problem: str) -> None:
        super().__init__(value, problem)
        self.shown = quoted(from_utf16(to_text(value)))
        self.problem = problem


def to_utf16(text: str) -> str:
    return text if text.isascii() else _ASTRAL.sub(_surrogates, text)


def _surrogates(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def from_utf16(text: str) -> str:
    """Half an emoji becomes the replacement character."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def finite(number: float) -> float | None:
    return number if math.isfinite(number) else None


def is_truthy(value: Value) -> bool:
    return isinstance(value, tuple) or bool(value)


def to_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple):
        return ",".join(map(to_text, value))
    return "" if value is None else number_text(value)


def convert_to_number(value: Value) -> float | None:
    """JavaScript's `Number(value)`."""
    if value is None:
        return None
    if isinstance(value, bool | float):
        return float(value)
    if isinstance(value, NumericText):
        return value.number
    if isinstance(value, CellText):
        return read_number(value, value.decimal)
    text = to_text(value).strip(SPACES)
    if DECIMAL.fullmatch(text):
        return finite(float(text))
    if _PREFIXED.fullmatch(text):
        return float(int(text, 0))
    return None if text else 0.0


def to_number(value: Value) -> float:
    """A value used in arithmetic. Text may spell a number as JavaScript or a cell would. NaN is missing."""
    if value is None or isinstance(value, TotalLabel):
        return math.nan
    number = convert_to_number(value)
    if number is None and type(value) is str:
        number = read_number(value)
    if number is None:
        if isinstance(value, NumericText) and read_number(value, value.decimal) is not None:
            raise OperandError(
                value, "has another unit than the rest of its column; convert it or leave it out"
            )
        hint = "mend it or leave it out"
        if isinstance(value, DateText):
            hint = "compare it with a date in quotes, such as '2026-03-01', or put it in new Date(…)"
        raise OperandError(value, f"is used as a number, but is not one; {hint}")
    return number


def to_integer(value: Value) -> int:
    """A position or a count."""
    return int(to_number(value))
