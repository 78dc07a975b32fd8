"""Python-Markdown gives an extension only text. This finds out from its host which page that is."""

import logging
import os
import sys
import traceback
from dataclasses import dataclass, field
from typing import Any

from markdown import Markdown

from glass.hooks.page import ConvertedPage
from glass.hooks.session import real
from glass.hooks.zensical import zensical_page


def host_page(md: Markdown) -> ConvertedPage | None:
    return zensical_page(md) or mkdocs_page(md) or _pelican_page(md)


def mkdocs_page(md: Markdown) -> ConvertedPage | None:
    links: Any = "relpath" in md.treeprocessors and md.treeprocessors["relpath"]
    if not hasattr(links, "config"):
        return None
    folder = real(links.config.docs_dir)
    return ConvertedPage(folder, folder / links.file.src_uri, log=logging.getLogger("mkdocs.plugins.glass"))


@dataclass
class _PelicanPage(ConvertedPage):
    settings: dict[str, Any] = field(kw_only=True)
    md: Markdown = field(kw_only=True)

    def summarize(self, prose: str) -> None:
        """Pelican would count ticks and CSS as words, and cut the summary in the middle of a chart."""
        from pelican.utils import truncate_html_paragraphs, truncate_html_words

        paragraphs, words = self.settings.get("SUMMARY_MAX_PARAGRAPHS"), self.settings["SUMMARY_MAX_LENGTH"]
        if paragraphs is None and words is None:
            return
        if paragraphs is not None:
            prose = truncate_html_paragraphs(prose, paragraphs)
        if words is not None:
            prose = truncate_html_words(prose, words, self.settings["SUMMARY_END_SUFFIX"])
        # The summary is read as Markdown once more, when code in it must not open a fence.
        inert = prose.replace("`", "&#96;").replace("~~~", "&#126;~~")
        vars(self.md).get("Meta", {}).setdefault("summary", [inert])


def _pelican_page(md: Markdown) -> ConvertedPage | None:
    """The path is known only to the `read` method that called the conversion.

    Pelican passes an extension nothing. Its signals are for plugins: an extension is first imported while the
    first page is being read, when they have already been sent.
    """
    if not (readers := sys.modules.get("pelican.readers")):
        return None
    for frame, _ in traceback.walk_stack(None):
        if frame.f_code.co_name == "read" and isinstance(frame.f_locals.get("self"), readers.BaseReader):
            reader, source = (frame.f_locals[name] for name in frame.f_code.co_varnames[:2])
            settings, log = reader.settings, logging.getLogger("pelican.glass")
            # Typogrify would put a <span> around capitals, which ends an SVG.
            settings["TYPOGRIFY_IGNORE_TAGS"] = sorted(
                {*settings["TYPOGRIFY_IGNORE_TAGS"], "svg", "style", "script"}
            )
            folder = real(settings["PATH"])
            path = folder / os.path.relpath(source, settings["PATH"])
            return _PelicanPage(folder, path, log=log, build=reader, settings=settings, md=md)
    return None
