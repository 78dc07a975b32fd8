"""Parsed prose as lines of plain text, for finding what people log in it."""

import re
from typing import NamedTuple

from markdown_it.token import Token

from glass.syntax.digits import with_numbers_apart

CODE = "\0"
"""Stands for each character of code. The parser replaces any NUL in the note itself."""

_CODE_TOKENS = {"code_inline", "math_inline", "math_inline_double"}
_CODE_TAG = re.compile(r"<(/?)(?:code|kbd|pre|samp|script|style|textarea)[\s>]", re.IGNORECASE)
_BREAK_TAG = re.compile(r"<br\b", re.IGNORECASE)


class TextLine(NamedTuple):
    text: str
    prose: str
    """The text with `CODE` in the place of its code and formulas."""
    tags: list[tuple[int, str]]
    """Where each tag starts, and how it is written."""


def lines_of(inline: Token) -> list[TextLine]:
    runs: list[list[Token]] = [[]]
    for child in with_numbers_apart(inline.children or []):
        if child.type.endswith("break") or (child.type == "html_inline" and _BREAK_TAG.match(child.content)):
            runs.append([])
        else:
            runs[-1].append(child)

    lines, is_in_code_element = [], False
    for run in runs:
        text, prose, tags, length = [], [], [], 0
        for child in run:
            if child.type == "html_inline" and (tag := _CODE_TAG.match(child.content)):
                is_in_code_element = not tag[1]
            elif child.type in ("text", "wikilink", "tag", *_CODE_TOKENS):
                is_code = is_in_code_element or child.type in _CODE_TOKENS
                if child.type == "tag" and not is_code:
                    tags.append((length, child.content))
                text.append(child.content)
                prose.append(CODE * len(child.content) if is_code else child.content)
                length += len(child.content)
        lines.append(TextLine("".join(text), "".join(prose), tags))
    return lines
