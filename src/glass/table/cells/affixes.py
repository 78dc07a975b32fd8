"""The signs and words beside a column's numbers, and which unit they amount to."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from glass.table.cells.currencies import currency_key, has_symbol, is_code, is_local_sign
from glass.table.cells.durations import WORDED, DurationForm, form_name, seconds_in
from glass.table.cells.languages import month_numbers

MIXED = "¤"
"""The unit of a column with several currencies."""

# These units need no space before them. Other letters make a code, as in `12A`, `5th` and `1080p`.
_MEASURE_SYMBOL = (
    r"(?i:[kmµμn]g|[kcmµμn]m|[cdm]l|[mµμn]s|[kmgt]i?b|[kmg]?(?:hz|wh|bps)|[kmg]w|k?cal|kj|[hk]pa|[br]pm|mph"
    r"|kph|km/h|m/s|mmhg|mah|lbs?|oz|mi|ft|yd|mins?|secs?|hrs?|px|ppm|db)|k?m[²³]|°[CF]?|[℃℉‰gmlhs円元원]"
)
_WORD_AFTER_SPACE = re.compile(r"[^A-Z].*|[WVLJNK]|Pa|.+/.+")
_NO_MEASURE = re.compile(r"(?i)[ap]\.?m\.?|nd|rd|th|[a-fx年月日]")
_DEBIT_OR_CREDIT = re.compile(r"(?i:[cd]r\.?)|DB|[CDHS]")
_LONGEST_CAPITALISED = 4


class Affix(NamedTuple):
    text: str
    is_before: bool = False
    is_spaced: bool = False
    is_on_amount: bool = False
    """Whether the digits have cents or groups, as `12.50` and `1,200` do and the `1` of `Q1` does not."""
    is_scaled: bool = False
    """Whether the number is shortened, as in `1.2K`. Then any fraction or sign makes it an amount."""


BARE = Affix("")


class Unit(NamedTuple):
    name: str
    factors: dict[Affix | DurationForm, int]
    """For each way of writing that fits, what to multiply the number by. Other cells are invalid."""
    stays_text: bool = False


def common_unit(counts: Counter[Affix | DurationForm]) -> Unit:
    """What most cells are: plain numbers and money, numbers of one measure, or lengths of time."""
    affixes = [each for each in counts if isinstance(each, Affix)]
    forms = [each for each in counts if isinstance(each, DurationForm)]
    units = [_plain_unit(affixes), *_measure_units(affixes), *_time_units(affixes, forms)]
    return max(units, key=lambda unit: sum(counts[each] for each in unit.factors))


def shared_unit(signs: set[str]) -> str:
    """The unit of a column whose cells have these signs. An empty sign stands for a bare number."""
    currencies = signs - {"", "%"}
    if len(currencies) > 1 and len(set(map(currency_key, currencies))) > 1:
        return MIXED
    if len(signs) == 1 or signs == currencies:
        return min(signs, key=lambda sign: (len(sign), sign), default="")
    return ""


def is_plain(affix: Affix, is_alone: bool = True) -> bool:
    """Whether an affix is nothing, `%` or a currency. `is_alone` says that the column has no other."""
    text = affix.text
    if affix.is_scaled and not affix.is_on_amount:
        return False
    if text in ("", "%") or has_symbol(text):
        return True
    if (affix.is_spaced or affix.is_on_amount) and is_code(text):
        return True
    if not affix.is_before and is_measure_symbol(text):
        return False
    letters = len(text.rstrip("."))
    # `R12.50` is money, but not `R10.13` among other letters.
    if letters == 1:
        return affix.is_before and affix.is_on_amount and is_alone and is_local_sign(text)
    return (affix.is_on_amount or (affix.is_spaced and letters == 2 and is_alone)) and is_local_sign(text)


def is_measure_symbol(text: str) -> bool:
    """Whether the text is a unit's symbol. `Ft` is not: it is the forint, not feet."""
    return text != "Ft" and bool(re.fullmatch(_MEASURE_SYMBOL, text))


def singular(measure: str) -> str:
    """The unit without its plural ending, so that `1 star` and `2 stars` match."""
    return measure.removesuffix("s") if len(measure) > len("ms") else measure


def _as_in_column(affixes: list[Affix]) -> dict[Affix, Affix]:
    """If an affix marks an amount in one cell, it is taken to do so in every cell."""
    on_amounts = {(affix.text, affix.is_scaled) for affix in affixes if affix.is_on_amount}
    return {each: each._replace(is_on_amount=(each.text, each.is_scaled) in on_amounts) for each in affixes}


def _plain_unit(affixes: list[Affix]) -> Unit:
    is_alone = len({affix.text for affix in affixes} - {""}) == 1
    plain = [affix for affix, seen in _as_in_column(affixes).items() if is_plain(seen, is_alone)]
    name = shared_unit({affix.text for affix in plain})
    return Unit(name, dict.fromkeys(plain, 1), stays_text=any(affix.is_scaled for affix in plain))


def _measure_units(affixes: list[Affix]) -> Iterator[Unit]:
    by_measure: dict[str, list[Affix]] = {}
    for affix, seen in _as_in_column(affixes).items():
        if _is_measure(seen):
            by_measure.setdefault(singular(affix.text), []).append(affix)
    for alike in by_measure.values():
        yield Unit(max(affix.text for affix in alike), dict.fromkeys(alike, 1), stays_text=True)


def _is_measure(affix: Affix) -> bool:
    text = affix.text
    if not text or affix.is_before or _DEBIT_OR_CREDIT.fullmatch(text):
        return False
    if is_measure_symbol(text):
        return True
    if affix.is_on_amount and len(text) <= _LONGEST_CAPITALISED:
        return affix.is_spaced
    is_word = affix.is_spaced and _WORD_AFTER_SPACE.fullmatch(text) and not _NO_MEASURE.fullmatch(text)
    return bool(is_word) and text.rstrip(".") not in month_numbers()


def _time_units(affixes: list[Affix], forms: list[DurationForm]) -> Iterator[Unit]:
    """With colons, or with words as in `7h 32min, 45min`."""
    with_colons = [form for form in forms if not form.is_worded]
    for ending in dict.fromkeys(form.ending for form in with_colons):
        alike = [form for form in with_colons if form.ending == ending]
        yield Unit(form_name(alike), dict.fromkeys(alike, 1), stays_text=True)
    seconds: dict[Affix | DurationForm, int] = {
        affix: length for affix in affixes if not affix.is_before and (length := seconds_in(affix.text))
    }
    if WORDED in forms or (len(set(seconds.values())) > 1 and len(seconds) == len(affixes)):
        yield Unit(form_name([WORDED]), seconds | {WORDED: 1}, stays_text=True)
