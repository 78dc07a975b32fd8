"""Tags whose content is not markup. An unclosed one, as in "use a <style> tag", is kept as text."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore

from glass.syntax.fences import LANGUAGES

_NAMES = "iframe|noembed|noframes|noscript|plaintext|script|select|style|template|textarea|title|xmp"
_OPENER = re.compile(rf"<({_NAMES})(?=[\s>/])", re.IGNORECASE)
_CLOSER = re.compile(rf"(?<!`)</({_NAMES})\s*>", re.IGNORECASE)
_VERBATIM = re.compile(r"\s*<(?:[!?]|(?:pre|script|style|textarea)\b)", re.IGNORECASE)
_CHART_FENCE = re.compile(rf"(?:`{{3,}}|~{{3,}}) *(?:{'|'.join(LANGUAGES)})\s", re.IGNORECASE)


def raw_html_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.core.ruler.push("unclosed_tags", _escape_unclosed)


def _html_block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """CommonMark would take the rest of the note for the content of an unclosed `<style>`."""
    opener = _OPENER.match(state.src, state.bMarks[line] + state.tShift[line])
    if opener and "closed_tags" not in state.env:
        state.env["closed_tags"] = {name.lower() for name in _CLOSER.findall(state.src)}
    is_unclosed = opener and opener[1].lower() not in state.env["closed_tags"]
    if is_unclosed or not html_block(state, line, end_line, silent):
        return False
    if not silent and not _VERBATIM.match(state.tokens[-1].content):
        _end_before_chart(state, line)
    return True


def _end_before_chart(state: StateBlock, line: int) -> None:
    """A block right under `<summary>` would be part of the HTML, and its inline data would be published."""
    for later in range(line + 1, state.line):
        if _CHART_FENCE.match(state.src, state.bMarks[later] + state.tShift[later]):
            state.tokens.pop()
            html_block(state, line, later, False)
            return


def _escape_unclosed(state: StateCore) -> None:
    """Escapes an unclosed tag such as `<style>`, which a browser would let swallow the rest of the page."""
    tokens = (each for token in state.tokens for each in token.children or [token])
    closed: set[str] = set()
    for token in reversed([token for token in tokens if token.type.startswith("html_")]):
        closed.update(map(str.lower, _CLOSER.findall(token.content)))
        token.content = _OPENER.sub(
            lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", token.content
        )
