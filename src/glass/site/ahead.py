"""Draws pages' figures several at a time. The memo keeps them until each page asks for them, one by one."""

import re
from collections.abc import Sequence
from contextlib import suppress

lazy from markdown_it.token import Token

from glass.errors import GlassError
from glass.memo import ask_together
from glass.picture import Medium
from glass.render import FigureArguments, figure_arguments, render_fence, render_figure
from glass.site.jobs import Job
from glass.site.value_pages import scope_of
from glass.syntax.fences import is_block
from glass.threads import out_of_turn, side_by_side
from glass.vault import Vault
from glass.vault.each import each_of
from glass.vault.scope import PageScope
lazy from glass.site.linker import Linker
lazy from glass.vault.source import read_source

_QUERY_KEY = re.compile(r"""\b(connection|query)["']?\s*:""")


def draw_pages_ahead(vault: Vault, calls: Sequence[tuple[Job]]) -> None:
    """It leaves the pages with several queries to `draw_queries_ahead`."""
    pages = []
    for ((medium, note, value, *_),) in calls:
        with suppress(GlassError):  # The page will report it.
            tokens = read_source(vault, note).tokens
            is_list = not value and each_of(vault, note)
            if not is_list and len(_queries(tokens)) < 2:
                pages.append(_figures(vault, note, tokens, medium, scope_of(vault, note, value)))
    ask_together(render_figure, vault, pages)


def draw_note_ahead(linker: Linker, note: str, tokens: list[Token]) -> None:
    draw_queries_ahead(linker, note, tokens, "html")
    ask_together(render_figure, linker.vault, [_figures(linker.vault, note, tokens, "html", linker.scope)])


def _figures(
    vault: Vault, note: str, tokens: list[Token], medium: Medium, scope: PageScope
) -> list[FigureArguments]:
    return [figure_arguments(vault, note, each.content, medium, scope) for each in filter(is_block, tokens)]


def draw_queries_ahead(linker: Linker, note: str, tokens: list[Token], medium: Medium) -> None:
    """Runs a page's database queries side by side."""

    def draw(fence: Token) -> None:
        render_fence(linker.vault, note, fence.info, fence.content, medium, linker.scope)

    if len(fences := _queries(tokens)) > 1:
        with out_of_turn():
            list(side_by_side(draw, fences, linker.vault.jobs))


def _queries(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if is_block(token) and _QUERY_KEY.search(token.content)]
