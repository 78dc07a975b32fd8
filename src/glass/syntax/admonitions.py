"""MkDocs' `!!! tip "Title"` and `=== "Tab"` as callouts, so that the blocks under them are seen."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from glass.syntax.callouts import make_callout

HEADER = re.compile(r'(?:(?:!!!|(\?\?\?\+?)) ?([\w-]++)[\w -]*+|===[+!]*+ ++(?="))(?:(?<= )"(.*)")?\s*+$')
_FOLDS = {"???": "-", "???+": "+"}
INTERRUPTS = ["paragraph", "reference", "blockquote"]


def admonitions_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("lheading", "admonition", _admonition, {"alt": INTERRUPTS})


def opening(pattern: re.Pattern[str], state: StateBlock, line: int) -> re.Match[str] | None:
    start = state.bMarks[line] + state.tShift[line]
    return None if state.is_code_block(line) else pattern.match(state.src, start, state.eMarks[line])


def read_indented(state: StateBlock, line: int, end_line: int) -> None:
    """Parse what stands four spaces in under `line`, which CommonMark would take for code."""
    outer, state.blkIndent, state.line = state.blkIndent, state.sCount[line] + 4, line + 1
    state.md.block.tokenize(state, line + 1, end_line)
    state.blkIndent = outer


def _admonition(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    header = opening(HEADER, state, line)
    # With nothing under it, `!!! wow` is only an exclamation.
    if not header or (first := state.skipEmptyLines(line + 1)) >= end_line:
        return False
    if state.sCount[first] < state.sCount[line] + 4:
        return False
    if not silent:
        quote = state.push("blockquote_open", "blockquote", 1)
        make_callout(state, line, header[2] or "note", _FOLDS.get(header[1], ""), header[3] or "")
        read_indented(state, line, end_line)
        quote.map = [line, state.line]
        state.push("blockquote_close", "blockquote", -1)
    return True
