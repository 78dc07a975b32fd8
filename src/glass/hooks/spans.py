"""The `dg:` spans of a page that a host converts."""

import re
import string

from glass.hooks.fences import page_text
from glass.memo import derived
from glass.syntax.comments import without_comments
from glass.syntax.value_spans import ValueSpan, spans_in
from glass.vault import Vault

PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
"""All punctuation, since a host's extensions may give any of it a meaning."""


def outside_comments(text: str) -> list[ValueSpan]:
    """Hosts publish comments, so a span that stands only in those must not get its value."""
    spans = spans_in(text)
    visible = without_comments(f"{text}\n\n.").text if spans else ""
    # A comment that is never closed hides nothing, since the host shows the rest.
    shown = {span.expression for span in (spans_in(visible) if visible.endswith("\n.") else spans)}
    return [span for span in spans if span.expression in shown]


def only_in_comments(text: str) -> set[str]:
    return {span.expression for span in spans_in(text)} - {span.expression for span in outside_comments(text)}


@derived
def spans_of(vault: Vault, note: str) -> tuple[tuple[str, int], ...]:
    """The expression and line of each span in a page's file."""
    return tuple((span.expression, span.line + 1) for span in outside_comments(page_text(vault, note)))
