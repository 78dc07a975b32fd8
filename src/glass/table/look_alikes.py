"""Texts that a reader cannot tell apart: they differ only in spaces, or in how their accents are stored."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glass.labels import clean
from glass.table.arrays import Mask, cell_bytes
from glass.table.column import Column
from glass.table.dictionaries import Codes, is_encoded, one_array

# Spare or unusual spaces, and the marks and Hangul letters that may be stored apart from their bases.
_UNTIDY = (
    r"^ | $|  |[\x00-\x1f\x7f-\xa0\x{1680}\x{2000}-\x{200b}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}]"
    r"|[\x{300}-\x{36f}\x{5b4}-\x{5c2}\x{653}-\x{655}\x{93c}-\x{102e}\x{1161}-\x{11c2}\x{1b35}\x{3099}\x{309a}]"
    r"|[\x{fffe}\x{ffff}]"
)


def as_shown(text: str) -> str:
    return normalize("NFC", clean(text))


def normalized(column: Column) -> Column:
    """Each text as it is shown. The same column if that changes none."""
    if column.kind != "text" or _is_tidy(column):
        return column
    codes, distinct = column.cells.factorize()
    texts: list[str] = distinct.tolist()
    shown = [as_shown(text) for text in texts]
    return column if shown == texts else _respelt(column, shown, codes)


def with_one_spelling(column: Column, written: Collection[str] | None = None) -> Column:
    """Look-alikes all take the tidiest of their spellings, and blank text joins any missing cells.

    Given the texts that an expression or a query has `written`, look-alikes of those take their spelling
    instead, and blank text stays text.
    """
    if column.kind != "text" or (_is_tidy(column) and all(text == as_shown(text) for text in written or ())):
        return column
    codes, distinct = column.cells.factorize()
    texts: list[str] = distinct.tolist()
    shown = [as_shown(text) for text in texts]
    chosen: dict[str, str | None] = {"": None} if written is None and (codes < 0).any() else {}
    chosen |= {as_shown(text): text for text in written or ()}
    for text, label in sorted(zip(texts, shown, strict=True), key=lambda pair: pair[0] != pair[1]):
        chosen.setdefault(label, text)
    respelt = [chosen[each] for each in shown]
    return column if respelt == texts else _respelt(column, respelt, codes)


def is_empty(column: Column) -> Mask:
    """Which cells are missing, or are the empty text that `normalized` makes of spaces."""
    is_missing = np.asarray(column.cells.isna())
    return is_missing | np.asarray(column.values == "") if column.kind == "text" else is_missing


def two_spellings(column: Column) -> tuple[str, str] | None:
    """The first two look-alikes in a column, if it has any."""
    unified = with_one_spelling(column)
    if unified is column:
        return None
    row = int(np.argmax((unified.values != column.values) & column.values.notna()))
    return unified.values.fillna("")[row], column.values[row]


def _respelt(column: Column, texts: Sequence[str | None], codes: Codes) -> Column:
    return replace(column, cells=Column.of(texts, "text").repeated(codes).cells)


def _is_tidy(column: Column) -> bool:
    texts = column.stored_texts()
    for chunk in [one_array(texts).dictionary] if is_encoded(texts) else texts.chunks:
        if not _is_tidy_ascii(chunk) and pc.any(pc.match_substring_regex(chunk, _UNTIDY)).as_py():
            return False
    return True


def _is_tidy_ascii(texts: pa.Array) -> bool:
    """Most text is. It then needs no search, which is slow and compiles its pattern at every call."""
    data, starts, ends = cell_bytes(texts)
    least = data.min(initial=ord("a"))
    if least < ord(" ") or data.max(initial=0) > ord("~"):
        return False
    if least > ord(" "):
        return True
    is_space, is_filled = data == ord(" "), starts < ends
    is_padded = is_space[starts[is_filled]] | is_space[ends[is_filled] - 1]
    return not (is_padded.any() or (is_space[1:] & is_space[:-1]).any())
