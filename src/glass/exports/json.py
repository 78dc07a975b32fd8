"""JSON: an array of objects, one to a line."""

from json.encoder import encode_basestring

import pyarrow as pa
import pyarrow.compute as pc

from glass.exports.lines import concatenated, lines
from glass.table import Column
from glass.table.arrays import text_array


def write(columns: dict[str, Column]) -> bytes:
    pieces: list[pa.ChunkedArray | str] = []
    for name, column in columns.items():
        opening = ", " if pieces else "  {"
        pieces += [f"{opening}{encode_basestring(name)}: ", _literals(column).fill_null("null")]
    parts = lines([*pieces, "},\n"], len(pieces[1])) if pieces else []
    if not parts:
        return b"[]\n"
    return b"".join([b"[\n", *parts[:-1], parts[-1][: -len(",\n")], b"\n]\n"])


def _literals(column: Column) -> pa.ChunkedArray:
    if column.kind not in ("number", "boolean"):
        return _strings(column.as_exported().to_arrow())
    texts = column.as_text().to_arrow()
    return pc.coalesce(texts, _strings(column.labels().to_arrow())) if column.has_labels() else texts


def _strings(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    if pc.any(pc.match_substring_regex(texts, r'["\\\x00-\x1f]')).as_py():
        return text_array([None if text is None else encode_basestring(text) for text in texts.to_pylist()])
    return concatenated('"', texts, '"')
