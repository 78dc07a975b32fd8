"""The words of parsed Markdown, without their markup."""

import re

from markdown_it.token import Token

_WORDS = {"text", "code_inline", "math_inline", "math_inline_double", "wikilink", "tag"}


def plain_text(inline: Token) -> str:
    parts = []
    for child in inline.children or []:
        if child.type in _WORDS:
            parts.append(child.content)
        elif child.type.endswith("break") or (child.type == "html_inline" and re.match("<br", child.content)):
            parts.append(" ")
    return "".join(parts).strip()
