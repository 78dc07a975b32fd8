"""Zensical, which runs glass as a Python-Markdown extension and copies files where no extension has a say."""

import logging
import posixpath
import re
import sys
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown import Markdown
from pathspec import GitIgnoreSpec
lazy from zensical.main import execute_build

from glass.decoding import decode
from glass.errors import GlassError
from glass.hooks.data_files import data_among
from glass.hooks.page import ConvertedPage, draw_all
from glass.hooks.session import RenderedBlock, Session, real_path
from glass.syntax.comments import without_comments
from glass.vault.files import listing, read_bytes
from glass.vault.names import is_note
from glass.vault.settings import FILE_NAME
from glass.vault.vault import shown

_LINK = re.compile(r"""(?:\]\(|\]:[ \t]*|\b(?:href|src)=)(?:[<"']([^<>"'#?\n]+)|([^\s()<>"'#?]+))""")


def zensical_page(md: Markdown) -> ConvertedPage | None:
    if "rendering_context" not in md.preprocessors:
        return None
    context: Any = md.preprocessors["rendering_context"]
    config = context.config
    folder = real_path(Path(config["root_dir"], config["docs_dir"]))
    options = _build_options()
    # Zensical counts only its own warnings.
    is_strict = options is not None and (options["strict"] or config["strict"])
    # `serve` converts single pages as they change, with the same configuration.
    build = None if options is None else id(config)
    return _ZensicalPage(folder, folder / context.page.path, is_strict, build=build, config=config)


def _build_options() -> dict[str, Any] | None:
    """The options of `zensical build`, or None under another command.

    Zensical leaves them out of its configuration, and runs extensions on threads that have no click context.
    So its own parser reads the command line once more.
    """
    if sys.argv[1:2] != ["build"]:
        return None
    return execute_build.make_context("build", sys.argv[2:], resilient_parsing=True).params


@dataclass
class _ZensicalPage(ConvertedPage):
    config: dict[str, Any] = field(kw_only=True)

    def report(self, drawn: list[RenderedBlock]) -> None:
        super().report(drawn)
        self._refuse_to_publish_data(drawn)
        watched = {path for path, _ in self.config["watched_files"]}
        for path in {path for each in drawn for path in each.files} - {self.path}:
            if str(path) not in watched and path.is_file():
                top = shown(self.folder if path.is_relative_to(self.folder) else path)
                problem = "Zensical will keep old charts when their data changes"
                _warn_once(self.log, f"{problem}; add '{top}' to its `watch` setting")

    def _refuse_to_publish_data(self, drawn: list[RenderedBlock]) -> None:
        patterns = "\n".join(self.config.get(key) or "" for key in ("exclude_docs", "draft_docs"))
        # Under `serve` the files change, so a new key bypasses the cache.
        copied, data = _copied_files(self.session, self.folder, patterns, self.build or object())
        if self.folder / FILE_NAME in copied:
            _warn_once(self.log, f"Zensical publishes {FILE_NAME}; add it to `exclude_docs`")
        if exposed := data | data_among(copied, drawn):
            names = ", ".join(sorted(f"/{path.relative_to(self.folder).as_posix()}" for path in exposed))
            message = (
                f"Zensical would publish these data files whole: {names}; add them to its `exclude_docs` "
                "setting, or link to those that readers may have"
            )
            if self.build:
                raise GlassError(message)
            _warn_once(self.log, message)


@lru_cache(maxsize=1)
def _copied_files(
    session: Session, folder: Path, patterns: str, build: Hashable
) -> tuple[set[Path], set[Path]]:
    """The files that go into the site though no page links to them, and those of them that are data."""
    vault, excluded = session.vault, GitIgnoreSpec.from_lines(patterns.splitlines())
    files = {path: vault.root / path for path in listing(vault).files}
    kept = {
        path: place
        for path, place in files.items()
        if place.is_relative_to(folder) and not excluded.match_file(place.relative_to(folder))
    }
    copied = {place for path, place in kept.items() if not is_note(path)}
    for page in filter(is_note, kept):
        for link in _LINK.findall(without_comments(decode(read_bytes(vault, page))).text):
            url = unquote("".join(link))
            start = folder if url.startswith("/") else kept[page].parent
            copied.discard(Path(posixpath.normpath(f"{start.as_posix()}/{url}")))
    # Drafts' blocks are drawn too, so that their data files are not published either.
    return copied, data_among(copied, draw_all(session, folder))


@cache
def _warn_once(log: logging.Logger, message: str) -> None:
    log.warning("glass: %s", message)
