"""Code spans such as `dg: sum(sales.net)`, which stand for a value."""

import re
from collections.abc import Callable, Iterator

lazy from markdown_it.token import Token

PREFIX = "dg:"
CODE_SPAN = re.compile(r"(?<!`)(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)", re.DOTALL)


def expression_in(ticks: str, code: str) -> str | None:
    """What follows `dg:`. None for other code, for the bare prefix, and between two or more backticks."""
    code = code.strip()
    expression = re.sub(r"\s*\n[\s>]*", " ", code.removeprefix(PREFIX).strip())
    return expression if ticks == "`" and code.startswith(PREFIX) and expression else None


def pieces_of(words: str) -> Iterator[tuple[str, str | None]]:
    """Splits text that is not Markdown at its spans. Each piece comes with its expression, or None."""
    start = 0
    for span in CODE_SPAN.finditer(words):
        if expression := expression_in(span["ticks"], span["code"]):
            yield words[start : span.start()], None
            yield span[0], expression
            start = span.end()
    yield words[start:], None


def expression_of(token: Token) -> str | None:
    return expression_in(token.markup, token.content) if token.type == "code_inline" else None


def with_values(token: Token, text_of: Callable[[str, Token], str]) -> Token:
    """The token with text in the place of its spans. `text_of` is given each expression and its span."""
    if expression := expression_of(token):
        return token.copy(type="text", tag="", markup="", content=text_of(expression, token))
    if token.children and PREFIX in token.content:
        return token.copy(children=[with_values(child, text_of) for child in token.children])
    return token
