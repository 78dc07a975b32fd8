"""`$inline$` and `$$displayed$$` formulas, and not prices."""

import re
from bisect import bisect_left

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

_MARK = re.compile(r"\$\$")
_MARK_AT_LINE_END = re.compile(r"\${2,}+[^\S\n]*+$", re.MULTILINE)
_library_rule = math_block_dollar(allow_labels=False, allow_blank_lines=True)


def math_plugin(parser: MarkdownIt) -> None:
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    parser.block.ruler.at("math_block", _math_block)
    parser.block.ruler.before("lheading", "math_ends_paragraph", _ends_paragraph, {"alt": ["paragraph"]})


def _math_block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """The library would read to the end of the note from every `$$` that is never closed."""
    start = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith("$$", start):
        return False
    # It would also pass over a closing `$$` that has text after it. That formula is left to its paragraph.
    closer = (
        state.src.find("$$", start + 2) if _count(_MARK, state, start + 2, state.eMarks[end_line - 1]) else -1
    )
    return (
        closer >= 0
        and bool(_MARK_AT_LINE_END.match(state.src, closer))
        and _library_rule(state, line, end_line, silent)
    )


def _ends_paragraph(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Right under a line of text, a formula's `- b` would otherwise start a list."""
    start, end = state.bMarks[line] + state.tShift[line], state.eMarks[line]
    if not silent or not state.src.startswith("$$", start):
        return False
    closes_a_formula = _count(_MARK, state, state.bMarks[state.line], start) % 2
    is_closed_below = not _count(_MARK, state, start + 2, end) and _count(_MARK, state, end, len(state.src))
    return not closes_a_formula and bool(is_closed_below)


def _count(pattern: re.Pattern[str], state: StateBlock, start: int, end: int) -> int:
    """How many matches start within this stretch. The note is searched only once."""
    if pattern.pattern not in state.env:
        state.env[pattern.pattern] = [match.start() for match in pattern.finditer(state.src)]
    positions: list[int] = state.env[pattern.pattern]
    return bisect_left(positions, end) - bisect_left(positions, start)
