"""GFM's bare links, which here end at any space. Pasted text often has no-break ones."""

import re
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

_STARTS = {"gfm_autolink_www": "www.", "gfm_autolink_protocol": "://"}
# The bound keeps the time linear in a long text without spaces.
_UP_TO_THE_END = re.compile(r"\S{0,2000}+(?=\s)")


def bare_links_plugin(parser: MarkdownIt) -> None:
    parser.use(gfm_autolink_plugin)
    ruler = parser.inline.ruler
    rules = dict(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True))
    for name, start in _STARTS.items():
        ruler.at(name, partial(_ending_sooner, rules[name], start))


def _ending_sooner(rule: RuleFuncInlineType, start: str, state: StateInline, silent: bool) -> bool:
    end = state.posMax
    if state.src.startswith(start, state.pos) and (link := _UP_TO_THE_END.match(state.src, state.pos, end)):
        state.posMax = link.end()
    is_link = rule(state, silent)
    state.posMax = end
    return is_link
