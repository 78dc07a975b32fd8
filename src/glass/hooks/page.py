"""A page that a Markdown library is converting, where no event tells of a build's start or end."""

import logging
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from glass.errors import GlassError
from glass.figure_script import script_element
from glass.hooks.session import SPAN, HostBlock, RenderedBlock, Session, begin, real_path
from glass.vault.files import listing
from glass.vault.names import is_note
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.vault import Location


@dataclass
class ConvertedPage:
    folder: Path
    """The folder of all the host's pages. The root is found from it."""
    path: Path
    strict: bool = False
    log: logging.Logger = field(default_factory=lambda: logging.getLogger("glass"))
    build: Hashable = None
    """Identifies the build that the page is part of. None if the host does not tell."""
    _scope: PageScope = field(default=NO_SCOPE, init=False)
    _spans: list[RenderedBlock] = field(default_factory=list, init=False)

    @classmethod
    def at(cls, path: Location | None, root: Location | None, strict: bool) -> Self:
        """Without a path, the page is taken to lie in the root, or else in the working folder."""
        written = Path(path) if path else Path(root or ".", "<page>")
        page = real_path(written.parent) / written.name
        folder = real_path(root) if root else page.parent
        if not page.is_relative_to(folder):
            raise GlassError(f"the root must be a folder that holds '{written}'")
        return cls(folder, page, strict)

    @cached_property
    def session(self) -> Session:
        return self.begin()

    @cached_property
    def _in_file(self) -> dict[tuple[str, str], deque[HostBlock]]:
        """Hosts strip front matter and expand macros first, so the true lines are those in the file."""
        written: dict[tuple[str, str], deque[HostBlock]] = defaultdict(deque)
        for block in self.session.blocks_in([self.path]):
            written[block.text, block.info].append(block)
        return written

    def draw(self, fences: Iterable[tuple[str, int, str]]) -> list[str]:
        """Each block's HTML, from its text, line and info in what the host is converting."""
        blocks, unsaved = [], []
        for text, line, info in fences:
            if saved := self._in_file[text, info]:
                blocks.append(saved.popleft())
            else:
                blocks.append(HostBlock(self.path, text, line, info))
                unsaved.append(blocks[-1])
        self._scope = self.session.scope_with(self.path, unsaved)
        drawn = self.session.draw(block._replace(scope=self._scope) for block in blocks)
        self.report(drawn)
        figures = [self.session.html(each, self.page_url) for each in drawn]
        if first := next(filter(None, figures), None):
            figures[figures.index(first)] += self.assets(self.session)
        return figures

    def value(self, expression: str, line: int) -> str:
        """A span's text. Call it after `draw`, and call `report_values` after the last."""
        saved = self._in_file[expression, SPAN]
        span = saved.popleft() if saved else HostBlock(self.path, expression, line, SPAN)
        self._spans += self.session.draw([span._replace(scope=self._scope)])
        return self._spans[-1].value

    def report_values(self) -> None:
        if self._spans:
            self.report(self._spans)

    def begin(self) -> Session:
        return _begin_build(self.folder, self.build) if self.build else begin(self.folder)

    def report(self, drawn: list[RenderedBlock]) -> None:
        diagnostics = [diagnostic for each in drawn for diagnostic in each.diagnostics()]
        if self.strict and diagnostics:
            raise GlassError("\n".join(map(str, diagnostics)))
        for diagnostic in diagnostics:
            # Pelican's `--fatal` works through these two methods only.
            log = self.log.error if diagnostic.severity == "error" else self.log.warning
            log("%s", diagnostic)

    def page_url(self, path: Path) -> str | None:
        """None, since a Markdown library knows of no other pages."""
        return None

    def assets(self, session: Session) -> str:
        """The style and the script, as HTML to put after the page's first figure."""
        return f"<style>{session.css()}</style>{script_element(session.script())}"

    def summarize(self, prose: str) -> None:
        """Receives the page's HTML without its figures. A host that makes summaries overrides it."""


@lru_cache(maxsize=1)
def _begin_build(folder: Path, build: Hashable) -> Session:
    """One look at the files serves a whole build, and all its charts are drawn side by side."""
    session = begin(folder)
    draw_all(session, folder)
    return session


def draw_all(session: Session, folder: Path) -> list[RenderedBlock]:
    pages = (session.vault.root / path for path in listing(session.vault).files if is_note(path))
    return session.draw(session.blocks_in(page for page in pages if page.is_relative_to(folder)))
