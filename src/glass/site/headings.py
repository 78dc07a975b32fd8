"""A note's headings as its page shows them."""

from dataclasses import replace

from glass.syntax.values import PREFIX, with_values
from glass.values import value_of
from glass.vault import Vault
from glass.vault.notes import outline
from glass.vault.scope import NO_SCOPE, PageScope
lazy from glass.vault.outline import Outline, outline_of
lazy from glass.vault.source import read_source


def shown_outline(vault: Vault, note: str, scope: PageScope = NO_SCOPE) -> Outline:
    """With the values in its headings. Their ids leave values out, so links outlast a change in the data."""
    written = outline(vault, note)
    if not any(PREFIX in anchor.text for anchor in written.anchors):
        return written
    source = read_source(vault, note)
    tokens = list(source.tokens)
    for index, token in enumerate(source.tokens):
        if token.type == "heading_open":
            tokens[index + 1] = with_values(
                tokens[index + 1], lambda expression, _: value_of(vault, note, expression, scope).text
            )
    return outline_of(replace(source, tokens=tokens))
