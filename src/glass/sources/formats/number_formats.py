"""The unit that a workbook's number format shows: a percentage or a currency."""

import re
from functools import lru_cache

from glass.table.cells.currencies import SYMBOL
from glass.table.units import is_currency

BUILT_IN = {9: "0%", 10: "0.00%"}
"""Formats that a workbook names by number alone. The built-in currencies depend on who opens the file."""

_PART = re.compile(
    rf"""
    \[\$(?P<bracketed>[^]-]*)[^]]*\]  # [$€-407]
    |\[[^]]*\]|[_*].  # A colour, a condition or padding
    |"(?P<quoted>[^"]*)"
    |(?P<escaped>(?:\\.)+)
    |(?P<bare>[A-Z]{{0,3}}{SYMBOL})
    |(?P<mark>[%;])
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=256)
def unit_shown_by(number_format: str) -> str:
    """Empty for any other format. A `%` in quotes is only a suffix: its number is no fraction."""
    for part in _PART.finditer(number_format):
        # The first section is for positive numbers.
        if part["mark"]:
            return "%" if part["mark"] == "%" else ""
        text = part[part.lastgroup].replace("\\", "").strip() if part.lastgroup else ""
        if is_currency(text):
            return text
    return ""
