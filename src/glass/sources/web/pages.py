"""Fetches all the pages of a reply. A partial result is always an error."""

from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.sources.formats import read_content
from glass.sources.formats.content import Content
from glass.sources.options import SourceOptions
from glass.sources.web.download import Download, Response
from glass.sources.web.envelope import EnvelopeField
from glass.sources.web.hosts import shown
from glass.sources.web.page import ResponsePage, first_page, later_page, with_charset
from glass.table.raw import RawTable, stack

_SOCRATA_ROWS = 1000
_HINT = "ask for all rows at once, with the API's limit or page size, or save them to a file"


class PageContent(NamedTuple):
    source: str
    content: bytes
    charset: str
    repeats: tuple[int, ...] = ()
    """The positions of the records that the page before had too."""


class Pages(NamedTuple):
    """The cached form of a download. Each block reads it with its own options."""

    bodies: tuple[PageContent, ...]
    is_json: bool
    ending: str
    path: str
    """Where each page has its rows, if the block's own `path` does not say."""
    total: EnvelopeField | None
    """How many rows the server says there are."""
    may_be_capped: bool
    """Socrata stops at 1,000 rows unless it is asked for more, and does not say so."""

    def weight(self) -> int:
        return sum(len(body.content) for body in self.bodies)

    def rows(self, options: SourceOptions) -> RawTable:
        name = self.bodies[0].source
        if self.path:
            options = options._replace(path=Text(self.path))
        parts: list[RawTable] = []
        columns: set[str] = set()
        rows = cells = 0
        for source, content, charset, repeats in self.bodies:
            part = read_content(Content.of(content), source, self.ending, with_charset(options, charset))
            if columns and part.columns and not self._fits(part, columns):
                raise BlockError(f"{source} does not have the columns of the first page; {_HINT}")
            parts.append(part.without(repeats) if repeats else part)
            columns.update(part.columns)
            rows += len(part.origin.rows)
            cells += len(part.origin.rows) * len(part.columns)
            if len(self.bodies) > 1:
                options.limits.enforce("rows", rows, f"the pages of {name} have at least {{}} rows")
                options.allow_gaps(rows * len(columns) - cells, name)
        self._check_whole(rows, name)
        # Pages are stacked before typing, so that date order and decimal marks are judged over all of them.
        return stack(parts)

    def _fits(self, part: RawTable, columns: set[str]) -> bool:
        """JSON may leave empty cells out, but a page of CSV with other names has lost its header."""
        return not columns.isdisjoint(part.columns) if self.is_json else columns == set(part.columns)

    def _check_whole(self, rows: int, name: str) -> None:
        _check_count(rows, "rows", self.total, name)
        if self.may_be_capped and rows == _SOCRATA_ROWS:
            hint = "add a `$limit` above the number of rows to the address"
            raise BlockError(f"{name} stops at Socrata's default of {rows:,} rows; {hint}")


def fetch_pages(url: str, hosts: tuple[str, ...], options: SourceOptions) -> Pages:
    with Download(url, hosts, options.limits) as download:
        reply, name = download.get(url), shown(url)
        page = first = first_page(reply, name, options)
        bodies = [PageContent(name, reply.content, reply.charset)]
        total, page_total = page.envelope.row_total(page.rows or []), page.envelope.page_total()
        visited, count, source = {reply.url}, 1, name
        while link := _next_address(reply, page, source):
            if link in visited:
                raise BlockError(f"{source} links to a page that was already read; {_HINT}")
            count += 1
            reply, source = download.get(link), f"page {count} of {name}"
            visited |= {link, reply.url}
            earlier, page = page, later_page(reply, source, options, first)
            if page.rows != []:
                bodies.append(PageContent(source, reply.content, reply.charset, _repeats(page, earlier)))
            # Rows may come and go while the pages are fetched, so the latest count holds.
            total = page.envelope.row_total(page.rows or []) or total
            page_total = page.envelope.page_total() or page_total
    _check_count(count, "pages", page_total, name)
    return Pages(
        tuple(bodies),
        is_json=first.rows is not None,
        ending=first.ending,
        path=".".join(map(str, first.keys)) if count > 1 or first.needs_path else "",
        total=total,
        may_be_capped="x-soda2-fields" in reply.headers and "limit" not in urlsplit(reply.url).query.lower(),
    )


def _repeats(page: ResponsePage, earlier: ResponsePage) -> tuple[int, ...]:
    """Pages overlap when a record is added meanwhile. Only an id tells a repeat from an equal row."""
    records = [row for row in earlier.rows or [] if isinstance(row, dict)]
    by_id = {repr(row.get("id")): row for row in records}
    if "None" in by_id or len(by_id) < len(records):
        return ()
    rows = enumerate(page.rows or [])
    return tuple(at for at, row in rows if isinstance(row, dict) and by_id.get(repr(row.get("id"))) == row)


def _check_count(count: int, things: str, total: EnvelopeField | None, name: str) -> None:
    if total and count < (total.number or 0):
        problem = (
            f"{name} has only {count:,} of the {total.number:,} {things} that {quoted(total.key)} counts"
        )
        raise BlockError(f"{problem}, and no link to more; {_HINT}")


def _next_address(reply: Response, page: ResponsePage, source: str) -> str | None:
    """None if this page is the last. Rows that no link leads to are an error."""
    envelope = page.envelope
    link, gaps = envelope.link, envelope.sign_of_gaps()
    # A link leads to what was cut off, but not to what GitHub's search had no time to find.
    if gaps and (link is None or gaps == "incomplete_results"):
        raise BlockError(f"{source} is only part of the result, as {quoted(gaps)} says; {_HINT}")
    if link is None:
        if more := envelope.sign_of_more(reply.url):
            raise BlockError(f"{source} has more rows, as {quoted(more)} says, but no link to them; {_HINT}")
        return None
    try:
        address, current = urlsplit(urljoin(reply.url, link)), urlsplit(reply.url)
    except ValueError:
        raise BlockError(f"{source} has its next page at no web address; {_HINT}") from None
    # A server behind a proxy often writes its own address with http.
    if address.scheme == "http" and address.netloc == current.netloc:
        address = address._replace(scheme=current.scheme)
    url = address._replace(fragment="").geturl()
    # CKAN, known by its `start` link, names a next page for ever. A feed ends on a link to itself.
    is_ckan = any(field.name == "start" and field.parent == "links" for field in envelope.fields)
    return None if page.rows == [] and (is_ckan or url == reply.url) else url
