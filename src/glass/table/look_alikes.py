"""Texts that a reader cannot tell apart: they differ only in spaces, or in how their accents are stored."""

from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pyarrow.compute as pc

from glass.labels import clean
from glass.table.arrays import cell_bytes
from glass.table.column import Column
from glass.table.dictionaries import is_encoded, one_array

# Spare or unusual spaces, and the marks and Hangul letters that macOS stores apart from their bases.
_UNTIDY = (
    r"^ | $|  |[\x00-\x1f\x7f-\xa0\x{1680}\x{2000}-\x{200b}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}]"
    r"|[\x{300}-\x{36f}\x{1161}-\x{11c2}\x{3099}\x{309a}\x{fffe}\x{ffff}]"
)


def with_one_spelling(column: Column) -> Column:
    """Look-alikes all take the tidiest of their spellings. Blank text is missing if other cells are."""
    if column.kind != "text" or _is_tidy(column):
        return column
    codes, distinct = column.cells.factorize()
    texts: list[str] = distinct.tolist()
    shown = [normalize("NFC", clean(text)) for text in texts]
    chosen: dict[str, int] = {"": -1} if (codes < 0).any() else {}
    for code in sorted(range(len(texts)), key=lambda code: texts[code] != shown[code]):
        chosen.setdefault(shown[code], code)
    new_codes = [chosen[each] for each in shown]
    if new_codes == list(range(len(texts))):
        return column
    return replace(column, cells=Column(distinct).repeated(np.array([*new_codes, -1])[codes]).cells)


def _is_tidy(column: Column) -> bool:
    texts = column.stored_texts()
    for chunk in [one_array(texts).dictionary] if is_encoded(texts) else texts.chunks:
        data = cell_bytes(chunk)[0]
        # Single ASCII words need no search, whose pattern Arrow compiles at every call.
        is_plain = data.min(initial=ord("a")) > ord(" ") and data.max(initial=0) <= ord("~")
        if not is_plain and pc.any(pc.match_substring_regex(chunk, _UNTIDY)).as_py():
            return False
    return True
