"""Which files of a MkDocs site a reader is led to."""

import re
from contextlib import suppress
from html import unescape
from urllib.parse import unquote, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

_URL = re.compile(r"""\s(?:href|src|data|data-[\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)


def linked_places(files: Files, nav: Navigation, config: MkDocsConfig) -> set[str]:
    """The paths in the site that a converted page or the navigation points at."""
    links = [
        (file.url, unescape(url.strip("\"'")))
        for file in files
        if file.page and file.page.content
        for url in _URL.findall(file.page.content)
    ]
    items = list(nav.items)
    for item in items:
        items += item.children or []
        links.append(("", getattr(item, "url", "")))
    site, places = config.site_url or "/", set()
    for page, url in links:
        with suppress(ValueError):  # Raw HTML may hold what is no URL at all.
            address = re.split("[?#]", urljoin(site + page, url))[0]
            places.add(unquote(address.removeprefix(site)))
    return places
