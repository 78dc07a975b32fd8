"""The one parser for notes."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from glass.syntax.admonitions import admonitions_plugin
from glass.syntax.anchors import anchors_plugin
from glass.syntax.bare_links import bare_links_plugin
from glass.syntax.callouts import callouts_plugin
from glass.syntax.cjk import CjkParserInline
from glass.syntax.deep_items import deep_items_plugin
from glass.syntax.drawings import drawings_plugin
from glass.syntax.footnotes import footnotes_plugin
from glass.syntax.highlights import highlights_plugin
from glass.syntax.math import math_plugin
from glass.syntax.raw_html import raw_html_plugin
from glass.syntax.tables import tables_plugin
from glass.syntax.tags import tags_plugin
from glass.syntax.tasks import tasks_plugin
from glass.syntax.wikilinks import wikilinks_plugin

DEEPEST = 100
"""markdown-it drops what is nested deeper."""


def new_parser() -> MarkdownIt:
    parser = MarkdownIt()
    parser.inline = CjkParserInline()
    parser.configure("commonmark", {"maxNesting": DEEPEST})
    parser.enable("strikethrough")
    for plugin in (
        footnotes_plugin,
        bare_links_plugin,
        admonitions_plugin,
        anchors_plugin,
        callouts_plugin,
        drawings_plugin,
        highlights_plugin,
        math_plugin,
        raw_html_plugin,
        tables_plugin,
        tags_plugin,
        tasks_plugin,
        wikilinks_plugin,
        # Last, since its paragraph must come after every other kind of block.
        deep_items_plugin,
    ):
        parser.use(plugin)
    # The autolink plugin has every inline rule tried at each `w`, though only `www.` can start a link.
    parser.inline.terminator_re = re.compile(rf"{parser.inline.terminator_re.pattern}(?:(?<!w)|(?=ww\.))")
    parser.core.ruler.push("inline_lines", _give_inline_tokens_lines)
    # The rule tables are compiled on first use, which must not happen on two threads at once.
    parser.parse("*ready*")
    return parser


def inline_tokens(tokens: list[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or [])


def _give_inline_tokens_lines(state: StateCore) -> None:
    for token in state.tokens:
        # An inline footnote has no line of its own here, and keeps the one it got where it was written.
        line = token.map[0] if token.map else 0
        for child in token.children or []:
            child.map = child.map or [line, line + 1]
            line += 1 if child.type.endswith("break") else child.content.count("\n")
            if child.type == "footnote_ref":
                for written in state.env["footnotes"]["list"][child.meta["id"]].get("tokens", []):
                    written.map = child.map


PARSER = new_parser()
