"""The signs by which a folder that glass wrote is known, so that it is never read as input."""

import os
import posixpath
import re

from xxhash import xxh3_128_hexdigest

OUTPUT_MARKER = ".glass"
"""Holds the record of what was written. Some ways of copying a folder drop it."""

NO_JEKYLL = ".nojekyll"
"""Without it GitHub Pages runs Jekyll over a site, which drops every folder that starts with `_`."""

NOT_FOUND_PAGE = "404.html"
SITEMAP = "sitemap.xml"

ASSETS_FOLDER = re.compile(r"glass-assets(?:-\d+)?")
CHART_FILE = re.compile(r"chart-(?:[a-z0-9]+-)*(?P<tag>[0-9a-f]{8})-\d+\.\w+")
"""An image or a download of a Markdown copy."""


def page_tag(page: str) -> str:
    """The digest in the names of a page's chart files. `page` is a path from the top of the copy."""
    return xxh3_128_hexdigest(ascii(page).encode())[:8]


def is_output(entries: list[os.DirEntry[str]]) -> bool:
    """Whether a folder has the marker, or the search index of a site."""
    return any(
        entry.name == OUTPUT_MARKER
        or (ASSETS_FOLDER.fullmatch(entry.name) and os.path.isfile(f"{entry.path}/search.js"))
        for entry in entries
    )


def copy_around(folder: str, entries: list[os.DirEntry[str]]) -> str | None:
    """The top of the Markdown copy that the folder's chart files belong to. Folders end in `/`."""
    tags = {chart["tag"] for entry in entries if (chart := CHART_FILE.fullmatch(entry.name))}
    if not tags:
        return None
    parent, name = posixpath.split(folder.rstrip("/"))
    if ASSETS_FOLDER.fullmatch(name):
        return posixpath.join(parent, "")
    for slash in re.finditer("/", folder):
        if any(page_tag(folder[slash.end() :] + entry.name) in tags for entry in entries):
            return folder[: slash.end()]
    return None
