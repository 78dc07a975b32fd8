"""Pelican, which runs glass as a Python-Markdown extension."""

import logging
import os
import sys
import traceback
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from markdown import Markdown
lazy from pelican import signals
lazy from pelican.utils import truncate_html_paragraphs, truncate_html_words

from glass.hooks.page import ConvertedPage
from glass.hooks.session import SCRIPT_NAME, STYLESHEET_NAME, Session, real_path


def pelican_page(md: Markdown) -> ConvertedPage | None:
    """Finds the reader and its file in the `read` call that started the conversion.

    Pelican passes an extension nothing, and no signal carries the file's path. The signal that would give the
    reader has already been sent when an extension is first imported.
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
            folder = real_path(settings["PATH"])
            path = folder / os.path.relpath(source, settings["PATH"])
            return _PelicanPage(folder, path, log=log, build=reader, settings=settings, md=md)
    return None


@dataclass
class _PelicanPage(ConvertedPage):
    settings: dict[str, Any] = field(kw_only=True)
    md: Markdown = field(kw_only=True)

    def assets(self, session: Session) -> str:
        # A later build may take every article from Pelican's cache, and so never load glass.
        if self.settings["CACHE_CONTENT"]:
            return super().assets(session)
        _shared_assets(session, self.build)
        return ""

    def summarize(self, prose: str) -> None:
        """Pelican would count ticks and CSS as words, and cut the summary in the middle of a chart."""
        paragraphs, words = self.settings.get("SUMMARY_MAX_PARAGRAPHS"), self.settings["SUMMARY_MAX_LENGTH"]
        if paragraphs is None and words is None:
            return
        if paragraphs is not None:
            prose = truncate_html_paragraphs(prose, paragraphs)
        if words is not None:
            prose = truncate_html_words(prose, words, self.settings["SUMMARY_END_SUFFIX"])
        # Pelican reads the summary as Markdown once more, and code in it must not open a fence then.
        inert = prose.replace("`", "&#96;").replace("~~~", "&#126;~~")
        vars(self.md).get("Meta", {}).setdefault("summary", [inert])


class _SharedAssets:
    """Links each written page that has a figure to one style sheet and one script.

    An article's HTML cannot hold the links, since it may be shown in pages at any depth.
    """

    def __init__(self, session: Session, reader: object) -> None:
        self._css, self._script = session.css(), session.script()
        self._supplied: set[Path] = set()
        # The signal holds the method weakly, so it is called only while this object is kept.
        signals.content_written.connect(self._link)

    def _link(self, path: str, context: dict[str, Any]) -> None:
        page, output = Path(path), Path(context["OUTPUT_PATH"])
        html = page.read_bytes()
        if (figure := html.find(b'<figure class="glass')) < 0 or page.suffix == ".xml":
            return
        self._supply(output)
        top = Path(os.path.relpath(output, page.parent)).as_posix()
        links = f'<link rel="stylesheet" href="{top}/{STYLESHEET_NAME}">'
        if self._script:
            links += f'<script src="{top}/{SCRIPT_NAME}" defer></script>'
        head_end = html.find(b"</head>", 0, figure)
        place = head_end if head_end >= 0 else figure
        page.write_bytes(html[:place] + links.encode() + html[place:])

    def _supply(self, output: Path) -> None:
        if output not in self._supplied:
            self._supplied.add(output)
            (output / STYLESHEET_NAME).write_text(self._css, "utf-8")
            if self._script:
                (output / SCRIPT_NAME).write_text(self._script, "utf-8")


_shared_assets = lru_cache(maxsize=1)(_SharedAssets)
"""Keeps the latest build's. Each build has readers of its own."""
