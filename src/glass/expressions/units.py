"""The unit of an expression's result, where it follows plainly from its columns' units."""

import math
import re
from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

from glass.errors import BlockError, quoted
from glass.expressions.maths import FUNCTIONS
from glass.expressions.operators import INFIX, PREFIX
from glass.expressions.scope import Function
from glass.expressions.tree import Chain, Choice, Constant, Name, Term
from glass.table.cells.affixes import is_measure_symbol, singular
from glass.table.cells.currencies import currency_key
from glass.table.cells.durations import seconds_in
from glass.table.cells.numbers import read_number
from glass.table.units import MIXED, is_currency, is_duration

_CURRENCIES = "usd|eur|euros?|gbp|chf|jpy|yen|cad|aud|cny|inr|sek|nok|dkk|pln|dollars?|pounds?|cents?|pence"
_OTHER_MONEY = re.compile(rf"(?<![a-z])({_CURRENCIES})(?![a-z])|[$€£¥]", re.IGNORECASE)
_EXCHANGE = re.compile(rf"^rate$|fx|exchange|conver|kurs|taux|{_OTHER_MONEY.pattern}", re.IGNORECASE)

_SPELLINGS = {"kph": "km/h", "kmh": "km/h", "mi/h": "mph"}


class DerivedUnit(NamedTuple):
    sign: str = ""
    """A column's unit, or `?` if it is unknown."""
    tens: int = 0
    """The power of ten that it was scaled by. Thousands of dollars are not dollars."""
    is_literal: bool = False
    is_scaled: bool = False
    """Whether it was multiplied or divided, which may have converted it to another currency."""
    may_be_hours: bool = False
    """Whether lengths of time such as `9:30` could all be hours, as well as minutes."""

    @property
    def is_plain(self) -> bool:
        return not (self.sign or self.tens or self.is_literal)

    @property
    def is_money(self) -> bool:
        return self.sign == MIXED or (self.sign != "?" and is_currency(self.sign))

    @property
    def is_measure(self) -> bool:
        """Such as `kg`, or a length of time."""
        return self.sign not in ("", "%", "?") and not self.is_money


_PLAIN, _UNKNOWN = DerivedUnit(), DerivedUnit("?")


def unit_of(tree: Term, name: str, unit_named: Callable[[str], DerivedUnit]) -> str:
    """`name` is the result's. `unit_named` gives the unit of a column that the tree names."""
    # A result that is named after a currency may have been turned into it.
    unit = _unit(tree, unit_named, may_scale=not _OTHER_MONEY.search(name))
    return "" if unit.tens or unit.sign == "?" else unit.sign


def _unit(node: Term, unit_named: Callable[[str], DerivedUnit], may_scale: bool) -> DerivedUnit:
    match node:
        case Constant(str(text)) if text and read_number(text) is None:
            return _UNKNOWN
        case Constant(value):
            power = math.log10(value) if isinstance(value, float) and value > 0 else 0.0
            return DerivedUnit(
                tens=int(power) if power.is_integer() and abs(power) > 1 else 0, is_literal=True
            )
        case Name(text):
            if (named := unit_named(text)).sign:
                return named
            return _UNKNOWN if _EXCHANGE.search(text) else _PLAIN
        case Choice(branches, otherwise):
            results = [*(each.test if each.result is None else each.result for each in branches), otherwise]
            return _shared(*(_unit(result, unit_named, may_scale) for result in results))
        case Chain(first, links):
            unit = _unit(first, unit_named, may_scale)
            for function, arguments in links:
                rule = _RULES.get(function) or (_SCALINGS.get(function) if may_scale else None) or _other
                unit = rule(unit, *(_unit(argument, unit_named, may_scale) for argument in arguments))
            return unit


def _shared(*units: DerivedUnit) -> DerivedUnit:
    """A number that is written out, as in `debit ?? 0`, is in the unit of the others."""
    if {unit.is_scaled for unit in units if unit.sign == MIXED} == {True, False}:
        return _UNKNOWN  # Some currencies are converted, as in `is_euro ? amount * 1.1 : amount`.
    given = {unit._replace(is_scaled=False) for unit in units if not unit.is_literal}
    if not given:
        return DerivedUnit(is_literal=True)
    if len(given) > 1 and all(is_duration(unit.sign) for unit in given):
        # The form that says the most.
        return max(given, key=lambda unit: (unit.sign.endswith(" AM"), "h:" in unit.sign, unit.sign))
    return given.pop() if len(given) == 1 else _UNKNOWN


