"""What a reply says about its rows: where the next page is, and whether there are more."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from glass import booleans
from glass.sources.web.download import escaped

# All except `_PAGING_OBJECT` and `_ADDRESS` must match the whole of an `EnvelopeField.name`.
_PAGING_OBJECT = re.compile(r"meta|links|pag(e|ing|ination)|^((result)?info|resultset|cursors?|properties)$")
_LINK = re.compile(r"(odata)?next(page|records)?(link|url|uri)|next(page)?(href|path)")
_NEXT = re.compile(r"next(page)?")
_ADDRESS = re.compile(r"^(https?://|\.{0,2}/|\?)|\?\S+=|\.(json|csv)$", re.IGNORECASE)
_CURSOR = re.compile(
    r"next(page)?(token|cursor|offset|marker|key|number)?|(ms)?continuation(token)?|continue|lastevaluatedkey"
)
_POSITION = re.compile(r"cursor|offset|after|pagetoken")
_HAS_MORE = re.compile(r"(has|is)?more(results|items|records|pages|data|available)?|hasnext(page)?")
_IS_CUT = re.compile(r"exceededtransferlimit|incomplete(results|search)|(is)?truncated|partial|timedout")
_IS_LAST = re.compile(r"(is)?last(page)?|endofstream")
_ROW_TOTAL = re.compile(
    r"(odata)?count|total(count|results|items|elements|records|rows|entries|hits|size|docs)?"
    r"|(wp|records)total|(result|record)count|num(found|results)|numbermatched|nbhits"
)
_PAGE_TOTAL = re.compile(r"(wp)?totalpages|pagecount|(num|nb)pages|lastpage")
_HEADER_LINK = re.compile(r'<([^<>]*)>((?:"[^"]*"|[^,"<])*)')
_RELATION = re.compile(r';\s*rel\s*=\s*("[^"]*"|[^;\s]*)', re.IGNORECASE)


class EnvelopeField(NamedTuple):
    key: str
    value: Any
    parent: str = ""

    @property
    def name(self) -> str:
        """`has_more`, `hasMore` and `X-Has-More` are one name."""
        return re.sub(r"^x-(pagination-)?|^hydra:|[^a-z0-9]", "", self.key.lower())

    @property
    def is_paging(self) -> bool:
        patterns = (_LINK, _CURSOR, _POSITION, _HAS_MORE, _ROW_TOTAL)
        is_named = self.name in ("prev", "previous") or any(each.fullmatch(self.name) for each in patterns)
        return is_named or bool(_PAGING_OBJECT.search(self.name))

    @property
    def number(self) -> int | None:
        value = self.value.get("value") if isinstance(self.value, dict) else self.value
        return int(str(value)) if re.fullmatch(r"[0-9]{1,18}", str(value)) else None

    @property
    def flag(self) -> bool | None:
        return (
            booleans.SHORT_FORMS.get(str(self.value).lower()) if isinstance(self.value, int | str) else None
        )

    @property
    def link(self) -> str | None:
        value = self.value
        if self.name in ("link", "links") and isinstance(value, list):
            links = [link for link in value if isinstance(link, dict)]
            return _target([link for link in links if link.get("rel", link.get("relation")) == "next"])
        if isinstance(value, list) and "links" not in self.parent:
            return None
        if _LINK.fullmatch(self.name):
            return _target(value)
        if _NEXT.fullmatch(self.name):
            is_cursor = isinstance(value, str) and "links" not in self.parent and not _ADDRESS.search(value)
            return None if is_cursor else _target(value)
        return None


class Envelope(NamedTuple):
    """The headers, and the fields that stand beside the rows. Fields within the rows are data."""

    fields: tuple[EnvelopeField, ...]

    @classmethod
    def of(cls, objects: Iterable[Mapping[str, Any]], headers: Mapping[str, str]) -> Envelope:
        fields = [field for each in objects for field in _fields(each)]
        return cls((*_header_fields(headers), *fields))

    @property
    def link(self) -> str | None:
        return next(filter(None, (field.link for field in self.fields)), None)

    def is_partial(self, url: str) -> bool:
        return bool(self.link or self.sign_of_more(url) or self.sign_of_gaps())

    def sign_of_gaps(self) -> str | None:
        """The key which says that the server left rows out."""
        return next((field.key for field in self._named(_IS_CUT) if field.flag), None)

    def sign_of_more(self, url: str) -> str | None:
        """The key which says that rows follow those of the page at `url`."""
        answers = [(field.key, field.flag) for field in self._named(_HAS_MORE) if field.flag is not None]
        answers += [
            (field.key, not field.value) for field in self._named(_IS_LAST) if type(field.value) is bool
        ]
        if answers:
            # Some servers give a cursor with the last page too.
            return next((key for key, has_more in answers if has_more), None)
        cursors = [field for field in self._named(_CURSOR) if _is_filled(field.value)]
        # A position is no sign of more rows if it only repeats where this page started.
        cursors += [
            field
            for field in self._named(_POSITION)
            if isinstance(field.value, str)
            and field.number is None
            and field.value not in unquote(url)
            and field.parent != "cursors"  # Facebook gives these with every page.
        ]
        return cursors[0].key if cursors else None

    def row_total(self, rows: list[Any]) -> EnvelopeField | None:
        if any(field.name == "totalwasestimated" and field.flag for field in self.fields):
            return None
        is_paged = self._has("next", "page", "perpage", "pagesize", "limit", "offset")
        totals = self._named(_ROW_TOTAL)
        return _greatest(field for field in totals if is_paged or not _is_column_sum(field, rows))

    def page_total(self) -> EnvelopeField | None:
        # `pages` alone may be data, such as a book's length, so it counts only beside `page`.
        pages = [field for field in self.fields if field.name == "pages" and self._has("page", "currentpage")]
        return _greatest([*pages, *self._named(_PAGE_TOTAL)])

    def _has(self, *names: str) -> bool:
        return any(field.name in names for field in self.fields)

    def _named(self, names: re.Pattern[str]) -> list[EnvelopeField]:
        return [field for field in self.fields if names.fullmatch(field.name)]


def _fields(value: Mapping[str, Any], parent: str = "", depth: int = 3) -> Iterator[EnvelopeField]:
    for key, item in value.items():
        field = EnvelopeField(key, item, parent)
        yield field
        if depth and isinstance(item, dict) and (_PAGING_OBJECT.search(field.name) or key == "hydra:view"):
            yield from _fields(item, field.name, depth - 1)


def _header_fields(headers: Mapping[str, str]) -> Iterator[EnvelopeField]:
    for target, parameters in _HEADER_LINK.findall(headers.get("link", "")):
        relation = _RELATION.search(re.sub(r'(?i)title\s*=\s*"[^"]*"', "", parameters))
        if relation and "next" in relation[1].strip("\"'").lower().split():
            # Sentry names a next page even after the last.
            yield EnvelopeField("next_link", None if 'results="false"' in parameters else escaped(target))
    # PostgREST counts rows in this header, as in `0-999/5000`.
    if rows := re.fullmatch(r"(?:items )?[0-9]+-[0-9]+/([0-9]+)", headers.get("content-range", "")):
        yield EnvelopeField("total", rows[1], "headers")
    yield from (EnvelopeField(name, value, "headers") for name, value in headers.items())


def _target(link: Any) -> str | None:
    if isinstance(link, list) and link:
        link = link[0]
    if isinstance(link, dict):
        link = next((link[key] for key in ("href", "url", "uri", "link") if key in link), None)
    return link.strip() if isinstance(link, str) else None


def _is_filled(cursor: Any) -> bool:
    """A last page may have `0`, `-1` or `{"href": null}` for its next. A list of that name is data."""
    if isinstance(cursor, dict):
        return any(cursor.values())
    return bool(cursor) and not isinstance(cursor, list) and str(cursor) not in ("0", "-1")


def _is_column_sum(field: EnvelopeField, rows: list[Any]) -> bool:
    """Beside a list of amounts, `total` or `count` may be their sum."""
    if field.name not in ("total", "count", "totalcount", "totalsize") or field.parent or not field.number:
        return False
    sums: dict[str, float] = {}
    for row in rows:
        for key, cell in row.items() if isinstance(row, dict) else [("", row)]:
            if type(cell) in (int, float) and abs(cell) < 1e18 and key.lower().strip("_") != "id":
                sums[key] = sums.get(key, 0) + cell
    return any(abs(total - field.number) < 0.5 for total in sums.values())


def _greatest(fields: Iterable[EnvelopeField]) -> EnvelopeField | None:
    return max((field for field in fields if field.number), key=lambda field: field.number or 0, default=None)
