"""From a file's bytes to its untyped rows."""

import codecs
import re

from glass.block.section import Text
from glass.decoding import decode_as, is_encoding, unknown_encoding
from glass.errors import BlockError, quoted
from glass.sources.formats.content import Content
from glass.sources.formats.delimited import read_delimited
from glass.sources.formats.json_text import JSON_LINES_ENDINGS, parse_json, read_json
from glass.sources.options import SourceOptions
from glass.table.raw import RawTable
lazy from glass.sources.formats.parquet import read_parquet
lazy from glass.sources.formats.workbook import read_workbook

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_ENDINGS = (".json", *JSON_LINES_ENDINGS)
_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x1B)])
_JSON_START = re.compile(rb"""\s*(\{|\[\s*([\[{"'\]0-9-]|$))""")
_MARKUP_START = re.compile(
    rb"\s*<(!doctype|!--|\?xml|html|head|body|table|meta|script|div|h1)", re.IGNORECASE
)


def read_content(content: Content, source: str, ending: str, options: SourceOptions) -> RawTable:
    """The first bytes count for more than the ending: many a bank's .xls is text."""
    if content.start.startswith(_WORKBOOK_STARTS):
        _refuse_option("path", options.path, "JSON", source)
        return read_workbook(content.whole, source, options)
    _refuse_option("sheet", options.sheet, "a workbook", source)
    if ending.lower() == ".parquet" or _is_parquet(content):
        _refuse_option("path", options.path, "JSON", source)
        _refuse_option("table", options.table, "CSV or a workbook", source)
        return read_parquet(content.whole, source, options)
    utf8, warnings = _as_utf8(content, source, options)
    return read_text(utf8, source, ending.lower(), options)._replace(warnings=warnings)


def read_text(utf8: Content, source: str, ending: str, options: SourceOptions) -> RawTable:
    start = utf8.start.removeprefix(codecs.BOM_UTF8)
    if _is_binary(start[:4096]):
        formats = "CSV, TSV, JSON, JSON Lines, Parquet, xlsx or xls"
        raise BlockError(f"{source} is not {formats}; if it is text, name its `encoding`, such as utf-16-le")
    if _MARKUP_START.match(start):
        raise BlockError(f"{source} is an HTML page or XML, not rows; use the CSV or JSON itself")
    if ending in _JSON_ENDINGS or (ending not in (".csv", ".tsv") and _JSON_START.match(start)):
        return read_json(utf8, source, ending, options)
    _refuse_option("path", options.path, "JSON", source)
    return read_delimited(utf8, source, ending, options)


def read_document(
    data: bytes, source: str, ending: str, options: SourceOptions
) -> tuple[object, tuple[str, ...]]:
    """The whole JSON document, or None if the data is not JSON; and any warnings."""
    content = Content.of(data)
    if content.start.startswith(_WORKBOOK_STARTS) or _is_parquet(content):
        return None, ()
    utf8, warnings = _as_utf8(content, source, options)
    is_json = _JSON_START.match(utf8.start.removeprefix(codecs.BOM_UTF8))
    return parse_json(utf8, source, ending, options) if is_json else None, warnings


def _is_binary(start: bytes) -> bool:
    controls = len(start) - len(start.translate(None, _CONTROL_BYTES))
    return controls > 1 + len(start) / 25


def _is_parquet(content: Content) -> bool:
    return content.start.startswith(b"PAR1") and content.whole.endswith(b"PAR1")


def _refuse_option(key: str, value: Text | None, what: str, source: str) -> None:
    if value is not None:
        raise BlockError(f"{source} is not {what}; leave `{key}` out", value.line)


def _is_utf8(content: Content) -> bool:
    if all(map(bytes.isascii, content.chunks())):
        return True
    try:
        for piece in content.pieces():
            piece.decode()
    except UnicodeDecodeError:
        return False
    return True


def _as_utf8(content: Content, source: str, options: SourceOptions) -> tuple[Content, tuple[str, ...]]:
    """The text, which may start with a byte-order mark, and a warning if its encoding had to be assumed."""
    if options.encoding is None and _is_utf8(content):
        return content, ()
    if options.encoding is not None and not is_encoding(options.encoding):
        raise BlockError(unknown_encoding(options.encoding), options.encoding.line)
    named = options.encoding or options.default_encoding
    wanted = ["utf-8", codecs.lookup(named).name] if named else ["utf-8"]
    # UTF-16 without its mark and ISO-2022 would pass for UTF-8.
    if options.encoding and (content.whole.isascii() or b"\0" in content.whole):
        wanted.reverse()
    text, used = decode_as(content.whole, *wanted)
    if used == "utf-8":
        return content, ()
    if used in wanted or used.startswith("utf-"):
        return Content.of(text.encode(errors="replace")), ()
    if options.encoding:
        problem = f"{source} is not {quoted(options.encoding)} text; mend `encoding`, or leave it out"
        raise BlockError(problem, options.encoding.line)
    problem = f"{source} is not UTF-8{f' or {named}' if named else ''}, so it is read as Windows-1252"
    hint = "name its `encoding` under `data` or in glass.toml, such as cp1252, cp1250 or gbk"
    return Content.of(text.encode()), (f"{problem}, which may garble its letters; {hint}",)
