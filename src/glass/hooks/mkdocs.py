"""MkDocs, Material and ProperDocs: `plugins: [glass]`."""

import logging
import re
from dataclasses import dataclass, field
from pathlib import Path

from markdown import Markdown
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as HostPage

from glass.errors import UsageError
from glass.hooks.markdown_hosts import mkdocs_page
from glass.hooks.mkdocs_links import linked_places
from glass.hooks.page import Page
from glass.hooks.python_markdown import GlassExtension
from glass.hooks.session import Block, Drawn, Session, begin, real
from glass.memo import times_worked_out
from glass.render import render_figure
from glass.vault.settings import FILE_NAME

_log = logging.getLogger("mkdocs.plugins.glass")
_STYLESHEET = "assets/glass-figures.css"
_FIGURE = re.compile(r'<figure class="glass[ "].*?</figure>', re.DOTALL)


class _NoOptions(Config):  # type: ignore[no-untyped-call]
    """Settings are in glass.toml, where `glass check` finds them too."""


class GlassPlugin(BasePlugin[_NoOptions]):  # type: ignore[no-untyped-call]
    session: Session
    drawn: dict[Block, Drawn]
    """What the pages of this build hold, by block."""
    _server: LiveReloadServer | None = None

    def on_startup(self, **_: object) -> None:
        """Having this event keeps the plugin alive between the builds of `mkdocs serve`."""

    def on_config(self, config: MkDocsConfig) -> None:
        # Plugins for translations build more than once with one configuration.
        if _STYLESHEET not in config.extra_css:
            config.markdown_extensions.append(_Extension(self))  # type: ignore[arg-type]
            # First, so that the site's own rules win.
            config.extra_css.insert(0, _STYLESHEET)

    def on_pre_build(self, config: MkDocsConfig) -> None:
        self.folder, self.drawn = real(config.docs_dir), {}
        try:
            self.session = begin(self.folder)
        except UsageError as error:
            raise PluginError(error.message) from None

    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        files.append(File.generated(config, _STYLESHEET, content=self.session.css()))
        pages = {self.folder / file.src_uri: file for file in files if file.is_documentation_page()}
        # Drafts too, so that their data is known and stays home with them.
        self._ahead = self.session.draw(self.session.blocks_in(pages))
        for each in self._ahead:
            # `--dirty` goes by the page's own time, and would miss a change in its data.
            pages[each.block.page].is_modified = lambda: True  # type: ignore[method-assign]

    def on_nav(self, nav: Navigation, **_: object) -> None:
        self._nav = nav

    def on_env(self, env: object, config: MkDocsConfig, files: Files) -> None:
        """All pages are converted by now, and no file is copied yet."""
        used, linked = self._files_used(), linked_places(files, self._nav, config)
        # A block that failed may never have reached its file.
        failed = "\n".join(each.block.text for each in self._all_drawn() if each.figure.error)
        for file in [each for each in files if not each.is_documentation_page()]:
            path = self.folder / file.src_uri
            if (path in used or _is_named(path.name, failed)) and file.dest_uri not in linked:
                files.remove(file)

    @event_priority(0.001)
    def _hide_figures(self, context: object, page: HostPage, config: MkDocsConfig, **_: object) -> None:
        """Search reads the page at priority 0. MkDocs' would index the ticks; Material's is slow to skip."""
        self._content = page.content
        if page.content and {"search", "material/search"} & config.plugins.keys():
            page.content = _FIGURE.sub("", page.content)
        self._searched = page.content

    @event_priority(-0.001)
    def _restore_figures(self, context: object, page: HostPage, **_: object) -> None:
        if page.content is self._searched:
            page.content = self._content

    on_page_context = CombinedEvent(_hide_figures, _restore_figures)

    def on_post_build(self, **_: object) -> None:
        run = times_worked_out(render_figure, self.session.vault)
        _log.info("glass: %d of %d blocks run, the others came from the cache", run, len(self._all_drawn()))
        self.session.vault.memo.save(is_complete=True)
        self.session.vault.close()
        self._watch()

    def on_serve(self, server: LiveReloadServer, **_: object) -> None:
        self._server = server
        self._watch()

    def _all_drawn(self) -> list[Drawn]:
        return list(({each.block: each for each in self._ahead} | self.drawn).values())

    def _files_used(self) -> set[Path]:
        vault = self.session.vault
        return {vault.root / FILE_NAME, vault.theme_path}.union(*(each.files for each in self._all_drawn()))

    def _watch(self) -> None:
        """MkDocs watches its own folder, and the root may be wider."""
        if server := self._server:
            root = self.session.vault.root
            outside = (path for path in self._files_used() if not path.is_relative_to(self.folder))
            # A whole folder, where there is one, so that a glob's new files are seen.
            for path in {path if path.parent == root else path.parent for path in outside}:
                if path.exists():
                    server.watch(str(path))


@dataclass
class _Page(Page):
    plugin: GlassPlugin = field(kw_only=True)

    def begin(self) -> Session:
        return self.plugin.session

    def report(self, drawn: list[Drawn]) -> None:
        # Material converts a blog post again for each list that shows it.
        super().report([each for each in drawn if each.block not in self.plugin.drawn])
        self.plugin.drawn |= {each.block: each for each in drawn}

    def style(self, session: Session) -> str:
        return ""


class _Extension(GlassExtension):
    def __init__(self, plugin: GlassPlugin) -> None:
        super().__init__()
        self._plugin = plugin

    def page(self, md: Markdown) -> Page:
        page = mkdocs_page(md) or Page.at(None, self._plugin.folder, strict=False)
        return _Page(page.folder, page.path, log=_log, plugin=self._plugin)


def _is_named(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w.-])", text))
