"""`$inline$` and `$$displayed$$` formulas, and not prices."""

import re
from bisect import bisect_left

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

_MARK = re.compile(r"\$\$")
_MARK_AT_LINE_END = re.compile(r"\${2,}+[^\S\n]*+$", re.MULTILINE)
_ENDS_A_PARAGRAPH = re.compile(r"(?:[-+*]|#{1,6}|1[.)])\s|[-=]*\s*$|>")
_library_rule = math_block_dollar(allow_labels=False, allow_blank_lines=True)


def math_plugin(parser: MarkdownIt) -> None:
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    parser.block.ruler.at("math_block", _math_block)
    parser.block.ruler.before("lheading", "math_paragraph", _paragraph_around_formula)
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
    if not silent or not _count(_MARK, state, start, end):
        return False
    if _count(_MARK, state, state.bMarks[state.line], start) % 2:
        return False  # The line closes a formula.
    if not state.src.startswith("$$", start):
        return _closing_line(state, line, end_line) is not None
    return not _count(_MARK, state, start + 2, end) and bool(_count(_MARK, state, end, len(state.src)))


def _paragraph_around_formula(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """For a formula with text before its first `$$` or after its last."""
    if silent or (last := _closing_line(state, line, end_line)) is None:
        return False
    state.line = last + 1
    state.push("paragraph_open", "p", 1).map = [line, state.line]
    inline = state.push("inline", "", 0)
    inline.content = state.getLines(line, state.line, state.blkIndent, False).strip()
    inline.map, inline.children = [line, state.line], []
    state.push("paragraph_close", "p", -1)
    return True


def _closing_line(state: StateBlock, line: int, end_line: int) -> int | None:
    """Where the formula that this line opens is closed, if one of its lines would end a paragraph."""
    first = getLine(state, line).rstrip()
    if first.count("$$") % 2 == 0 or not (first.startswith("$$") or first.endswith("$$")):
        return None
    would_end = False
    for later in range(line + 1, end_line):
        text = getLine(state, later)
        # After words, `$$` may be a restaurant's price, so a blank line ends the search.
        is_outside = state.sCount[later] < state.blkIndent if text else not first.startswith("$$")
        if is_outside or text.startswith(("```", "~~~")):
            return None
        if "$$" in text:
            return later if would_end and text.startswith("$$") and text.count("$") == 2 else None
        would_end = would_end or bool(_ENDS_A_PARAGRAPH.match(text))
    return None


def _count(pattern: re.Pattern[str], state: StateBlock, start: int, end: int) -> int:
    """How many matches start within this stretch. The note is searched only once."""
    if pattern.pattern not in state.env:
        state.env[pattern.pattern] = [match.start() for match in pattern.finditer(state.src)]
    positions: list[int] = state.env[pattern.pattern]
    return bisect_left(positions, end) - bisect_left(positions, start)
