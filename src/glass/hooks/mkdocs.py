"""MkDocs, Material and ProperDocs: `plugins: [glass]`."""

import logging
import re
from contextlib import ExitStack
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
from glass.hooks.data_files import data_among
from glass.hooks.markdown_hosts import mkdocs_page
from glass.hooks.mkdocs_links import linked_among
from glass.hooks.page import ConvertedPage
from glass.hooks.python_markdown import GlassExtension
from glass.hooks.session import (
    SCRIPT_NAME,
    SPAN,
    STYLESHEET_NAME,
    HostBlock,
    RenderedBlock,
    Session,
    begin,
    real_path,
)
from glass.memo import times_worked_out
from glass.render import render_figure
from glass.tuning import rare_collections
from glass.vault.settings import FILE_NAME

_log = logging.getLogger("mkdocs.plugins.glass")
_STYLESHEET = f"assets/{STYLESHEET_NAME}"
_SCRIPT = f"assets/{SCRIPT_NAME}"
_FIGURE = re.compile(r'<figure class="glass[ "].*?</figure>', re.DOTALL)


class _NoOptions(Config):  # type: ignore[no-untyped-call]
    """Settings are in glass.toml, where `glass check` finds them too."""


class GlassPlugin(BasePlugin[_NoOptions]):  # type: ignore[no-untyped-call]
    session: Session
    drawn: dict[HostBlock, RenderedBlock]
    """What the pages of this build hold, by block."""
    files: dict[Path, File]
    _server: LiveReloadServer | None = None

    def __init__(self) -> None:
        self._during_build = ExitStack()

    def on_startup(self, **_: object) -> None:
        """Having this event keeps the plugin alive between the builds of `mkdocs serve`."""

    def on_config(self, config: MkDocsConfig) -> None:
        # Plugins for translations build more than once with one configuration.
        if _STYLESHEET not in config.extra_css:
            config.markdown_extensions.append(_Extension(self))  # type: ignore[arg-type]
            # First, so that the site's own rules win.
            config.extra_css.insert(0, _STYLESHEET)

    def on_pre_build(self, config: MkDocsConfig) -> None:
        self.folder, self.drawn = real_path(config.docs_dir), {}
        try:
            self.session = begin(self.folder)
        except UsageError as error:
            raise PluginError(error.message) from None
        self._during_build.enter_context(rare_collections())

    def _draw_ahead(self, files: Files, **_: object) -> None:
        """Also draws drafts and other languages' pages, so that their data files are not published."""
        pages = (self.folder / file.src_uri for file in files if file.is_documentation_page())
        self._ahead = self.session.draw(self.session.blocks_in(pages))

    @event_priority(-101)
    def _add_files(self, files: Files, config: MkDocsConfig) -> None:
        """After mkdocs-static-i18n (-100), which makes every file anew and fails on a generated one."""
        files.append(File.generated(config, _STYLESHEET, content=self.session.css()))
        self.files = {self.folder / file.src_uri: file for file in files}
        if script := self.session.script():
            files.append(File.generated(config, _SCRIPT, content=script))
            if _SCRIPT not in config.extra_javascript:
                config.extra_javascript.append(_SCRIPT)
        with_blocks = {each.block.page for each in self._ahead}
        for file in files:
            # `--dirty` goes by the page's own time, and would miss a change in its data.
            if self.folder / file.src_uri in with_blocks:
                file.is_modified = lambda: True  # type: ignore[method-assign]

    on_files = CombinedEvent(_draw_ahead, _add_files)

    def on_nav(self, nav: Navigation, **_: object) -> None:
        self._nav = nav

    def on_env(self, env: object, config: MkDocsConfig, files: Files) -> None:
        """All pages are converted by now, and no file is copied yet."""
        assets = {self.folder / file.src_uri: file for file in files if not file.is_documentation_page()}
        paths = data_among(assets, self._all_drawn()) | (assets.keys() & self._settings_files())
        withheld = [assets[path] for path in paths]
        linked = linked_among({file.dest_uri for file in withheld}, files, self._nav, config)
        for file in withheld:
            if file.dest_uri not in linked:
                files.remove(file)

    @event_priority(0.001)
    def _hide_figures(self, context: object, page: HostPage, config: MkDocsConfig, **_: object) -> None:
        """Search plugins run at priority 0. MkDocs' would index the ticks, and Material's is slow on SVG."""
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
        blocks = sum(each.block.info != SPAN for each in self._all_drawn())
        _log.info("glass: %d of %d blocks run, the others came from the cache", run, blocks)
        self.session.vault.memo.save(is_complete=True)
        self.session.vault.close()
        self._watch()
        self._during_build.close()

    def on_build_error(self, **_: object) -> None:
        self._during_build.close()

    def on_serve(self, server: LiveReloadServer, **_: object) -> None:
        self._server = server
        self._watch()

    def _all_drawn(self) -> list[RenderedBlock]:
        return list(({each.block: each for each in self._ahead} | self.drawn).values())

    def _settings_files(self) -> set[Path]:
        return {self.session.vault.root / FILE_NAME, self.session.vault.theme_path}

    def _watch(self) -> None:
        """MkDocs watches its own folder, and the root may be wider."""
        if server := self._server:
            root = self.session.vault.root
            used = self._settings_files().union(*(each.files for each in self._all_drawn()))
            outside = (path for path in used if not path.is_relative_to(self.folder))
            # A whole folder, where there is one, so that a glob's new files are seen.
            for path in {path if path.parent == root else path.parent for path in outside}:
                if path.exists():
                    server.watch(str(path))


@dataclass
class _MkDocsPage(ConvertedPage):
    plugin: GlassPlugin = field(kw_only=True)

    def begin(self) -> Session:
        return self.plugin.session

    def report(self, drawn: list[RenderedBlock]) -> None:
        # Material converts a blog post again for each list that shows it.
        super().report([each for each in drawn if each.block not in self.plugin.drawn])
        self.plugin.drawn |= {each.block: each for each in drawn}

    def page_url(self, path: Path) -> str | None:
        own, other = map(self.plugin.files.get, (self.path, path))
        if own is None or other is None or other.inclusion.is_excluded():  # type: ignore[no-untyped-call]
            return None
        return other.url_relative_to(own)

    def assets(self, session: Session) -> str:
        return ""


class _Extension(GlassExtension):
    def __init__(self, plugin: GlassPlugin) -> None:
        super().__init__()
        self._plugin = plugin

    def page(self, md: Markdown) -> ConvertedPage:
        page = mkdocs_page(md) or ConvertedPage.at(None, self._plugin.folder, strict=False)
        return _MkDocsPage(page.folder, page.path, log=_log, plugin=self._plugin)
