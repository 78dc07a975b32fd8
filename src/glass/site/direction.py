"""Which way text runs: a site's by its language, and each block's by its own words."""

import re
from typing import Literal

from markdown_it.token import Token

from glass.memo import derived
from glass.vault import Vault
from glass.vault.vault import locale
lazy from glass.locales import nearest_locale

Direction = Literal["ltr", "rtl"]

# Unicode's blocks for Hebrew, Arabic, Syriac, Thaana, N'Ko and Adlam, and their presentation forms.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U0001e900-\U0001e95f]")
_WORD = re.compile(r"[^\W\d_]\S*")
_LEAST_SHARE = 0.4
"""The share of a block's words that must be right-to-left for the block to be. It is under half, since Latin
names are commoner in Arabic text than the reverse.
"""
_TABLE_PARTS = ("thead", "tbody", "tr", "th", "td")


@derived
def site_direction(vault: Vault) -> Direction:
    _, language = locale(vault)
    if language == "en":  # The default, which is not worth importing Babel for.
        return "ltr"
    return "rtl" if nearest_locale(language).text_direction == "rtl" else "ltr"


def directed(tokens: list[Token], site: Direction) -> list[Token]:
    """The tokens, with `dir` on each block whose direction differs from its parent's."""
    text = "".join([token.content for token in tokens])
    if site == "ltr" and (text.isascii() or not _RIGHT_TO_LEFT.search(text)):
        return tokens
    directions, around, result = _directions(tokens), [site], []
    for index, token in enumerate(tokens):
        if token.nesting == 1:
            # A cell follows its table, so that a column stays in line.
            has_own = index in directions and not token.hidden and token.tag not in ("", *_TABLE_PARTS)
            around.append(directions[index] if has_own else around[-1])
            if around[-1] != around[-2]:
                token = token.copy(attrs=token.attrs | {"dir": around[-1]})
        elif token.nesting == -1:
            around.pop()
        result.append(token)
    return result


def _directions(tokens: list[Token]) -> dict[int, Direction]:
    """The direction of each block that has words, by the index of its opening token."""
    found: dict[int, Direction] = {}
    open_blocks: list[tuple[int, list[bool]]] = [(-1, [])]
    for index, token in enumerate(tokens):
        if token.nesting == 1:
            open_blocks.append((index, []))
        elif token.nesting == -1:
            start, are_from_right = open_blocks.pop()
            open_blocks[-1][1].extend(are_from_right)
            if are_from_right:
                share = sum(are_from_right) / len(are_from_right)
                found[start] = "rtl" if are_from_right[0] or share >= _LEAST_SHARE else "ltr"
        elif token.children:
            text = " ".join(child.content for child in token.children if child.type in ("text", "wikilink"))
            open_blocks[-1][1].extend(bool(_RIGHT_TO_LEFT.match(word)) for word in _WORD.findall(text))
    return found
