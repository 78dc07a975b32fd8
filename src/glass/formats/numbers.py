"""Numbers as a reader sees them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from glass.formats import d3_numbers
from glass.formats.base import BaseFormat, Floats, one_line
from glass.formats.precision import (
    DECIMALS,
    alike,
    decimals_of,
    denoised,
    in_cents,
    in_full,
    to_decimals,
    to_digits,
    trimmed,
)
from glass.formats.spelling import MINUS, Affixes, Signs, spelling_of
from glass.table.units import MIXED, duration_texts, is_currency, is_duration

_YEAR_NAME = re.compile(
    r"(?<![a-z])(year|yr|fy|jahr|année|año|ano|anno|jaar|år|rok|год)(?![a-z])|年", re.IGNORECASE
)
_FINER_THAN_CENTS = ("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND", "BTC", "ETH", "₿")
_TIME_NAME = re.compile(r"(?<![a-z])(date|time)(?![a-z])", re.IGNORECASE)

Writer = Callable[[list[Decimal]], list[str]]
"""Gives the digits of each number, without its sign or unit."""


@dataclass(frozen=True)
class NumberFormat(BaseFormat):
    locale: str
    unit: str = ""
    is_bare: bool = False
    """Whether the numbers name things, as years do, and so are neither grouped nor abbreviated."""
    pattern: str | None = None
    prefix: str = ""
    suffix: str = ""
    is_computed: bool = False
    least_decimals: int = 0
    """The fewest decimals in `cells`."""

    def __post_init__(self) -> None:
        if self.pattern and not self._specifier:
            raise self._bad_pattern("numbers, such as ',.0f', '$,.2f' or '.0%'")

    @property
    def is_percent(self) -> bool:
        return self.unit == "%" or bool(self._specifier and self._specifier.is_percent)

    @property
    def is_duration(self) -> bool:
        return is_duration(self.unit)

    def exact(self, values: Floats) -> list[str]:
        digits = 4 if self.is_percent or self._currency else 6
        return self._texts(values, lambda numbers: self._spelled(in_full(numbers, digits, self._is_money)))

    def cells(self, values: Floats) -> list[str]:
        return self._shown(values, self._cells)

    def short(self, values: Floats) -> list[str]:
        return self._shown(values, self._labels)

    def ticks(self, values: Floats) -> list[str]:
        return self._shown(values, self._ticks)

    def integer(self, number: int) -> str:
        """A count within a sentence."""
        return spelling_of(self.locale).digits(Decimal(number))

    @property
    def _specifier(self) -> d3_numbers.Specifier | None:
        specifier = d3_numbers.parse(self.pattern) if self.pattern else None
        # Otherwise 12% would be written as 0.1 with the suffix.
        if specifier and specifier.type == "f" and self.unit == "%" and "%" in self.suffix:
            return specifier._replace(type="%")
        return specifier

    @property
    def _currency(self) -> str:
        if is_currency(self.unit):
            return self.unit
        return self._specifier.currency if self._specifier else ""

    @property
    def _is_money(self) -> bool:
        return bool(self._currency) and not self.is_percent

    def _shown(self, values: Floats, write: Writer) -> list[str]:
        """In the user's format, if there is one."""
        if not (specifier := self._specifier):
            return self._texts(values, write)
        signs = self._signs(specifier.is_percent, self._currency if specifier.currency else "")
        spelling = spelling_of(self.locale)
        present = values[np.isfinite(values)].tolist()
        return self._placed(values, [specifier.apply(each, spelling, signs) for each in denoised(present)])

    def _texts(self, values: Floats, write: Writer) -> list[str]:
        present = values[np.isfinite(values)]
        if self.is_duration:
            lengths = [str(text).replace("-", MINUS) for text in duration_texts(present.tolist(), self.unit)]
            return self._placed(values, self._affixed(lengths))
        numbers = denoised(present.tolist())
        if self.is_percent:
            numbers = [trimmed(number.scaleb(2, DECIMALS)) for number in numbers]
        positive, negative = self._signs(self.is_percent, self._currency)
        texts = [
            (negative if number < 0 else positive).around(digits)
            for number, digits in zip(numbers, write(numbers), strict=True)
        ]
        return self._placed(values, texts)

    def _signs(self, is_percent: bool, currency: str) -> Signs:
        """The unit, sign, prefix and suffix. A unit that the prefix or suffix has is not written twice."""
        spelling, prefix, suffix = spelling_of(self.locale), one_line(self.prefix), one_line(self.suffix)
        is_measure = not (self.unit in ("%", MIXED) or is_currency(self.unit) or self.is_duration)
        unit = "%" if is_percent else currency or (self.unit if is_measure else "")
        if not unit or _mentions(f"{prefix} {suffix}", unit):
            signs = spelling.plain
        elif is_percent:
            signs = spelling.percent
        else:
            signs = spelling.money(unit) if currency else spelling.measure(unit)
        positive, negative = (Affixes(prefix + before, after + suffix) for before, after in signs)
        if not prefix.endswith(" ") and not signs.positive.before:
            # −£5, but "about −5".
            negative = negative._replace(before=signs.negative.before + prefix)
        return Signs(positive, negative)

    def _spelled(self, numbers: list[Decimal]) -> list[str]:
        digits, is_grouped = spelling_of(self.locale).digits, not self.is_bare
        return [digits(number.copy_abs(), is_grouped) for number in numbers]

    def _cells(self, numbers: list[Decimal]) -> list[str]:
        has_cents = self.is_computed and self._is_money and self.unit not in _FINER_THAN_CENTS
        rounded = alike(in_cents(numbers) if has_cents else numbers, 4, self._is_money)
        if self.least_decimals:
            rounded = [to_decimals(each, max(decimals_of(each), self.least_decimals)) for each in rounded]
        return self._spelled(rounded)

    def _labels(self, numbers: list[Decimal]) -> list[str]:
        if self.is_bare:
            return self._spelled([trimmed(to_decimals(number, 2)) for number in numbers])
        sizes = [number.copy_abs() for number in numbers]
        texts = self._spelled([self._rounded_for_label(size) for size in sizes])
        return self._abbreviated(sizes, texts, 3) if max(sizes, default=0) >= Decimal("999999.5") else texts

    def _rounded_for_label(self, size: Decimal) -> Decimal:
        if size >= 1000 or (size >= 100 and self._is_money):
            return to_decimals(size, 0)
        if self._is_money and size.adjusted() >= -1:
            cents = to_decimals(size, 2)
            return cents if decimals_of(trimmed(cents)) else trimmed(cents)
        digits = 2 if self.is_percent else 3
        return trimmed(to_decimals(size, max(digits - 1 - size.adjusted(), 1)))

    def _ticks(self, numbers: list[Decimal]) -> list[str]:
        sizes = [to_digits(number.copy_abs(), 15) for number in numbers]
        if self._is_money and max(map(decimals_of, sizes), default=0) in (1, 2):
            return self._spelled([to_decimals(size, 2) for size in sizes])
        texts = self._spelled(sizes)
        if (
            self.is_bare
            or max(sizes, default=0) < 10_000
            or any(to_digits(size, 4) != size for size in sizes)
        ):
            return texts
        return self._abbreviated(sizes, texts, 4)

    def _abbreviated(self, sizes: list[Decimal], texts: list[str], digits: int) -> list[str]:
        compact = spelling_of(self.locale).compact
        return [
            (size >= 1000 and compact(size, digits)) or text for size, text in zip(sizes, texts, strict=True)
        ]


def _mentions(text: str, unit: str) -> bool:
    return unit in (re.findall(r"[^\W\d]+", text) if unit.isalpha() else text)


def are_whole(values: Floats) -> bool:
    return not (np.abs(values - np.rint(values)) > 0).any()


def is_year_name(name: str) -> bool:
    return bool(_YEAR_NAME.search(name))


def are_years(name: str, values: Floats, is_measure: bool) -> bool:
    """Amounts near 2,000, and fractions such as 2024.5, are years only if the name says so."""
    is_named = is_year_name(name)
    least, most = (1000, 2999) if is_named else (1800, 2100)
    if ((values < least) | (values > most)).any():
        return False
    if are_whole(values):
        return is_named or not is_measure
    return not is_measure and (is_named or bool(_TIME_NAME.search(name)))
