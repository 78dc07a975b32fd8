"""One reply, taken apart into its rows and what stands around them."""

import re
from typing import Any, NamedTuple

from glass.block.section import Text
from glass.decoding import is_encoding
from glass.errors import BlockError, quoted
from glass.sources.formats import read_document
from glass.sources.formats.records import JsonPath, find_rows, is_described_list
from glass.sources.options import SourceOptions
from glass.sources.web.download import Response
from glass.sources.web.envelope import Envelope, EnvelopeField

_WESTERN_CHARSETS = ("iso-8859-1", "latin1", "us-ascii")
"""As in browsers, these mean Windows-1252, which adds such signs as the euro."""
_MAIN_LISTS = ("data", "results", "items", "records", "value", "hits", "features")
_ERROR_KEYS = ("errors", "error", "odata.error")
_ERROR_DETAILS = ("extensions", "meta", "jsonapi", "links", "messages", "details")


class ResponsePage(NamedTuple):
    envelope: Envelope
    rows: list[Any] | None = None
    """None unless the page is JSON."""
    keys: JsonPath = ()
    needs_path: bool = False
    """Whether `find_rows` needs `keys` as its path, because it would not find the rows by itself."""
    ending: str = ""
    """`.jsonl` for JSON Lines, where a page with a single object is one row."""


def with_charset(options: SourceOptions, charset: str) -> SourceOptions:
    if not charset or not is_encoding(charset):
        return options
    if options.encoding is None and charset.startswith(("utf-16", "utf-32", "iso-2022")):
        # These would pass for UTF-8, which is tried before a default.
        return options._replace(encoding=Text(charset))
    return options._replace(default_encoding="cp1252" if charset in _WESTERN_CHARSETS else charset)


def first_page(reply: Response, source: str, options: SourceOptions) -> ResponsePage:
    ending = ".jsonl" if _is_json_lines(reply) else ""
    document = _document(reply, source, ending, options)
    if document is None:
        return ResponsePage(Envelope.of([], reply.headers))
    rows, keys, _ = find_rows(document, source, options.path)
    holder = _along(document, keys)[-1]
    if (key := _paged_list(holder, reply.url, source)) is not None:
        rows, keys = holder[key], (*keys, key)
    envelope = Envelope.of(_around(document, keys), reply.headers)
    if depth := _side_depth(document, keys):
        if envelope.is_partial(reply.url):
            problem = f"{source} is one page of several, and `path` leads away from the list that is paged"
            raise BlockError(f"{problem}; end `path` at that list, or ask for all of it at once")
        envelope = Envelope.of(_around(_along(document, keys)[depth], keys[depth:]), {})
    return ResponsePage(envelope, rows, keys, key is not None, ending)


def later_page(reply: Response, source: str, options: SourceOptions, first: ResponsePage) -> ResponsePage:
    document = _document(reply, source, first.ending, options)
    envelope = Envelope.of(_around(document, first.keys), reply.headers)
    if first.rows is None and document is None:
        return ResponsePage(envelope)
    if first.rows is not None:
        holder = _along(document, first.keys)[-1]
        if isinstance(holder, list | dict):
            return ResponsePage(envelope, find_rows(holder, source, None).rows)
        # HAL leaves an empty list out. A page with any new field besides its paging is an error reply.
        fields = [EnvelopeField(*item) for item in document.items()] if isinstance(document, dict) else []
        filled = [field for field in fields if field.value]
        if filled and all(field.is_paging or field in first.envelope.fields for field in filled):
            return ResponsePage(envelope, [])
    raise BlockError(f"{source} does not hold rows as the first page does; try again later")


def _is_json_lines(reply: Response) -> bool:
    is_declared = re.search("ndjson|jsonl", reply.headers.get("content-type", ""))
    return bool(is_declared or re.match(rb"\{[^\n]*\}\r?\n\{", reply.content))


def _document(reply: Response, source: str, ending: str, options: SourceOptions) -> Any:
    document, _ = read_document(reply.content, source, ending, with_charset(options, reply.charset))
    key = _error_key(document)
    if key and key not in re.split(r"[.\[\]]", options.path or ""):
        # The server's own words may repeat the address, or a key in it.
        hint = "open the address yourself to read why"
        raise BlockError(f"{source} reports a failure under {quoted(key)}; {hint}")
    return document


def _error_key(document: Any) -> str | None:
    """The key under which a reply says that the request failed, wholly or in part."""
    match document:
        case [{"message": [{"id": _, "key": _}, *_]}]:  # The World Bank's form.
            return "message"
        case {"success": False, "message": str()} | {"status": "error" | "fail", "message": str()}:
            return "message"
        case dict():
            tables = {key for key, value in document.items() if value and isinstance(value, list | dict)}
            # GraphQL sends partial `data` beside its errors. Beside any other list, `errors` is data too.
            if "data" in tables or tables <= {*_ERROR_KEYS, *_ERROR_DETAILS}:
                return next((key for key in _ERROR_KEYS if _is_error_report(document.get(key))), None)
    return None


def _is_error_report(value: Any) -> bool:
    """A number of errors, or a column of such numbers, is data."""
    if isinstance(value, list):
        return any(map(_is_error_report, value))
    if isinstance(value, str):
        return any(map(str.isalpha, value)) and value.lower() not in ("none", "false", "ok")
    return bool(value) and isinstance(value, dict | bool)


def _paged_list(holder: Any, url: str, source: str) -> str | None:
    """An empty list, or one of single values, is known to be the rows only by the paging beside it."""
    if not isinstance(holder, dict) or _is_split(holder):
        return None
    lists: list[str] = [key for key, value in holder.items() if isinstance(value, list)]
    if not lists or not Envelope.of([holder], {}).is_partial(url):
        return None
    if len(lists) > 1:
        raise BlockError(f"{source} is a page with several lists; pick one with `path` under `data`")
    return lists[0]


def _is_split(holder: Any) -> bool:
    """Whether the rows are made from the lists `columns` and `data`, beside which may stand a link."""
    return isinstance(holder, dict) and all(isinstance(holder.get(key), list) for key in ("columns", "data"))


def _along(document: Any, keys: JsonPath) -> list[Any]:
    """The document and each value that the keys lead to, with None for those that are not there."""
    values = [document]
    for key in keys:
        try:
            values.append(values[-1][key])
        except LookupError, TypeError:
            values.append(None)
    return values


def _around(document: Any, keys: JsonPath) -> list[dict[str, Any]]:
    """The objects that hold the rows, innermost first, each without the key that leads to them."""
    *outer, holder = _along(document, keys)
    objects = []
    for value, key in zip(outer, keys, strict=True):
        if isinstance(value, dict):
            objects.append({name: item for name, item in value.items() if name != key})
        elif is_described_list(value):
            objects.append(value[0])
    if _is_split(holder):
        objects.append(holder)
    return objects[::-1]


def _side_depth(document: Any, keys: JsonPath) -> int:
    """The depth at which the path last enters one row of a list, or leaves the main list for another.

    Fields above that depth describe that list, not the rows.
    """
    found = 0
    for depth, (value, key) in enumerate(zip(_along(document, keys), keys, strict=False), 1):
        if isinstance(value, dict):
            has_main_list = any(isinstance(value.get(name), list) for name in _MAIN_LISTS)
            leaves_main_list = has_main_list and key not in _MAIN_LISTS
        else:
            leaves_main_list = not is_described_list(value)
        found = depth if leaves_main_list else found
    return found