def _alike(*units: DerivedUnit) -> DerivedUnit:
    """For amounts that are set against each other, and so must be counted in one unit."""
    for one, other in permutations(dict.fromkeys(units), 2):
        if one.may_be_hours and other.sign.startswith("h"):
            problem = "times such as 9:30, which may be hours or minutes, stand beside times with seconds"
            raise BlockError(
                f"{problem}; write them as 9:30:00, or put them in `Number()` if they are minutes"
            )
        names = {_measure_named(each.sign) for each in (one, other)}
        if is_measure_symbol(one.sign) and is_measure_symbol(other.sign) and len(names) > 1:
            both = f"{quoted(one.sign)} and {quoted(other.sign)}"
            raise BlockError(f"it mixes amounts in {both}; convert one first, as in `a + b / 1000`")
    return _shared(*units)


def _measure_named(sign: str) -> object:
    """The same for each spelling of one measure."""
    return seconds_in(sign) or singular(_SPELLINGS.get(sign.lower(), sign.lower()))


def _compared(*units: DerivedUnit) -> DerivedUnit:
    _alike(*units)
    return _PLAIN


def _sum(left: DerivedUnit, right: DerivedUnit) -> DerivedUnit:
    """Only money can be added to money, whether or not its cells had the sign."""
    if left.is_money and right.is_money:
        if MIXED in (left.sign, right.sign):
            return left._replace(sign=MIXED)
        if currency_key(left.sign) != currency_key(right.sign):
            if left.is_scaled or right.is_scaled:
                return _UNKNOWN
            both = f"{quoted(left.sign)} and {quoted(right.sign)}"
            raise BlockError(f"it adds amounts in {both}; convert one first, as in `a + b * fx_rate`")
        right = right._replace(sign=left.sign)
    if (left.is_plain or right.is_plain) and (left.is_money or right.is_money):
        return left if left.is_money else right
    return _alike(left, right)


def _difference(left: DerivedUnit, right: DerivedUnit) -> DerivedUnit:
    """Between two times of day lies a length of time."""
    unit = _sum(left, right)
    return unit._replace(sign=unit.sign.removesuffix(" AM")) if right.sign.endswith(" AM") else unit


def _product(left: DerivedUnit, right: DerivedUnit) -> DerivedUnit:
    if "?" in (left.sign, right.sign) or (left.is_money and right.is_money):
        return _UNKNOWN
    if left.is_money or right.is_money or (left.sign == right.sign and not left.is_measure):
        return DerivedUnit(
            right.sign if right.is_money else left.sign, left.tens + right.tens, is_scaled=True
        )
    return _PLAIN


def _quotient(left: DerivedUnit, right: DerivedUnit) -> DerivedUnit:
    if left.is_money and (left.sign, left.tens) == (right.sign, right.tens):
        return _PLAIN
    if is_duration(left.sign) and is_duration(right.sign):
        _alike(left, right)
    # A time for each kilometre is still a time.
    if is_duration(left.sign) and not right.is_literal and not is_duration(right.sign):
        return left
    if right.is_money or left.sign == right.sign == "%":
        return _UNKNOWN
    return _product(left, right._replace(tens=-right.tens))


def _as_number(unit: DerivedUnit) -> DerivedUnit:
    return _PLAIN if unit.is_measure else unit


def _other(*units: DerivedUnit) -> DerivedUnit:
    return _UNKNOWN if any(unit.is_money or unit.sign == "?" for unit in units) else _PLAIN


_UNIT_KEEPING = (
    "Math.abs",
    "Math.round",
    "Math.floor",
    "Math.ceil",
    "Math.trunc",
    "Math.min",
    "Math.max",
)
_RULES: dict[Function, Callable[..., DerivedUnit]] = {
    **{INFIX[sign]: _compared for sign in ("<", "<=", ">", ">=", "==", "!=", "===", "!==")},
    INFIX["+"]: _sum,
    INFIX["-"]: _difference,
    **{PREFIX[sign]: _shared for sign in "+-"},
    FUNCTIONS["Number"]: _as_number,
    **{FUNCTIONS[name]: _alike for name in _UNIT_KEEPING},
}
_SCALINGS: dict[Function, Callable[..., DerivedUnit]] = {INFIX["*"]: _product, INFIX["/"]: _quotient}
