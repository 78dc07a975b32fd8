"""Tags whose content is not markup. An unclosed one, as in "use a <style> tag", is kept as text."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_block.html_block import HTML_SEQUENCES
from markdown_it.rules_block.table import getLine
from markdown_it.rules_core import StateCore
lazy import nh3

from glass.syntax.fences import LANGUAGES, is_near_miss, language_of

_NAMES = "iframe|noembed|noframes|noscript|plaintext|script|select|style|template|textarea|title|xmp"
_OPENER = re.compile(rf"<({_NAMES})(?=[\s>/])", re.IGNORECASE)
_CLOSER = re.compile(r"(?<!`)</(\w+)\s*>")
_FENCE = re.compile(r"(`{3,}|~{3,})(.*)")


def raw_html_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.core.ruler.push("unclosed_tags", _escape_unclosed)


def _html_block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """CommonMark would take the rest of the note for the content of an unclosed `<style>`."""
    opener = _OPENER.match(state.src, state.bMarks[line] + state.tShift[line])
    if opener and "closed_tags" not in state.env:
        state.env["closed_tags"] = {name.lower() for name in _CLOSER.findall(state.src)}
    is_unclosed = opener and opener[1].lower() not in state.env["closed_tags"]
    if not silent and _ends_at_blank_line(state, line):
        end_line = _next_chart(state, line, end_line)
    return not is_unclosed and html_block(state, line, end_line, silent)


def _ends_at_blank_line(state: StateBlock, line: int) -> bool:
    """Whether the line opens HTML other than a comment, a script or the like."""
    text = getLine(state, line)
    ends = (end.pattern for start, end, _ in HTML_SEQUENCES if start.search(text))
    return text.startswith("<") and next(ends, None) == "^$"


def _next_chart(state: StateBlock, line: int, end_line: int) -> int:
    """A block right under `<summary>` ends the HTML, or else its inline data would be published."""
    closer = ""
    for later in range(line, end_line):
        text = getLine(state, later)
        if not text or (later > line and state.sCount[later] < state.blkIndent):
            break
        if not closer and (fence := _FENCE.match(text)):
            is_chart = language_of(fence[2]) in LANGUAGES or is_near_miss(fence[2], "")
            if is_chart and not state.is_code_block(later):
                return later
            closer = fence[1]
        else:
            closer = closer or ("</pre>" if "<pre" in text else "")
            closer = "" if closer in text else closer
    return end_line


def _escape_unclosed(state: StateCore) -> None:
    """Escapes an unclosed tag such as `<style>`, which a browser would let swallow the rest of the page."""
    tokens = (each for token in state.tokens for each in token.children or [token])
    closed: set[str] = set()
    for token in reversed([token for token in tokens if token.type.startswith("html_")]):
        closed.update(map(str.lower, _CLOSER.findall(token.content)))
        token.content = _OPENER.sub(
            lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", token.content
        )
        if token.type == "html_inline" and _is_only_a_word(token.content, closed):
            token.content = escape(token.content)


def _is_only_a_word(tag: str, closed: set[str]) -> bool:
    """As in `List<String>` or `Dear <name>`, which a browser would hide."""
    name = tag[1:-1].lower()
    return name.isidentifier() and not (name in closed or name in nh3.ALLOWED_TAGS or name in block_names)
