"""How a locale spells numbers. Babel is asked once for each locale, which keeps each value cheap."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from babel import Locale
from babel.numbers import NumberPattern, get_decimal_symbol, get_group_symbol, get_minus_sign_symbol

from glass.formats.precision import DECIMALS, to_digits
from glass.locales import nearest_locale

MINUS = "−"


class Affixes(NamedTuple):
    """What stands before and after the digits."""

    before: str = ""
    after: str = ""

    def around(self, digits: str) -> str:
        return f"{self.before}{digits}{self.after}"


class Signs(NamedTuple):
    positive: Affixes
    negative: Affixes

    def replace(self, old: str, new: str) -> Signs:
        return Signs(*(Affixes(*(text.replace(old, new) for text in affixes)) for affixes in self))


@dataclass(frozen=True)
class Spelling:
    locale: Locale
    separators: dict[int, str]
    """Translates the English decimal and group marks."""
    grouping: tuple[int, int]
    """The size of the last group of digits, and of the others."""
    plain: Signs
    percent: Signs
    currency: Signs
    """With `¤` in the currency's place."""

    def grouped(self, whole: str) -> str:
        """Digits with commas between their groups."""
        end = len(whole) - self.grouping[0]
        while end > 0:
            whole, end = f"{whole[:end]},{whole[end:]}", end - self.grouping[1]
        return whole

    def digits(self, size: Decimal, is_grouped: bool = True) -> str:
        """A number without a sign, with just the decimals that it has."""
        if size and not -7 < size.adjusted() < 21:
            return f"{to_digits(size, 17):e}".translate(self.separators)
        whole, point, fraction = f"{size:f}".partition(".")
        return f"{self.grouped(whole) if is_grouped else whole}{point}{fraction}".translate(self.separators)

    def compact(self, size: Decimal, digits: int) -> str | None:
        """`1.23M`, `1,23 Mio.` or `123万`. None where the locale has no short word for this size."""
        size = to_digits(size, digits)
        if size.adjusted() >= 15:
            return f"{size:e}".translate(self.separators)
        if (found := _abbreviation(self.locale, size.adjusted(), "other")) is None:
            return None
        scaled = size.scaleb(-found[0], DECIMALS)
        plural = self.locale.plural_form(Decimal(f"{scaled:f}"))
        _, affixes = _abbreviation(self.locale, size.adjusted(), plural) or found
        return affixes.around(self.digits(scaled, is_grouped=False))

    def money(self, currency: str) -> Signs:
        if currency.isalpha() and self.currency.positive.before.endswith("¤"):
            # Letters that touched the digits would be hard to read.
            return self.measure(currency)
        return self.currency.replace("¤", currency)

    def measure(self, unit: str) -> Signs:
        after = unit if unit in ("", "°") else f" {unit}"
        return Signs(*(affixes._replace(after=affixes.after + after) for affixes in self.plain))


@lru_cache(maxsize=256)
def spelling_of(name: str) -> Spelling:
    locale = nearest_locale(name)
    plain = locale.decimal_formats[None]
    separators = str.maketrans({".": get_decimal_symbol(locale), ",": get_group_symbol(locale)})
    # In right-to-left scripts the sign comes with a mark that keeps it beside its digits.
    minus = get_minus_sign_symbol(locale).replace("-", MINUS)
    patterns = plain, locale.percent_formats[None], locale.currency_formats["standard"]
    return Spelling(
        locale, separators, plain.grouping, *(_signs(each).replace("-", minus) for each in patterns)
    )


@lru_cache(maxsize=1024)
def _abbreviation(locale: Locale, exponent: int, plural: str) -> tuple[int, Affixes] | None:
    """For numbers of a magnitude, the power of ten that a short word stands for, and that word."""
    pattern = locale.compact_decimal_formats["short"].get(plural, {}).get(str(10 ** max(exponent, 0)))
    zeros = pattern.pattern.partition(";")[0].count("0") if pattern else 0
    if not zeros or pattern.pattern == "0":
        return None
    return exponent - zeros + 1, _signs(pattern).positive


def _signs(pattern: NumberPattern) -> Signs:
    pairs = zip(pattern.prefix, pattern.suffix, strict=True)
    return Signs(*(Affixes(_unquoted(before), _unquoted(after)) for before, after in pairs))


def _unquoted(text: str) -> str:
    return re.sub("'([^']*)'", lambda found: found[1] or "'", text)
