"""`> [!tip]- Title`: a quote that is a callout, folded with `-` and foldable with `+`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_HEADER = re.compile(r"\[!([^\]|\s][^\]|]*)(?:\|[^\]]*)?\]([+-]?)(.*)")


def callouts_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "callout", _header)
    parser.core.ruler.after("block", "callout", _close_with_the_same_tag)


def _header(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    match = _HEADER.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if not match:
        return False
    make_callout(state, line, match[1].strip(), match[2], match[3].strip())
    state.line = line + 1
    return True


def make_callout(state: StateBlock, line: int, kind: str, fold: str, title: str) -> None:
    """Turn the quote that was just opened into a callout."""
    quote = state.tokens[-1]
    quote.tag = "details" if fold else "div"
    quote.attrs = {"class": "callout", "data-callout": kind.lower()}
    if fold == "+":
        quote.attrs["open"] = ""
    title_tag = "summary" if fold else "div"
    state.push("callout_title_open", title_tag, 1).attrs = {"class": "callout-title"}
    inline = state.push("inline", "", 0)
    inline.content, inline.map, inline.children = title or kind.capitalize(), [line, line + 1], []
    state.push("callout_title_close", title_tag, -1)


def _close_with_the_same_tag(state: StateCore) -> None:
    open_quotes: list[Token] = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            open_quotes.append(token)
        elif token.type == "blockquote_close":
            token.tag = open_quotes.pop().tag
