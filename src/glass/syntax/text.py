"""The words of parsed Markdown, without their markup."""

import re
from collections.abc import Iterable

from markdown_it.token import Token

from glass.syntax.digits import with_numbers_apart

_BETWEEN_DIGITS = re.compile(r"(?<=\d) *\n *(?=\d)")
_CHECKBOX = re.compile(r"""<input\s[^<>]*type=["']?checkbox[^<>]*>""")
_WORDS = {"text", "code_inline", "math_inline", "math_inline_double", "wikilink", "tag"}


def plain_text(inline: Token) -> str:
    return _words(inline.children or [], " ")


def cell_text(inline: Token) -> str:
    """For a table's cell as data. Numbers on two lines are a list, and not one with a space in it."""
    if box := _CHECKBOX.fullmatch(inline.content):
        return "true" if re.search(r"\schecked\b", box[0]) else "false"
    lines = _words(with_numbers_apart(inline.children or []), "\n")
    return _BETWEEN_DIGITS.sub(", ", lines).replace("\n", " ")


def _words(children: Iterable[Token], line_break: str) -> str:
    parts = []
    for child in children:
        if child.type in _WORDS:
            parts.append(child.content)
        elif child.type.endswith("break") or (child.type == "html_inline" and re.match("<br", child.content)):
            parts.append(line_break)
    return "".join(parts).strip()
