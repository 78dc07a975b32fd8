"""The words for "total", in many languages."""

import re
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glass.table.arrays import cell_bytes
from glass.table.dictionaries import decoded, for_each_cell

_WORDS = (
    "(?:sub|sous|del|grand|en)?tota(?:l|ls|le|les|li|lt|ux|al|is)|subtotaal|eindtotaal|sum|sums"
    "|summary|overall|übersicht|zusammenfassung|résumé|resumen"
    "|(?:zwischen|end|del|tages|monats|jahres)?summ(?:e|en|a)|suma|soma|(?:ins)?gesamt[a-zäöüß]*|zusammen"
    "|i alt|samtals|yhteensä|kokku|kopā|iš viso|razem|ogółem|łącznie|celkem|celkom|spolu|összesen|ukupno"
    "|skupaj|toplam|jumlah|tổng|итого|итог|всего|всього|разом|усього|общо|укупно|σύνολο|कुल"
    '|المجموع|الإجمالي|إجمالي|مجموع|סה"כ|סה״כ|סך הכל'
)
_UNSPACED_WORDS = "合計|合计|小計|小计|総計|總計|总计|総数|總數|总数|합계|소계|총계|รวม"
# These patterns are read by both Python and Arrow, whose `\b` knows only ASCII letters.
_EDGE = r"[\s!-/:-@\[-`{-~–—：]"
LABEL = f"(?i)(?:^|{_EDGE})(?:{_WORDS})(?:$|{_EDGE})|{_UNSPACED_WORDS}|^(?:計|all)$"
BARE_LABEL = f"(?i)^{_EDGE}*(?:{_WORDS}|{_UNSPACED_WORDS}|計){_EDGE}*$"
"""The word alone, which may still be a name: there are filling stations called Total."""
SURE_LABEL = r"(?i)^\s*(?:totals?\s*:|(?:grand total|sub-? ?total|gesamtergebnis|total général):?\s*$)"

_DIGITS = b"0123456789"


@lru_cache(maxsize=1024)
def is_total_label(text: str) -> bool:
    return bool(re.search(LABEL, text))


def is_sure_total_label(text: str) -> bool:
    """Whether the text can only be a total's label, and not a name."""
    return bool(re.search(SURE_LABEL, text))


def has_total_label(texts: pa.ChunkedArray) -> bool:
    """For a few cells. It uses Python's `re`, since Arrow would compile the long pattern at every call."""
    texts = decoded(texts)
    if all(cell_bytes(chunk)[0].max(initial=0) < ord("A") for chunk in texts.chunks):
        return False  # Numbers and dates have no letters.
    # Without their digits, few of the cells differ.
    lines = "\n".join(filter(None, texts.to_pylist())).encode().translate(None, _DIGITS).decode()
    return any(map(is_total_label, set(lines.splitlines())))


def matches(texts: pa.ChunkedArray, pattern: str) -> NDArray[np.bool_]:
    def match(plain: pa.ChunkedArray) -> NDArray[np.bool_]:
        return np.array(pc.match_substring_regex(plain.combine_chunks(), pattern).fill_null(False), bool)

    return for_each_cell(match, texts)
