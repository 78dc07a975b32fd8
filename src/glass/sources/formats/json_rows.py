"""Arrow reads JSON Lines, or a JSON list, whose rows all have the keys and types of the first rows.

Arrow gives each key one type. A text with mixed types, a wrapper, lists in cells or a mistake is left to
Python's parser, which takes several times the time and memory. No rule for those cases is repeated here.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import json as arrow_json

from glass.sources.formats.content import Content
from glass.sources.formats.header import column_names
from glass.sources.formats.pieces import Columns, joined_columns, parsed_columns
from glass.table import Origin
from glass.table.arrays import unnested
from glass.table.cells.missing import NO_TEXT
from glass.table.cells.numbers import LARGEST_EXACT
from glass.table.raw import RawColumn, RawTable

_SAMPLE_BYTES = 1 << 18
_SAMPLE_ROWS = 100
_FEW_KEYS = 20
_FIRST_ROW = re.compile(r"[ \t\r\n]*(?P<list>\[[ \t\r\n]*)?(?=\{)")
_BETWEEN_ROWS = re.compile(r"[ \t\r\n]*(?:,[ \t\r\n]*)?(?=\{)")
_TYPES = {str: pa.string(), bool: pa.bool_(), int: pa.float64(), float: pa.float64()}


class _Uneven(Exception):
    """The text is not one that Arrow can read."""


def read_even_rows(utf8: Content, source: str, most_depth: int) -> RawTable | None:
    try:
        rows, separator = _first_rows(utf8.start[:_SAMPLE_BYTES].decode("utf-8-sig", "ignore"))
        schema = pa.schema(_fields(rows, most_depth))
        names = unnested(schema.empty_table()).column_names
        if not names:
            return None
        texts = _list_pieces(utf8, separator) if separator else utf8.pieces()
        columns = joined_columns(parsed_columns(partial(_parsed, schema, len(names), separator), texts))
    except _Uneven, pa.ArrowException, UnicodeError:
        return None
    cells = (
        RawColumn.empty(len(each), each) if each.type == pa.float64() else RawColumn(each) for each in columns
    )
    origin = Origin.numbered(source, len(columns[0]))
    return RawTable(dict(zip(column_names(names), cells, strict=True)), origin)


def _first_rows(start: str) -> tuple[list[dict[str, Any]], bytes]:
    """The first rows and, in a list, the text between two rows, such as `},{`."""
    rows: list[dict[str, Any]] = []
    gaps, decoder = [], json.JSONDecoder()
    gap = opening = _FIRST_ROW.match(start)
    with suppress(ValueError, RecursionError):
        while gap and len(rows) < _SAMPLE_ROWS:
            row, end = decoder.raw_decode(start, gap.end())
            rows.append(row)
            gaps.append(gap[0])
            gap = _BETWEEN_ROWS.match(start, end)
    if not opening or len(rows) < 2 or bool(opening["list"]) != ("," in gaps[1]):
        raise _Uneven
    return rows, f"}}{gaps[1]}{{".encode() if opening["list"] else b""


def _fields(objects: list[dict[str, Any]], most_depth: int) -> list[pa.Field]:
    """Arrow is told the types, or it would read some text as times by rules of its own."""
    by_key: dict[str, list[Any]] = {}
    for each in objects:
        for key, value in each.items():
            by_key.setdefault(key, []).append(value)
    fields = []
    for key, values in by_key.items():
        kind = next((type(value) for value in values if value is not None), str)
        if kind is list or most_depth < 1:
            raise _Uneven
        inner = [value for value in values if type(value) is dict]
        fields.append(pa.field(key, _TYPES.get(kind) or pa.struct(_fields(inner, most_depth - 1))))
    return fields


def _list_pieces(utf8: Content, separator: bytes) -> Iterator[bytes]:
    """Runs of whole rows, without the list's brackets."""
    pieces = utf8.pieces(separator)
    text = next(pieces).partition(b"[")[2]
    for following in pieces:
        yield text.removesuffix(separator[1:])
        text = b"{" + following
    text = text.rstrip(b" \t\r\n")
    if not text.endswith(b"]"):
        raise _Uneven
    yield text[:-1]


def _parsed(schema: pa.Schema, width: int, separator: bytes, position: int, text: bytes) -> Columns:
    text = text if position else text.removeprefix(BOM_UTF8)
    # Many keys in the first rows and few in the rest would make a vast table of a small file.
    if not text.lstrip().startswith(b"{") or (width > _FEW_KEYS and text.count(b"{") * width > len(text)):
        raise _Uneven
    # If the separator also stands in a string or an inner list, this makes the text invalid, and Arrow fails.
    lines = text.replace(separator, b"}\n{") if separator else text
    table = arrow_json.read_json(
        pa.py_buffer(lines),
        arrow_json.ReadOptions(use_threads=False, block_size=min(len(lines) + 1, 1 << 30)),
        arrow_json.ParseOptions(schema, newlines_in_values=True, unexpected_field_behavior="error"),
    )
    if separator and len(table) != text.count(separator) + 1:
        raise _Uneven  # A comma is missing.
    return list(map(_as_cells, unnested(table).columns))


def _as_cells(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Numbers, or text in which an empty cell is null."""
    if values.type == pa.float64():
        if not pc.all(pc.less_equal(pc.abs(values), LARGEST_EXACT), min_count=0).as_py():
            raise _Uneven  # A long id has lost its last digits.
        return values
    texts = values.cast(pa.string())
    is_empty = pc.equal(pc.binary_length(texts), 0)
    return pc.if_else(is_empty, NO_TEXT, texts) if pc.any(is_empty).as_py() else texts
