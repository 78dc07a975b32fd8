"""`#tag` and `#nested/tag`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_TAG = re.compile(
    r"""(?<![^\s*_~=])#([^\s!"#$%&'()*+,.:;<=>?@\[\\\]^`{|}~\u2000-\u206f\u3000-\u303f\uff00-\uff20]+)(?<!_)"""
)


def tags_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.push("tag", _tag)


def _tag(state: StateInline, silent: bool) -> bool:
    match = _TAG.match(state.src, state.pos, state.posMax)
    if not match or state.linkLevel or match[1].isdigit() or not match[1].strip("/"):
        return False
    if not silent:
        token = state.push("tag", "", 0)
        token.content = match[0]
        token.meta = {"name": match[1].strip("/")}
    state.pos = match.end()
    return True
