"""Python-Markdown gives an extension only text. This finds out from its host which page that is."""

import logging
from typing import Any

from markdown import Markdown

from glass.hooks.page import ConvertedPage
from glass.hooks.pelican import pelican_page
from glass.hooks.session import real_path
from glass.hooks.zensical import zensical_page


def host_page(md: Markdown) -> ConvertedPage | None:
    return zensical_page(md) or mkdocs_page(md) or pelican_page(md)


def mkdocs_page(md: Markdown) -> ConvertedPage | None:
    """MkDocs gives the page's file to the processor that rewrites its links."""
    links: Any = "relpath" in md.treeprocessors and md.treeprocessors["relpath"]
    if not hasattr(links, "config"):
        return None
    folder = real_path(links.config.docs_dir)
    return ConvertedPage(folder, folder / links.file.src_uri, log=logging.getLogger("mkdocs.plugins.glass"))
