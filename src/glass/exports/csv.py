"""CSV in UTF-8, which a spreadsheet can open without running any of it."""

import pyarrow as pa
import pyarrow.compute as pc

from glass.exports.lines import concatenated, lines
from glass.table import Column
from glass.table.arrays import text_array

_FORMULA = r"^(?:[\t\r]|\s*[-=+@＝＋－＠])"
_HARMLESS = r"^(?:-|[-+][0-9][0-9.,]*%?)$"
# Some spreadsheets split a line at semicolons or tabs.
_NEEDS_QUOTES = '[",;\t\r\n]'


def write(columns: dict[str, Column]) -> bytes:
    if not columns:
        return b""
    header = ",".join(_escaped(text_array(columns)).to_pylist()) + "\n"
    # A line with nothing on it would be no row at all.
    empty = '""' if len(columns) == 1 else ""
    pieces: list[pa.ChunkedArray | str] = []
    for column in columns.values():
        texts, has_words = column.as_exported().to_arrow(), column.kind == "text" or column.has_labels()
        pieces += [(_escaped(texts) if has_words else texts).fill_null(empty), ","]
    return b"".join([header.encode(), *lines([*pieces[:-1], "\n"], len(pieces[0]))])


def _escaped(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    is_formula = pc.match_substring_regex(texts, _FORMULA)
    if pc.any(is_formula).as_py():
        is_formula = pc.and_not(is_formula, pc.match_substring_regex(texts, _HARMLESS))
        texts = pc.if_else(is_formula, concatenated("'", texts), texts)
    needs_quotes = pc.match_substring_regex(texts, _NEEDS_QUOTES)
    if pc.any(needs_quotes).as_py():
        texts = pc.if_else(
            needs_quotes, concatenated('"', pc.replace_substring(texts, '"', '""'), '"'), texts
        )
    return texts
