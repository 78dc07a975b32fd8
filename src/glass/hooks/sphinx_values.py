"""`dg:` spans in Sphinx.

Their values are written into a page's text before MyST reads it, so titles, tables of contents and the search
index have them. They are worked out in the main process, before Sphinx forks its readers.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from markdown_it.token import Token
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from glass.errors import Diagnostic
from glass.hooks.fences import line_range, page_text
from glass.hooks.session import SPAN, HostBlock, RenderedBlock, Session, real_path
from glass.hooks.spans import PUNCTUATION, outside_comments
from glass.memo import derived
from glass.syntax.front_matter import read_front_matter
from glass.syntax.parser import PARSER
from glass.syntax.value_spans import ValueSpan, lines_with_values, split_lines
from glass.syntax.values import PREFIX
from glass.vault import Vault
from glass.vault.files import listing
from glass.vault.names import is_note

_PROSE_DIRECTIVE = re.compile(
    r"\{(?!\S*(?:code|literal|raw|math|eval|test|toctree|mermaid|graphviz|uml))\S+\}"
)
_COMMENT_LINE = re.compile(r"^ *%.*", re.MULTILINE)


class SphinxValues:
    def __init__(self) -> None:
        self._drawn: dict[Path, list[RenderedBlock]] = {}

    def work_out(self, session: Session, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Gives the documents that have to be read again, since their values have changed."""
        folder, vault = real_path(app.srcdir), session.vault
        notes = (
            note
            for note in listing(vault).files
            if is_note(note) and (vault.root / note).is_relative_to(folder)
        )
        spans = [
            HostBlock(vault.root / note, *span, SPAN) for note in notes for span in _spans_of(vault, note)
        ]
        self._drawn = {}
        for each in session.draw(spans):
            self._drawn.setdefault(each.block.page.relative_to(folder), []).append(each)
        now = {page: [each.value for each in drawn] for page, drawn in self._drawn.items()}
        before, vars(env)["glass_values"] = vars(env).get("glass_values", {}), now
        changed = {page for page in now if now[page] != before.get(page)}
        return [name for name in env.all_docs if name in env.found_docs and changed & _files_of(app, name)]

    def fill_document(self, app: Sphinx, docname: str, source: list[str]) -> None:
        self.fill_included(app, Path(app.env.doc2path(docname, False)), docname, source)

    def fill_included(self, app: Sphinx, page: Path, docname: str, source: list[str]) -> None:
        values = {each.block.text: each.value for each in self._drawn.get(Path(page), ())}
        if values:
            spans = [span for span in _spans(source[0]) if span.expression in values]
            source[0] = "".join(
                lines_with_values(source[0], spans, lambda span: _inert(values[span.expression]))
            )

    def diagnostics(self, app: Sphinx) -> Iterable[Diagnostic]:
        used = set().union(*(_files_of(app, name) for name in app.env.found_docs)) if self._drawn else set()
        for page, drawn in self._drawn.items():
            for each in drawn if page in used else ():
                yield from each.figure.diagnostics(str(app.srcdir / page), each.block.line)


def _files_of(app: Sphinx, docname: str) -> set[Path]:
    """The document's file and the files that it includes, as paths from the source folder."""
    paths = (
        app.srcdir / path for path in (app.env.doc2path(docname), *app.env.dependencies.get(docname, ()))
    )
    return {Path(path).relative_to(app.srcdir) for path in paths if path.is_relative_to(app.srcdir)}


@derived
def _spans_of(vault: Vault, note: str) -> tuple[tuple[str, int], ...]:
    return tuple((span.expression, span.line + 1) for span in _spans(page_text(vault, note)))


def _spans(text: str) -> list[ValueSpan]:
    """The spans, including those in directives such as `{note}`, which CommonMark takes for code."""
    if PREFIX not in text:
        return []
    head = read_front_matter(text).length
    lines = split_lines(_blank(text[:head]) + _COMMENT_LINE.sub(lambda line: _blank(line[0]), text[head:]))
    while fences := list(filter(_holds_prose, PARSER.parse("".join(lines)))):
        for fence in fences:
            start, end = line_range(fence)
            for index in (start, end - 1):
                lines[index] = lines[index].replace(fence.markup, ":" * len(fence.markup), 1)
    return outside_comments("".join(lines))


def _holds_prose(token: Token) -> bool:
    return token.type == "fence" and bool(_PROSE_DIRECTIVE.match(token.info))


def _blank(text: str) -> str:
    """The text as spaces, so that what follows keeps its position."""
    return re.sub(r"[^\r\n]", " ", text)


def _inert(value: str) -> str:
    return PUNCTUATION.sub(lambda sign: f"&#{ord(sign[0])};", value.strip())
