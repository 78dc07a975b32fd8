"""A user's d3 format for numbers (https://d3js.org/d3-format), spelled for a locale."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from glass.formats.precision import DECIMALS, to_decimals, to_digits
from glass.formats.spelling import MINUS, Affixes, Signs, Spelling
from glass.table.cell_texts import number_text

CURRENCY_SIGN = re.compile("[$£€¥₹₩₪₺₽]")
_SPREADSHEET = re.compile(rf"({CURRENCY_SIGN.pattern})?(#,##)?0(?:\.(0+))?(%)?")
_SPECIFIER = re.compile(
    r"(?:(?P<fill>[ -~])?(?P<align>[<>=^]))?(?P<sign>[-+( ])?"
    rf"(?P<symbol>{CURRENCY_SIGN.pattern}|#)?(?P<zero>0)?"
    r"(?P<width>[0-9]{1,2})?(?P<comma>,)?(?:\.(?P<precision>[0-9]{1,2}))?(?P<trim>~)?(?P<type>[bcdefgnoprsxX%])?"
)
_SI_PREFIXES = [*"yzafpnµm", "", *"kMGTPEZY"]
_WHOLE = re.compile("[0-9]*")


class Specifier(NamedTuple):
    fill: str
    align: str
    sign: str
    symbol: str
    width: int
    is_grouped: bool
    precision: int
    is_trimmed: bool
    type: str

    @property
    def is_percent(self) -> bool:
        return self.type in "%p"

    @property
    def currency(self) -> str:
        return self.symbol.replace("#", "")

    def apply(self, value: Decimal, spelling: Spelling, signs: Signs) -> str:
        """`signs` holds the currency or unit, since that is the column's to say."""
        digits, si_prefix = self._digits(value.copy_abs())
        if self.is_trimmed and "." in digits:
            digits = re.sub(r"\.?0*(?=e|$)", "", digits, count=1)
        is_negative = value < 0 and (self.sign == "+" or bool(digits.partition("e")[0].strip("0.")))
        before, after = self._affixes(signs, is_negative)
        if self.symbol == "#" and self.type in "boxX":
            before += f"0{self.type.lower()}"
        end = len(digits) if self.type in "boxX" else len(_WHOLE.findall(digits)[0])
        whole, after = digits[:end], digits[end:].translate(spelling.separators) + si_prefix + after
        if (self.fill, self.align) == ("0", "="):
            room = self.width - len(after)
            while len(whole) < room - len(before) and len(self._grouped(whole, spelling)) < room:
                whole = f"0{whole}"
        whole = self._grouped(whole, spelling)
        padding = self.fill * (self.width - len(before + whole + after))
        half = {"<": 0, "^": len(padding) // 2}.get(self.align, len(padding))
        if self.align == "=":
            return f"{before}{padding}{whole}{after}".strip(" ")
        return f"{padding[:half]}{before}{whole}{after}{padding[half:]}".strip(" ")

    def _grouped(self, whole: str, spelling: Spelling) -> str:
        return spelling.grouped(whole).translate(spelling.separators) if self.is_grouped else whole

    def _affixes(self, signs: Signs, is_negative: bool) -> Affixes:
        if is_negative and self.sign == "(":
            return Affixes(f"({signs.positive.before}", f"{signs.positive.after})")
        if is_negative:
            return signs.negative
        return signs.replace(MINUS, self.sign).negative if self.sign in "+ " else signs.positive

    def _digits(self, size: Decimal) -> tuple[str, str]:
        """In English and without groups, with any SI prefix.

        2.675 is rounded up, as in a spreadsheet. d3 itself rounds the float, which is a little less.
        """
        number, digits = (
            size.scaleb(2, DECIMALS) if self.is_percent else size,
            min(max(self.precision, 1), 21),
        )
        match self.type:
            case "f" | "%" if number < 10**21:
                return f"{to_decimals(number, min(self.precision, 20)):f}", ""
            case "d":
                return f"{to_decimals(number, 0):f}", ""
            case "b" | "o" | "x" | "X":
                return format(int(to_decimals(number, 0)), self.type), ""
            case "e":
                return _exponential(number, min(self.precision, 20) + 1), ""
            case "g":
                is_plain = -7 < to_digits(number, digits).adjusted() < digits
                return f"{_significant(number, digits):f}" if is_plain else _exponential(number, digits), ""
            case "r" | "p" if size:
                return f"{_significant(number, digits):f}", ""
            case "s":
                rounded = _significant(number, digits)
                thousands = min(max(rounded.adjusted() // 3, -8), 8) if size else 0
                return f"{rounded.scaleb(-3 * thousands, DECIMALS):f}", _SI_PREFIXES[8 + thousands]
        return number_text(float(number)), ""


def as_d3(pattern: str) -> str:
    """A spreadsheet's format, such as `#,##0.00` or `0.0%`, in d3's words. Any other is as it is."""
    if not (found := _SPREADSHEET.fullmatch(pattern)):
        return pattern
    sign, groups, decimals, percent = found.groups("")
    return f"{sign}{',' if groups else ''}.{len(decimals)}{percent or 'f'}"


@lru_cache(maxsize=256)
def parse(pattern: str) -> Specifier | None:
    if not (found := _SPECIFIER.fullmatch(as_d3(pattern))):
        return None
    letter = found["type"]
    return Specifier(
        fill="0" if found["zero"] else found["fill"] or " ",
        align="=" if found["zero"] else found["align"] or ">",
        sign=found["sign"] or "-",
        symbol=found["symbol"] or "",
        width=int(found["width"] or 0),
        is_grouped=letter == "n" or (bool(found["comma"]) and letter != "c"),
        precision=int(found["precision"] or (6 if letter else 12)),
        is_trimmed=bool(found["trim"]) or not letter,
        type="g" if letter in (None, "n") else letter,
    )


def _significant(number: Decimal, digits: int) -> Decimal:
    """With just so many digits, trailing zeros included."""
    rounded = to_digits(number, digits)
    return to_decimals(rounded, digits - 1 - rounded.adjusted())


def _exponential(number: Decimal, digits: int) -> str:
    exponent = to_digits(number, digits).adjusted()
    return f"{_significant(number, digits).scaleb(-exponent, DECIMALS):f}e{exponent:+d}"
