"""Sphinx with MyST: `extensions = ["glass.hooks.sphinx"]`.

While Sphinx reads, the blocks are only recorded. They are drawn afterwards in the main process, because
Sphinx forks its parallel readers, and a forked process cannot use its parent's drawing engine.
"""

import os
from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from glass.errors import Diagnostic, UsageError
from glass.hooks.session import (
    SCRIPT_NAME,
    STYLESHEET_NAME,
    HostBlock,
    RenderedBlock,
    Session,
    begin,
    real_path,
)
from glass.hooks.sphinx_print import printed
from glass.hooks.sphinx_sources import remove_inline_data
from glass.hooks.sphinx_values import SphinxValues
from glass.picture import Medium
from glass.syntax.fences import LANGUAGES, is_near_miss
from glass.vault.files import digest_of
from glass.version import __version__

_log = logging.getLogger(__name__)


class _RecordedBlock(NamedTuple):
    """A block as it is kept in the pickled environment, which may be moved to another folder."""

    page: str
    """The file beside which its data is looked for, as a path from the source folder."""
    file: str
    """Where it was written, which may be a file that is included from outside."""
    text: str
    line: int
    info: str


class _Document(NamedTuple):
    blocks: list[_RecordedBlock]
    written: dict[str, str]
    """For each builder, a digest of the figures that it last wrote."""


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("myst_parser")
    app.add_css_file(STYLESHEET_NAME)
    app.connect("doctree-read", _record_blocks)
    app.connect("env-purge-doc", _forget)
    app.connect("env-merge-info", _merge)
    figures = _Figures()
    app.connect("env-get-outdated", figures.begin)
    app.connect("source-read", figures.values.fill_document)
    app.connect("include-read", figures.values.fill_included)
    app.connect("env-updated", figures.draw)
    app.connect("doctree-resolved", figures.place)
    app.connect("html-page-context", figures.link_script)
    app.connect("build-finished", _clean_sources)
    return {"version": __version__, "env_version": 2, "parallel_read_safe": True, "parallel_write_safe": True}


def _documents(env: BuildEnvironment) -> dict[str, _Document]:
    documents: dict[str, _Document] = vars(env).setdefault("glass_documents", {})
    return documents


def _record_blocks(app: Sphinx, doctree: nodes.document) -> None:
    blocks = []
    for node in doctree.findall(nodes.literal_block):
        info = node.get("language", "")
        # Only directives set `force`, and `code-block` is how one quotes a block.
        if "force" not in node and (info.lower() in LANGUAGES or is_near_miss(info, node.rawsource)):
            own = str(app.env.doc2path(app.env.docname, False))
            file = os.path.relpath(node.source, app.srcdir) if node.source else own
            page = own if Path(file).parts[0] == os.pardir else file
            node["glass"] = _RecordedBlock(page, file, node.rawsource, node.line or 1, info)
            blocks.append(node["glass"])
    if blocks:
        _documents(app.env)[app.env.docname] = _Document(blocks, {})


def _forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    _documents(env).pop(docname, None)


def _merge(app: Sphinx, env: BuildEnvironment, docnames: Iterable[str], other: BuildEnvironment) -> None:
    read = _documents(other)
    _documents(env).update({name: read[name] for name in docnames if name in read})


def _clean_sources(app: Sphinx, error: Exception | None) -> None:
    for name, document in _documents(app.env).items():
        own = str(app.env.doc2path(name, False))
        remove_inline_data(
            app, name, ((each.text, each.line) for each in document.blocks if each.file == own)
        )


class _Figures:
    session: Session

    def __init__(self) -> None:
        self.values = SphinxValues()
        self._script = ""

    def begin(self, app: Sphinx, env: BuildEnvironment, *changes: object) -> list[str]:
        try:
            self.session = begin(real_path(app.srcdir))
        except UsageError as error:
            raise ConfigError(error.message) from None
        return self.values.work_out(self.session, app, env)

    def draw(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Gives the documents whose figures changed, be it by their data, a glob, a variable or the theme."""
        _report(self.values.diagnostics(app))
        self._script = self.session.script() if _medium(app) == "html" else ""
        if app.builder.format == "html":
            (app.outdir / "_static").mkdir(parents=True, exist_ok=True)
            (app.outdir / "_static" / STYLESHEET_NAME).write_text(self.session.css(), "utf-8")
        if self._script:
            (app.outdir / "_static" / SCRIPT_NAME).write_text(self._script, "utf-8")
        documents, changed = dict(sorted(_documents(env).items())), []
        all_drawn = iter(self._drawn(app, (block for each in documents.values() for block in each.blocks)))
        for name, document in documents.items():
            drawn = list(islice(all_drawn, len(document.blocks)))
            for recorded, each in zip(document.blocks, drawn, strict=True):
                _report(each.figure.diagnostics(os.path.normpath(app.srcdir / recorded.file), recorded.line))
            files = {path for each in drawn for path in each.files if path.is_file()}
            env.dependencies.setdefault(name, set()).update(files)  # type: ignore[arg-type]
            digest = digest_of(ascii([self._script, *(each.figure for each in drawn)]).encode())
            if document.written.get(app.builder.name) != digest:
                document.written[app.builder.name] = digest
                changed.append(name)
        return changed

    def place(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        marked = [node for node in doctree.findall(nodes.literal_block) if "glass" in node]
        drawn = self._drawn(app, (node.attributes.pop("glass") for node in marked)) if marked else []
        for node, each in zip(marked, drawn, strict=True):
            if _medium(app) == "html":
                html = self.session.html(each, partial(_page_url, app, docname))
                node.replace_self(nodes.raw("", html, format="html", classes=["no-search"]))
            else:
                node.replace_self(printed(app, docname, each.figure, each.block.line))

    def link_script(self, app: Sphinx, page: str, template: str, context: dict[str, str], *_: object) -> None:
        if self._script and '<figure class="glass' in context.get("body", ""):
            app.add_js_file(SCRIPT_NAME, loading_method="defer")

    def _drawn(self, app: Sphinx, recorded: Iterable[_RecordedBlock]) -> list[RenderedBlock]:
        folder = real_path(app.srcdir)
        return self.session.draw(
            (HostBlock(folder / page, text, line, info) for page, _, text, line, info in recorded),
            _medium(app),
        )


def _page_url(app: Sphinx, docname: str, path: Path) -> str | None:
    folder = real_path(app.srcdir)
    other = app.env.path2doc(path.relative_to(folder).as_posix()) if path.is_relative_to(folder) else None
    return app.builder.get_relative_uri(docname, other) if other and other in app.env.found_docs else None


def _medium(app: Sphinx) -> Medium:
    """E-book readers make little of inline SVG and its CSS."""
    return "html" if app.builder.format == "html" and app.builder.name != "epub" else "markdown"


def _report(diagnostics: Iterable[Diagnostic]) -> None:
    """Called in every build, so that a second strict build fails as the first did."""
    for path, line, severity, message in diagnostics:
        log = _log.error if severity == "error" else _log.warning
        log("%s", message, location=f"{path}:{line}", type="glass", subtype=severity)
