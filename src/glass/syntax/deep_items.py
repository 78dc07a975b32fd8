"""A list item that stands two tabs in from its parent. Obsidian nests it; CommonMark takes it for text."""

import re
from bisect import bisect_left

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, lheading, list_block, paragraph

from glass.syntax.admonitions import HEADER, opening

_INDENTED_ITEM = re.compile(r"[ \t>]*[ \t](?:[-*+]|\d{1,9}[.)])[ \t]+\S")
_LINES = "indented_items"


def deep_items_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("code", "deep_list", _deep_list)
    parser.block.ruler.before("lheading", "text_above_deep_list", _text_above)


def _deep_list(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    if state.listIndent < 0 or not state.is_code_block(line):
        return False
    # After an empty line, spaces are how one writes code within an item.
    margin = state.src[state.bMarks[line] : state.bMarks[line] + state.tShift[line]]
    if state.isEmpty(line - 1) and "\t" not in margin:
        return False
    outer, state.blkIndent = state.blkIndent, state.sCount[line]
    is_list = list_block(state, line, end_line, silent)
    state.blkIndent = outer
    return is_list


def _text_above(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """markdown-it's paragraph rule swallows deeply indented lines, so it is given only those above them."""
    if state.listIndent < 0:
        return False
    item = _next_indented_item(state, line + 1)
    if item >= end_line or not state.is_code_block(item) or opening(HEADER, state, item - 1):
        return False
    last, state.lineMax = state.lineMax, item
    is_read = lheading(state, line, item, silent) or paragraph(state, line, item, silent)
    state.lineMax = last
    return is_read


def _next_indented_item(state: StateBlock, line: int) -> int:
    """The first indented item at or below `line`. The note is searched only once."""
    if _LINES not in state.env:
        texts = state.src.split("\n")
        state.env[_LINES] = [number for number, text in enumerate(texts) if _INDENTED_ITEM.match(text)]
    lines: list[int] = state.env[_LINES]
    index = bisect_left(lines, line)
    return lines[index] if index < len(lines) else state.lineMax
