"""Footnotes, whose labels match in any letter case, as in Obsidian and on GitHub."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

LOST_FOOTNOTES = "lost_footnotes"
"""In a parse's `env`: the lines of the footnotes whose labels are defined again."""
_LABEL = re.compile(r"`[^`]*+`|(?<=(?<!\\)\[\^)[^\s\[\]]++(?=\])")
"""A label, or a code span, which no label equals."""


def footnotes_plugin(parser: MarkdownIt) -> None:
    parser.use(footnote_plugin)
    parser.add_render_rule("footnote_caption", _footnote_caption)
    parser.core.ruler.before("inline", "footnote_case", _spell_labels_as_defined)
    parser.core.ruler.before("footnote_tail", "repeated_footnotes", _find_repeated_footnotes)


def _spell_labels_as_defined(state: StateCore) -> None:
    labels = [token.meta["label"] for token in state.tokens if token.type == "footnote_reference_open"]
    spellings = {label.casefold(): label for label in labels} | {label: label for label in labels}

    def as_defined(label: re.Match[str]) -> str:
        return str(spellings.get(label[0]) or spellings.get(label[0].casefold(), label[0]))

    for token in state.tokens if labels else ():
        if token.type == "inline":
            token.content = _LABEL.sub(as_defined, token.content)


def _footnote_caption(renderer: object, tokens: list[Token], index: int, *_: object) -> str:
    """The library would write `[1:1]` where a footnote is cited again."""
    return f"[{tokens[index].meta['id'] + 1}]"


def _find_repeated_footnotes(state: StateCore) -> None:
    """The library keeps only the last text of each label."""
    lines: dict[str, int] = {}
    for token in state.tokens:
        if token.type == "footnote_reference_open" and token.map:
            if (label := token.meta["label"]) in lines:
                state.env.setdefault(LOST_FOOTNOTES, []).append(lines[label])
            lines[label] = token.map[0]
