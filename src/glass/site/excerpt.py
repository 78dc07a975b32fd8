"""The tokens that an embed shows."""

from itertools import takewhile

from markdown_it.token import Token

from glass.syntax.anchors import Anchor, section
from glass.syntax.parser import inline_tokens


def excerpt(tokens: list[Token], anchor: Anchor | None) -> list[Token]:
    """A note, a section or a block with the footnotes it cites. Ids are left to the note's own page."""
    end = next((i for i, token in enumerate(tokens) if token.type == "footnote_block_open"), len(tokens))
    shown = section(tokens, anchor) if anchor else tokens[:end]
    if shown and shown[0].type == "list_item_open":
        shown = _in_its_list(shown, tokens)
    if footnotes := _cited(tokens[end + 1 : -1], shown):
        shown = [*shown, tokens[end], *footnotes, tokens[-1]]
    return [
        token.copy(attrs={name: value for name, value in token.attrs.items() if name != "id"})
        if "id" in token.attrs
        else token
        for token in shown
    ]


def _in_its_list(item: list[Token], tokens: list[Token]) -> list[Token]:
    """A numbered item keeps the number that its own page shows, which need not be the one written."""
    first = item[0]
    if not first.info:
        return [Token("bullet_list_open", "ul", 1), *item, Token("bullet_list_close", "ul", -1)]
    number = 0
    for token in takewhile(lambda token: token is not first, tokens):
        if token.type == "ordered_list_open" and token.level == first.level - 1:
            number = int(token.attrs.get("start", 1))
        elif token.type == "list_item_open" and token.level == first.level:
            number += 1
    opener = Token("ordered_list_open", "ol", 1, attrs={"start": number})
    return [opener, *item, Token("ordered_list_close", "ol", -1)]


def _cited(footnotes: list[Token], citing: list[Token]) -> list[Token]:
    def citations(tokens: list[Token]) -> set[int]:
        return {token.meta["id"] for token in inline_tokens(tokens) if token.type == "footnote_ref"}

    # A footnote's links back are left out, since they may lead to citations outside the excerpt.
    wanted, kept, number = citations(citing), [], None
    for token in footnotes:
        if token.type == "footnote_open":
            number = token.meta["id"]
        if number in wanted and token.type != "footnote_anchor":
            kept.append(token)
            wanted |= citations([token])
    return kept
