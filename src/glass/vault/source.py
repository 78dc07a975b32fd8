"""A note's text, parsed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from markdown_it.token import Token

from glass.decoding import decode
from glass.errors import BlockError, GlassError
from glass.memo import product
from glass.syntax import publishing
from glass.syntax.comments import without_comments
from glass.syntax.cutting import Visible, count_line_ends
from glass.syntax.fences import is_block
from glass.syntax.footnotes import LOST_FOOTNOTES
from glass.syntax.front_matter import FrontMatter, read_front_matter
from glass.syntax.hidden_html import hidden_elements
from glass.syntax.parser import DEEPEST, PARSER
from glass.syntax.tables import OVERFLOW
from glass.vault.files import read_bytes
from glass.vault.vault import Vault, page_settings

_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_TOKEN_BYTES = 450
_LOST_FOOTNOTE = "a later footnote has this label too, and takes its place; rename one"


class NotText(BlockError):
    """The note is encrypted, say, or UTF-16 without a byte-order mark, and may hide a privacy mark."""


class Fence(NamedTuple):
    """A `data-glass` block, not yet read."""

    text: str
    line: int
    """The line of its opening fence in the note."""


@dataclass(frozen=True)
class Source:
    front_matter: FrontMatter
    head: str
    """The front matter as it was written."""
    body: str
    """The rest, without its comments and hidden HTML. The tokens' maps count its lines."""
    tokens: list[Token]
    lines: list[int]
    """The line in the file of each line of `body`."""
    warnings: list[tuple[int, str]]
    says_private: bool = False
    with_hidden_html: Source | None = None
    """The same note with its hidden HTML left in. None if it has none."""

    def line_of(self, token: Token) -> int:
        return self.lines[token.map[0] if token.map else 0]

    def lost_text(self) -> Iterator[tuple[int, str]]:
        """Text that a page cannot show, each with its line."""
        yield from self.warnings
        for token in self.tokens:
            if token.meta.get("overflows"):
                yield self.line_of(token), OVERFLOW
            elif token.map and token.nesting == 1 and token.level == DEEPEST - 1:
                yield self.line_of(token), f"text nested more than {DEEPEST} deep is left out"

    def fences(self) -> list[Fence]:
        return [Fence(token.content, self.line_of(token)) for token in self.tokens if is_block(token)]

    def size(self) -> int:
        """About how many bytes it holds."""
        tokens = sum(1 + len(token.children or ()) for token in self.tokens)
        hidden = self.with_hidden_html.size() if self.with_hidden_html else 0
        return _TOKEN_BYTES * tokens + 3 * len(self.body) + hidden


def read_source(vault: Vault, path: str) -> Source:
    """The note as its page shows it."""
    return as_published(vault, read_shown_source(vault, path))


def read_shown_source(vault: Vault, path: str) -> Source:
    """The note without its hidden HTML, whatever `sanitize` says."""
    return parsed_text(vault, decode(read_bytes(vault, path)))


def read_data_source(vault: Vault, path: str) -> Source:
    """The note as blocks read it: people hide a table or a dataset, and show only its chart."""
    source = read_source(vault, path)
    return source.with_hidden_html or source


def as_published(vault: Vault, source: Source) -> Source:
    """With `sanitize = false` hidden HTML stays in the page, where it stays hidden."""
    return (
        source.with_hidden_html if source.with_hidden_html and not page_settings(vault).sanitize else source
    )


@product(weigh=Source.size, on_disk=False)
def parsed_text(vault: Vault, text: str) -> Source:
    """A note's outline, its page, its tables and its embeds share this result, so nobody may change it."""
    return parse_source(text)


def parse_source(text: str) -> Source:
    if len(_CONTROL.findall(text)) > len(text) / 100:
        raise NotText("it is not text; if it is a note, save it as UTF-8")
    front_matter = read_front_matter(text)
    head, body = text[: front_matter.length], text[front_matter.length :]
    first_line = count_line_ends(head) + 1

    def parsed(visible: Visible) -> Source:
        lines = [first_line + line for line in visible.lines]
        warnings = [(first_line + line, message) for line, message in visible.warnings]
        env: dict[str, list[int]] = {}
        tokens = PARSER.parse(visible.text, env)
        warnings += [(lines[line], _LOST_FOOTNOTE) for line in env.get(LOST_FOOTNOTES, ())]
        return Source(front_matter, head, visible.text, tokens, lines, warnings)

    uncommented = without_comments(body)
    whole = _with_privacy_marks(parsed(uncommented), body, first_line)
    shown = uncommented.without(hidden_elements)
    if shown is uncommented:
        return whole
    return replace(
        parsed(shown),
        front_matter=whole.front_matter,
        says_private=whole.says_private,
        with_hidden_html=whole,
    )


def _with_privacy_marks(source: Source, written_body: str, first_line: int) -> Source:
    """Privacy marks are looked for in the body as written, since they count inside comments too."""
    code = (token.map for token in source.tokens if token.type in ("fence", "code_block") and token.map)
    code_lines = {line - first_line for start, end in code for line in source.lines[start:end]}
    lines, front_matter = publishing.lines_to_search(written_body, code_lines), source.front_matter
    if publishing.says_private(front_matter.properties) or publishing.has_private_field(lines):
        return replace(source, says_private=True)
    if not front_matter.problem and (index := publishing.misplaced_mark(lines)) is not None:
        hint = "it must be the very first thing, between two lines of just `---`"
        return replace(
            source, front_matter=front_matter._replace(problem=GlassError(hint, first_line + index))
        )
    return source
