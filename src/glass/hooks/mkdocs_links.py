"""Which files of a MkDocs site a reader is led to."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from urllib.parse import unquote, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

_URL = re.compile(r"""\s(?:href|src|data|data-[\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)
_QUERY = re.compile("[?#]")


def linked_among(places: set[str], files: Files, nav: Navigation, config: MkDocsConfig) -> set[str]:
    """Those of the paths in the site that a converted page or the navigation points at."""
    names, site, linked = set(map(posixpath.basename, places)), config.site_url or "/", set()
    for page, url in _links(files, nav) if places else ():
        path = _QUERY.split(url)[0]
        # Joining URLs is slow, and figures have hundreds of `data-` attributes that hold none.
        if unquote(posixpath.basename(path)) in names:
            with suppress(ValueError):  # Raw HTML may hold what is no URL at all.
                linked.add(unquote(urljoin(site + page, path).removeprefix(site)))
    return linked & places


def _links(files: Files, nav: Navigation) -> Iterator[tuple[str, str]]:
    """Each after the URL of the page that it is on."""
    for file in files:
        if file.page and file.page.content:
            for url in set(_URL.findall(file.page.content)):
                yield file.url, unescape(url.strip("\"'"))
    items = list(nav.items)
    for item in items:
        items += item.children or []
        yield "", getattr(item, "url", "")
