"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from glass.errors import BlockError
from glass.sources.formats.content import Content
from glass.sources.formats.json_rows import read_even_rows
from glass.sources.formats.records import read_value
from glass.sources.options import SourceOptions
from glass.table.raw import RawTable

JSON_LINES_ENDINGS = (".jsonl", ".ndjson")
_SPACE = re.compile(r"\s*")
_parsed: ContextVar[dict[bytes, list[object]] | None] = ContextVar("parsed", default=None)


@contextmanager
def parsing_once() -> Iterator[None]:
    """Within this block no text is parsed twice. A reply is needed for its paging, and again for its rows."""
    token = _parsed.set({})
    try:
        yield
    finally:
        _parsed.reset(token)


def read_json(utf8: Content, source: str, ending: str, options: SourceOptions) -> RawTable:
    is_for_arrow = options.path is None and options.table is None and not _parsed.get()
    even_rows = read_even_rows(utf8, source, options.limits.block_depth) if is_for_arrow else None
    return even_rows or read_value(parse_json(utf8, source, ending, options), source, options)


def parse_json(utf8: Content, source: str, ending: str, options: SourceOptions) -> object:
    """The one document in a text, or else a list of its lines' values."""
    known = _parsed.get()
    values = (known and known.get(utf8.whole)) or _values(utf8.whole.decode("utf-8-sig"), source)
    if known is not None:
        known[utf8.whole] = values
    may_be_whole = ending not in JSON_LINES_ENDINGS or options.path is not None
    is_one_document = len(values) == 1 and (may_be_whole or isinstance(values[0], list))
    return values[0] if is_one_document else values


def _values(text: str, source: str) -> list[object]:
    """The JSON values in a text, one after another."""
    decoder = json.JSONDecoder(strict=False)
    # Parsed as one list, the lines share their key strings. If that fails, the loop below finds out why.
    if "}\n{" in text or "}\r\n{" in text:
        with suppress(ValueError, RecursionError):
            rows: list[object] = json.loads("[" + text.strip().replace("\n", "\n,") + "]")
            return rows
    values, end = [], 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        problem = f"{source} is not valid JSON at line {error.lineno}, column {error.colno}"
        raise BlockError(f"{problem}: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}") from None
    except RecursionError:
        raise BlockError(f"{source} is nested too deeply; flatten its rows") from None
    except ValueError:
        raise BlockError(f"{source} has a number with thousands of digits; put it in quotes") from None
    return values
