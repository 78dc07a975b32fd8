"""From a file's bytes to its untyped rows."""

import re

from glass.decoding import decode
from glass.errors import BlockError, quoted
from glass.sources.formats.delimited import read_delimited
from glass.sources.formats.json_text import JSON_LINES_ENDINGS, read_json
from glass.sources.options import Options
from glass.table.raw import RawTable

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_ENDINGS = (".json", *JSON_LINES_ENDINGS)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_JSON_START = re.compile(rb"""\s*(\{|\[\s*([\[{"'\]0-9-]|$))""")
_MARKUP_START = re.compile(
    rb"\s*<(!doctype|!--|\?xml|html|head|body|table|meta|script|div|h1)", re.IGNORECASE
)


def read_content(content: bytes, source: str, ending: str, options: Options) -> RawTable:
    """The first bytes count for more than the ending: many a bank's .xls is text."""
    if content.startswith(_WORKBOOK_STARTS):
        from glass.sources.formats.workbook import read_workbook

        return read_workbook(content, source, options)
    if options.sheet is not None:
        raise BlockError(f"{source} is not a workbook; leave `sheet` out", options.sheet.line)
    if ending.lower() == ".parquet" or (content.startswith(b"PAR1") and content.endswith(b"PAR1")):
        from glass.sources.formats.parquet import read_parquet

        return read_parquet(content, source, options)
    content = _decoded(content, source, options).encode(errors="replace")
    return read_text(content, source, ending.lower(), options)


def read_text(utf8: bytes, source: str, ending: str, options: Options) -> RawTable:
    start = utf8[:4096]
    if len(_CONTROL.findall(start)) > 1 + len(start) / 25:
        formats = "CSV, TSV, JSON, JSON Lines, Parquet, xlsx or xls"
        raise BlockError(f"{source} is not {formats}; if it is text, name its `encoding`, such as utf-16-le")
    if _MARKUP_START.match(utf8):
        raise BlockError(f"{source} is an HTML page or XML, not rows; use the CSV or JSON itself")
    if ending in _JSON_ENDINGS or (ending not in (".csv", ".tsv") and _JSON_START.match(utf8)):
        return read_json(utf8, source, ending, options)
    return read_delimited(utf8, source, ending, options)


def _decoded(content: bytes, source: str, options: Options) -> str:
    if options.encoding is None:
        return decode(content)
    try:
        return content.decode(options.encoding).removeprefix("\ufeff")
    except UnicodeError:
        problem = f"{source} is not {quoted(options.encoding)} text; mend `encoding`, or leave it out"
    except (LookupError, ValueError):
        problem = f"unknown encoding {quoted(options.encoding)}; use one such as utf-8, cp1250 or shift_jis"
    raise BlockError(problem, options.encoding.line)
