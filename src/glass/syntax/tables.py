"""GFM tables, with a flag on each row that has more cells than the header."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit, getLine

OVERFLOW = "the row has more cells than the header; write a | within a cell as \\|"


def tables_plugin(parser: MarkdownIt) -> None:
    parser.enable("table")
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _table(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    first_token = len(state.tokens)
    if not table(state, start_line, end_line, silent):
        return False
    # markdown-it silently drops the cells past the header's width.
    tokens = state.tokens[first_token:]
    width = sum(token.type == "th_open" for token in tokens)
    for token in tokens:
        if token.type == "tr_open" and token.map:
            cells = escapedSplit(re.sub(r"^\s*\|", "", getLine(state, token.map[0])))
            token.meta["overflows"] = any(map(str.strip, cells[width:]))
    return True
