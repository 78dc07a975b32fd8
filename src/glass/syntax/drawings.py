"""The notice that Excalidraw puts at the top of a drawing's note. It becomes a `drawing` token."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_NOTICE = re.compile(r"==⚠\W*Switch to EXCALIDRAW VIEW")


def drawings_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.after("inline", "drawing", _replace_notice)


def _replace_notice(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline" and _NOTICE.match(token.content):
            token.children = [Token("drawing", "", 0)]
