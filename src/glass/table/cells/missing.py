"""The words that stand for an empty cell among numbers or dates."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from glass.table.cells.currencies import SYMBOL
from glass.table.dictionaries import decoded

_MARKS = ["", "-", "--", "---", "–", "—", "−", ".", "..", "...", "…", ":", "***", "--:--", "--:--:--"]
_ZERO_DATES = ["0000-00-00", "0000-00-00 00:00:00"]
_WORDS = frozenset(
    [*_MARKS, *_ZERO_DATES, "null", "na", "n/a", "n.a.", "n.a", "nan", "nat", "#n/a", "<na>", r"\n"]
)
_USUAL_SPELLINGS = pa.array(sorted({*_WORDS, *map(str.upper, _WORDS), "NaN"}), pa.string())
_NO_MONEY = re.compile(rf"{SYMBOL}\s*-|-\s*{SYMBOL}")  # Excel's accounting format
NO_TEXT = pa.scalar(None, pa.string())


def is_missing(text: str) -> bool:
    text = text.strip()
    return text.lower() in _WORDS or ("-" in text and bool(_NO_MONEY.fullmatch(text)))


def tidied(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without outer spaces, and null for the usual spellings of a missing cell."""
    texts = pc.utf8_trim_whitespace(decoded(texts))
    return pc.if_else(pc.is_in(texts, _USUAL_SPELLINGS), NO_TEXT, texts)
