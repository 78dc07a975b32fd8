"""`==highlighted==`."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

_EQUALS = ord("=")


def highlights_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "mark", _delimiter)
    parser.inline.ruler2.before("emphasis", "mark", _pair_up)


def _delimiter(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos, state.posMax):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        state.delimiters.append(Delimiter(_EQUALS, 0, len(state.tokens) - 1, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _pair_up(state: StateInline) -> None:
    within_links = [meta["delimiters"] for meta in state.tokens_meta if meta and "delimiters" in meta]
    for delimiters in (state.delimiters, *within_links):
        for opener in delimiters:
            if opener.marker == _EQUALS and opener.end != -1:
                start, end = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
                start.type, start.tag, start.nesting, start.content = "mark_open", "mark", 1, ""
                end.type, end.tag, end.nesting, end.content = "mark_close", "mark", -1, ""
