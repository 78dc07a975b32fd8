"""Currency signs and codes. Babel is imported only when a cell has letters that may be one."""

import re
from contextlib import suppress
from functools import cache

lazy from babel import Locale, UnknownLocaleError
lazy from babel.numbers import get_territory_currencies, is_currency

SYMBOL = "[$¢£¥֏؋৳฿៛\u20a0-\u20c1﷼￥]"
"""Unicode's currency symbols."""

_WITH_SYMBOL = re.compile(rf"[A-Z]{{0,3}}{SYMBOL}|{SYMBOL}[A-Z]{{2}}")
_CODE = re.compile("[A-Z]{3}")
_LONGEST_SIGN = 5


def has_symbol(text: str) -> bool:
    """Whether this is a sign such as `€` or `HK$`."""
    return bool(_WITH_SYMBOL.fullmatch(text))


def is_code(text: str) -> bool:
    """Whether this is a code of ISO 4217."""
    if not _CODE.fullmatch(text):
        return False
    return is_currency(text)


def is_local_sign(text: str) -> bool:
    """Whether some country writes its own currency so, as in `kr`, `zł` or `Rp`. The first call is slow."""
    return len(text) <= _LONGEST_SIGN and text.rstrip(".") in _local_signs()


def currency_key(sign: str) -> str:
    """One key for a currency's sign and its code, so that `€` and `EUR` match."""
    return _codes_by_sign().get(sign, sign.rstrip("."))


def usual_sign(key: str) -> str:
    """`€` for `EUR`."""
    return next((sign for sign, code in _codes_by_sign().items() if code == key), key)


@cache
def _codes_by_sign() -> dict[str, str]:
    return {sign: code for code, sign in Locale("en").currency_symbols.items()}


@cache
def _local_signs() -> frozenset[str]:
    signs = {"Fr"}  # Common in Switzerland, though CLDR has only CHF.
    for territory in map(str, Locale("en").territories):
        with suppress(UnknownLocaleError):
            for code in get_territory_currencies(territory):
                signs.add(Locale.parse(f"und_{territory}").currency_symbols.get(code, code).rstrip(".\u200f"))
    return frozenset(signs)
