"""`$inline$` and `$$displayed$$` formulas, and not prices."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.dollarmath import dollarmath_plugin


def math_plugin(parser: MarkdownIt) -> None:
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    parser.block.ruler.before("lheading", "math_ends_paragraph", _ends_paragraph, {"alt": ["paragraph"]})


def _ends_paragraph(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Right under a line of text, a formula's `- b` would otherwise start a list."""
    start = state.bMarks[line] + state.tShift[line]
    if not silent or not state.src.startswith("$$", start):
        return False
    closes_one = state.src.count("$$", state.bMarks[state.line], start) % 2
    return not closes_one and state.src.find("$$", start + 2) > state.eMarks[line]
