"""The signs and words beside a column's numbers, and which unit they amount to."""

import re
from collections import Counter
from typing import NamedTuple

from glass.table.cells.currencies import currency_key, has_symbol, is_code, is_local_sign
from glass.table.cells.durations import Form, form_name

MIXED = "¤"
"""The unit of a column with several currencies."""

# These need no space before them. Other letters there make a code, as in `12A`, `5th` and `1080p`.
_MEASURE_SYMBOL = re.compile(
    r"(?i:[kmµμn]g|[kcmµμn]m|[cdm]l|[mµμn]s|[kmgt]i?b|[kmg]?(?:hz|wh|bps)|[kmg]w|k?cal|kj|[hk]pa|[br]pm|mph|kph"
    r"|km/h|m/s|mmhg|mah|lbs?|oz|mi|ft|yd|mins?|secs?|hrs?|px|ppm|db)|k?m[²³]|°[CF]?|[℃℉‰gmlhs円元원]"
)
_WORD_AFTER_SPACE = re.compile(r"[^A-Z].*|[WVLJNK]|Pa|.+/.+")
_NO_MEASURE = re.compile(
    r"(?i)[ap]\.?m\.?|nd|rd|th|[a-fx]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\w+(ary|ber)|march|april"
    r"|june|july|august"
)
_DEBIT_OR_CREDIT = re.compile(r"(?i:[cd]r\.?)|DB|[CDHS]")
_LONGEST_CAPITALISED = 4


class Affix(NamedTuple):
    text: str
    is_before: bool = False
    is_spaced: bool = False
    is_on_amount: bool = False
    """Whether the digits have cents or groups, as `12.50` and `1,200` do and the `1` of `Q1` does not."""


BARE = Affix("")


class Unit(NamedTuple):
    name: str
    fitting: frozenset[Affix | Form]
    """Cells that are written in another way are strays."""
    stays_text: bool = False


def common_unit(counts: Counter[Affix | Form]) -> Unit:
    """What most cells are: plain numbers and money, lengths of time, or numbers of one measure."""
    affixes = [each for each in counts if isinstance(each, Affix)]
    on_amounts = {affix.text for affix in affixes if affix.is_on_amount}
    is_alone = len({affix.text for affix in affixes} - {""}) == 1
    plain, measures = [], dict[str, list[Affix]]()
    for affix in affixes:
        seen = affix._replace(is_on_amount=affix.text in on_amounts)
        if is_plain(seen, is_alone):
            plain.append(affix)
        elif _is_measure(seen):
            measures.setdefault(singular(affix.text), []).append(affix)

    units = [Unit(_plain_unit({affix.text for affix in plain}), frozenset(plain))]
    units += [Unit(max(each.text for each in alike), frozenset(alike), True) for alike in measures.values()]
    if forms := [each for each in counts if isinstance(each, Form)]:
        units.append(Unit(form_name(forms), frozenset(forms), True))
    return max(units, key=lambda unit: sum(counts[each] for each in unit.fitting))


def is_plain(affix: Affix, is_alone: bool = True) -> bool:
    """Whether an affix is nothing, `%` or a currency. `is_alone` says that the column has no other."""
    text = affix.text
    if text in ("", "%") or has_symbol(text):
        return True
    if (affix.is_spaced or affix.is_on_amount) and is_code(text):
        return True
    if not affix.is_before and is_measure_symbol(text):
        return False
    letters = len(text.rstrip("."))
    # `R12.50` is money, but not `1.25M`, nor `R10.13` among other letters.
    if letters == 1:
        return affix.is_before and affix.is_on_amount and is_alone and is_local_sign(text)
    return (affix.is_on_amount or (affix.is_spaced and letters == 2)) and is_local_sign(text)


def is_measure_symbol(text: str) -> bool:
    return text != "Ft" and bool(_MEASURE_SYMBOL.fullmatch(text))


def singular(measure: str) -> str:
    """What `1 star` and `2 stars` have in common."""
    return measure.removesuffix("s") if len(measure) > len("ms") else measure


def _is_measure(affix: Affix) -> bool:
    if _DEBIT_OR_CREDIT.fullmatch(affix.text):
        return False
    if affix.is_before or (_NO_MEASURE.fullmatch(affix.text) and not affix.is_on_amount):
        return False
    if is_measure_symbol(affix.text):
        return True
    is_short_on_amount = affix.is_on_amount and len(affix.text) <= _LONGEST_CAPITALISED
    return affix.is_spaced and (is_short_on_amount or bool(_WORD_AFTER_SPACE.fullmatch(affix.text)))


def _plain_unit(affixes: set[str]) -> str:
    if len(affixes) == 1:
        return affixes.pop()
    signs = affixes - {"", "%"}
    if len(signs) > 1 and len(set(map(currency_key, signs))) > 1:
        return MIXED
    return min(signs, key=lambda sign: (len(sign), sign)) if signs and signs == affixes else ""
