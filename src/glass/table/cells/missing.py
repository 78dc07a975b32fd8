"""The words that stand for an empty cell among numbers or dates."""

import pyarrow as pa
import pyarrow.compute as pc

_MARKS = ["", "-", "--", "---", "–", "—", "−", ".", "..", "...", "…", ":", "***"]
_WORDS = frozenset([*_MARKS, "null", "na", "n/a", "n.a.", "n.a", "nan", "nat", "#n/a", "<na>", r"\n"])
_USUAL_SPELLINGS = pa.array(sorted({*_WORDS, *map(str.upper, _WORDS), "NaN"}), pa.string())
NO_TEXT = pa.scalar(None, pa.string())


def is_missing(text: str) -> bool:
    return text.strip().lower() in _WORDS


def tidied(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without outer spaces, and null for the usual spellings of a missing cell."""
    texts = pc.utf8_trim_whitespace(texts)
    return pc.if_else(pc.is_in(texts, _USUAL_SPELLINGS), NO_TEXT, texts)
