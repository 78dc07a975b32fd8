"""A note's text, parsed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markdown_it.token import Token

from glass.decoding import decode
from glass.errors import GlassError
from glass.syntax.comments import LINE_END, without_comments
from glass.syntax.fences import is_block
from glass.syntax.front_matter import FrontMatter, read_front_matter, stray_privacy_line
from glass.syntax.parser import DEEPEST, PARSER
from glass.syntax.tables import OVERFLOW
from glass.vault.files import read_bytes
from glass.vault.vault import Vault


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
    """The rest, without its comments. The tokens' maps count its lines."""
    tokens: list[Token]
    lines: list[int]
    """The line in the file of each line of `body`."""
    unclosed_comment: int | None

    def line_of(self, token: Token) -> int:
        return self.lines[token.map[0] if token.map else 0]

    def losses(self) -> Iterator[tuple[int, str]]:
        """Text that a page cannot show, each with its line."""
        if self.unclosed_comment:
            yield self.unclosed_comment, "this comment is never closed, so it hides the rest of the note"
        for token in self.tokens:
            if token.meta.get("overflows"):
                yield self.line_of(token), OVERFLOW
            elif token.map and token.nesting == 1 and token.level == DEEPEST - 1:
                yield self.line_of(token), f"text nested more than {DEEPEST} deep is left out"

    def fences(self) -> list[Fence]:
        return [Fence(token.content, self.line_of(token)) for token in self.tokens if is_block(token)]


def read_source(vault: Vault, path: str) -> Source:
    return parser_of(path)(decode(read_bytes(vault, path)))


@lru_cache(maxsize=256)
def parser_of(path: str) -> Callable[[str], Source]:
    """Remembers only the note's latest text, since tokens take hundreds of times its room."""
    return lru_cache(maxsize=1)(parse_source)


def parse_source(text: str) -> Source:
    """A note's page, its tables and its embeds share one result, so nobody changes it."""
    front_matter = read_front_matter(text)
    head = text[: front_matter.length]
    body, kept_lines, unclosed = without_comments(text[front_matter.length :])
    first_line = len(LINE_END.findall(head)) + 1
    lines = [first_line + line for line in kept_lines]
    if not front_matter.problem and (stray := stray_privacy_line(body)) is not None:
        problem = GlassError("it must be the very first thing, between two lines of just `---`", lines[stray])
        front_matter = front_matter._replace(problem=problem)
    return Source(
        front_matter,
        head,
        body,
        PARSER.parse(body),
        lines,
        None if unclosed is None else first_line + unclosed,
    )
