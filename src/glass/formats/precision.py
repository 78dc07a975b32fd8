"""How many digits a number is shown with. A half is rounded up, as in a spreadsheet."""

import math
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from functools import cache
from statistics import median_high

DECIMALS = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
"""Our own context, since a program that calls glass may have changed the default one."""

_ZERO = Decimal(0)
_MOST_PADDED = 6


def to_decimals(number: Decimal, decimals: int) -> Decimal:
    return DECIMALS.quantize(number, _last_digit(decimals))


@cache
def _last_digit(decimals: int) -> Decimal:
    return Decimal((0, (1,), -decimals))


def to_digits(number: Decimal, digits: int) -> Decimal:
    """To so many significant digits, without trailing zeros."""
    return trimmed(to_decimals(number, digits - 1 - number.adjusted()))


def trimmed(number: Decimal) -> Decimal:
    return number.normalize(DECIMALS)


def decimals_of(number: Decimal) -> int:
    return max(-int(number.as_tuple().exponent), 0)


def denoised(values: list[float]) -> list[Decimal]:
    """The decimal that each float stands for: 0.3 for 0.1 + 0.2, and 0 for 0.1 + 0.2 - 0.3."""
    largest = max(map(abs, values), default=0)
    tiny = [value for value in values if 0 < abs(value) < 1e-5]
    # If some numbers are really this small, the other tiny ones may be real too.
    residues = set(tiny) if all(_is_residue(value, largest) for value in tiny) else set()
    return [_ZERO if value in residues else _decimal(value) for value in values]


def in_full(numbers: list[Decimal], digits: int, is_money: bool) -> list[Decimal]:
    """Terminating decimals keep every digit. Others, such as a third, are rounded to `digits`."""
    if not any(map(_is_endless, numbers)):
        return _padded(numbers, is_money)
    least = _decimals_to_tell_apart(numbers, is_money)
    # Beside endless fractions, one of more than ten digits is likely a quotient too.
    rounded = [
        trimmed(to_decimals(number, _decimals_for(number, digits, least, is_money)))
        if _is_endless(number, most_digits=10)
        else number
        for number in numbers
    ]
    return [to_decimals(each, max(decimals_of(each), 2)) for each in rounded] if is_money else rounded


def alike(numbers: list[Decimal], digits: int, is_money: bool) -> list[Decimal]:
    """As `in_full`, but if some must be rounded, all are rounded to the same place."""
    if not any(map(_is_endless, numbers)):
        return _padded(numbers, is_money)
    sizes = [number.copy_abs() for number in numbers if number]
    least = max(_decimals_to_tell_apart(numbers, is_money), -min(sizes).adjusted())
    decimals = _decimals_for(median_high(sizes), digits, least, is_money)
    if decimals > _MOST_PADDED:
        return in_full(numbers, digits, is_money)
    return _padded([trimmed(to_decimals(number, decimals)) for number in numbers], is_money)


def _decimal(value: float) -> Decimal:
    text = f"{value:.12g}"
    short = trimmed(Decimal(text))
    if float(text) == value:
        return short
    # A run of zeros or nines with other digits far behind it is the noise of binary arithmetic.
    full = trimmed(Decimal(repr(_without_cancellation(value))))
    return short if _is_endless(full) and len(short.as_tuple().digits) <= 9 else full


def _without_cancellation(value: float) -> float:
    """A small difference of large numbers is only as fine as they were, which its lowest bit shows."""
    grain = 1 / value.as_integer_ratio()[1]
    if not 4096 * math.ulp(value) < grain < min(1e-8, abs(value) / 1e5):
        return value
    near = round(value, math.floor(-math.log10(grain)) - 4)
    return near if abs(near - value) <= 64 * grain else value


def _is_endless(number: Decimal, most_digits: int = 14) -> bool:
    """A quotient fills all 16 or 17 digits of a float. What people and instruments write is shorter."""
    _, digits, exponent = number.as_tuple()
    return len(digits) > most_digits and int(exponent) < 0


def in_cents(amounts: list[Decimal]) -> list[Decimal]:
    """A mean or a tax splits a cent. Small amounts may be rates, as $3.459 a gallon and $0.002 a call are."""
    sizes = [each.adjusted() for each in amounts if decimals_of(each) > 2]
    if not sizes or max(sizes) < 1 or min(sizes) < -2:
        return amounts
    return [to_decimals(each, 2) for each in amounts]


def _is_residue(value: float, largest: float) -> bool:
    """Whether it is what is left of amounts that cancel: a few low bits, or nothing beside the others."""
    number, size = Decimal(repr(value)), abs(value)
    has_few_bits = (math.frexp(value)[0] * 2**16).is_integer()
    if has_few_bits and size < 1e-7:
        return _is_endless(number, most_digits=10)
    return size < largest * 1e-15 and _is_endless(number)


def _decimals_for(number: Decimal, digits: int, least: int, is_money: bool) -> int:
    return least if is_money and number.adjusted() >= 0 else max(digits - 1 - number.adjusted(), least)


def _decimals_to_tell_apart(numbers: list[Decimal], is_money: bool) -> int:
    """Two, or more for numbers that lie close together, such as the latitudes of one town."""
    spread = DECIMALS.subtract(max(numbers), min(numbers))
    if is_money or not spread or spread.adjusted() < numbers[0].adjusted() - 9:
        return 2
    return max(2 - spread.adjusted(), 2)


def _padded(numbers: list[Decimal], is_money: bool) -> list[Decimal]:
    """With zeros added so that all have the same decimals, unless that takes many."""
    decimals = max(map(decimals_of, numbers), default=0)
    if decimals > _MOST_PADDED:
        return numbers
    decimals = 2 if is_money and decimals == 1 else decimals
    return [to_decimals(number, decimals) for number in numbers]
