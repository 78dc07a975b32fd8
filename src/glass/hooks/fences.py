"""Finding blocks in Python-Markdown's dialect, which has containers that CommonMark would take for code."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from glass.decoding import decode
from glass.errors import BlockError
from glass.memo import derived
from glass.syntax.admonitions import INTERRUPTS, admonitions_plugin, opening, read_indented
from glass.syntax.comments import without_comments
from glass.syntax.cutting import count_line_ends
from glass.syntax.fences import is_meant_as_block
from glass.vault import Vault
from glass.vault.files import read_bytes

_DEFINITION = re.compile(r": +\S")
_VERBATIM = re.compile(r"<!--|<(?:pre|script|style|textarea)\b", re.IGNORECASE)


def find_blocks(text: str) -> list[Token]:
    return list(filter(is_meant_as_block, _PARSER.parse(text))) if "```" in text or "~~~" in text else []


def commented_lines(text: str) -> set[int]:
    """The lines in comments, from 0. An unclosed comment hides nothing, since the host shows the rest."""
    ended = f"{text}\n\n."
    last = count_line_ends(ended)
    visible = {line for line in without_comments(ended).lines if line <= last}
    return set(range(max(visible, default=0))) - visible


def line_range(fence: Token) -> tuple[int, int]:
    assert fence.map
    return fence.map[0], fence.map[1]


def text_line_and_info(fence: Token) -> tuple[str, int, str]:
    return fence.content, line_range(fence)[0] + 1, fence.info


def page_text(vault: Vault, note: str) -> str:
    """Empty if the file cannot be read. Other plugins make pages that have no file."""
    try:
        return decode(read_bytes(vault, note))
    except BlockError:
        return ""


@derived
def fences_in(vault: Vault, note: str) -> tuple[tuple[str, int, str], ...]:
    """The text, line and info of each block in a page's file."""
    text = page_text(vault, note)
    fences = find_blocks(text)
    commented = commented_lines(text) if fences else set()
    return tuple(text_line_and_info(fence) for fence in fences if line_range(fence)[0] not in commented)


def _definition(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    is_definition = bool(opening(_DEFINITION, state, line))
    if is_definition and not silent:
        read_indented(state, line, end_line)
    return is_definition


def _verbatim_html(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Python-Markdown sees fences within any other HTML."""
    return bool(opening(_VERBATIM, state, line)) and html_block(state, line, end_line, silent)


def _new_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).use(footnote_plugin, move_to_end=False)
    parser.use(admonitions_plugin).disable("inline")
    parser.block.ruler.before("lheading", "definition", _definition, {"alt": INTERRUPTS})
    parser.block.ruler.at("html_block", _verbatim_html, {"alt": INTERRUPTS})
    # The rule tables are compiled on first use, which must not happen on two threads at once.
    parser.parse("ready")
    return parser


_PARSER = _new_parser()
