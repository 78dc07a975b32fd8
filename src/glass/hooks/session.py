"""What every hook shares: one vault for each root, kept for as long as the host runs."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from glass.errors import Diagnostic, UsageError
from glass.figure import Figure
from glass.figure_script import figure_script
from glass.hooks.links import PageUrl, url_in_host
from glass.hooks.stylesheet import stylesheet
from glass.memo import ask_together
from glass.picture import Medium, UrlOf
from glass.render import FigureArguments, figure_arguments, render_fence, render_figure
from glass.syntax.fences import LANGUAGES, language_of
from glass.tuning import rare_collections
from glass.values import value_of
from glass.vault import Vault
from glass.vault.each import each_of
from glass.vault.files import files_behind
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.vault import Location, find_root, shown
from glass.vault.workers import Workers
lazy from glass.hooks.fences import fences_in
lazy from glass.hooks.spans import spans_of
lazy from glass.vault.source import Fence

STYLESHEET_NAME = "glass-figures.css"
SCRIPT_NAME = "glass-figures.js"
SPAN = "`"
"""The `info` of a `dg:` span, which hooks handle as a block whose text is its expression."""


class HostBlock(NamedTuple):
    page: Path
    """The page's file, beside which data is looked for. It need not exist."""
    text: str
    line: int
    info: str
    """What follows the fence's opening marks."""
    scope: PageScope = NO_SCOPE


class RenderedBlock(NamedTuple):
    block: HostBlock
    figure: Figure
    files: frozenset[Path]
    """The files that it depended on, including those that were looked for and not found."""
    value: str = ""
    """A span's text."""

    def diagnostics(self) -> list[Diagnostic]:
        return self.figure.diagnostics(shown(self.block.page), self.block.line)

    def html(self, url_of: UrlOf) -> str:
        html = self.figure.html(self.block.page.name, self.block.line, url_of=url_of)
        # Ticks and tooltips would drown a page's words in Material's and Zensical's search.
        return html.replace(">", " data-search-exclude>", 1)


class Session:
    def __init__(self, root: Path) -> None:
        self.vault = Vault(root)
        self._lock = threading.RLock()

    def refresh(self) -> None:
        """Look at the files again."""
        with self._lock, _settings_located():
            self.vault.refresh()

    def draw(self, blocks: Iterable[HostBlock], medium: Medium = "html") -> list[RenderedBlock]:
        """The more blocks are given at once, the better the cores are used."""
        blocks = list(blocks)
        with self._lock, rare_collections(), self.vault, Workers(self.vault) as workers:
            fences = (block for block in blocks if language_of(block.info) in LANGUAGES)
            figures = (self._arguments(block, medium) for block in fences)
            workers.ask_all(render_figure, figures, _draw_ahead)
            return [self._draw_one(block, medium) for block in blocks]

    def blocks_in(self, pages: Iterable[Path]) -> list[HostBlock]:
        """The blocks and spans as they stand in these files."""
        blocks = []
        with self._lock:
            for page in pages:
                blocks += [HostBlock(page, *fence) for fence in fences_in(self.vault, self._note(page))]
                blocks += [HostBlock(page, *span, SPAN) for span in spans_of(self.vault, self._note(page))]
        return blocks

    def scope_with(self, page: Path, unsaved: Iterable[HostBlock]) -> PageScope:
        """Lets `from` and spans find the datasets among blocks that are not in the page's file."""
        fences = tuple(Fence(block.text, block.line) for block in unsaved if "id" in block.text)
        return PageScope(page=self._note(page), unsaved=fences) if fences else NO_SCOPE

    def html(self, drawn: RenderedBlock, page_url: PageUrl) -> str:
        with self._lock:
            return drawn.html(partial(url_in_host, self.vault, self._note(drawn.block.page), page_url))

    def css(self) -> str:
        with self._lock, self.vault:
            return stylesheet(self.vault)

    def script(self) -> str:
        with self._lock, self.vault:
            return figure_script(self.vault)

    def _note(self, page: Path) -> str:
        return page.relative_to(self.vault.root).as_posix()

    def _arguments(self, block: HostBlock, medium: Medium) -> FigureArguments:
        return figure_arguments(self.vault, self._note(block.page), block.text, medium, block.scope)

    def _draw_one(self, block: HostBlock, medium: Medium) -> RenderedBlock:
        note, value = self._note(block.page), ""
        with self.vault.memo.probes_taken() as probes:
            if block.info == SPAN:
                value, problem = value_of(self.vault, note, block.text, block.scope)
                figure = Figure(problems=(problem,) if problem else ())
            else:
                figure = render_fence(self.vault, note, block.info, block.text, medium, block.scope)
        files = frozenset(self.vault.root / path for path in files_behind(probes))
        return RenderedBlock(block, self._with_each_explained(note, figure), files, value)

    def _with_each_explained(self, note: str, figure: Figure) -> Figure:
        each = each_of(self.vault, note) if figure.error else None
        if not (each and each.is_unset_in(figure.error or "")):
            return figure
        message = (
            f"this generator makes one page from a note, so `each` does not set {each.variable}; "
            "give it the pages that `glass render --format markdown` writes, "
            "or choose one value under [vars] in glass.toml"
        )
        return replace(figure, problems=(figure.problems[0]._replace(message=message),))


def _draw_ahead(vault: Vault, figures: list[FigureArguments]) -> None:
    by_note: dict[str, list[FigureArguments]] = {}
    for arguments in figures:
        by_note.setdefault(arguments[0], []).append(arguments)
    ask_together(render_figure, vault, by_note.values())


def begin(folder: Path) -> Session:
    """The session of the root around a host's folder of pages, with a new look at the files."""
    with _settings_located():
        session = _session(find_root(real_path(folder)))
    session.refresh()
    return session


def real_path(folder: Location) -> Path:
    """The folder with its links followed, as in the vault's own paths."""
    return Path(os.path.realpath(folder))


_session = lru_cache(maxsize=8)(Session)


@contextmanager
def _settings_located() -> Iterator[None]:
    """A host shows an exception's text alone, so that has to hold the file and the line."""
    try:
        yield
    except UsageError as error:
        if error.path is None:
            raise
        mistake = Diagnostic(shown(Path(error.path)), error.line or 1, "error", error.message)
        raise UsageError(str(mistake)) from None
