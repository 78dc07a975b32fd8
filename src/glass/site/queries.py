"""Runs a page's database queries side by side, before the page is put together block by block."""

import re

from markdown_it.token import Token

from glass.picture import Medium
from glass.render import render_fence
from glass.site.linker import Linker
from glass.syntax.fences import is_block
from glass.threads import out_of_turn, side_by_side

_QUERY_KEY = re.compile(r"""\b(connection|query)["']?\s*:""")


def draw_queries_ahead(linker: Linker, note: str, tokens: list[Token], medium: Medium) -> None:
    """The memo keeps the figures until the page asks for them."""

    def draw(fence: Token) -> None:
        render_fence(linker.vault, note, fence.info, fence.content, medium, linker.scope)

    fences = [token for token in tokens if is_block(token) and _QUERY_KEY.search(token.content)]
    if len(fences) > 1:
        with out_of_turn():
            list(side_by_side(draw, fences, linker.vault.jobs))
