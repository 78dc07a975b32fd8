"""Emphasis in Chinese, Japanese and Korean, by the CJK-friendly amendment to CommonMark.

CommonMark wants a space after `**注意：**`, because of the colon, and these scripts put none there.
"""

import re
import unicodedata

from markdown_it import MarkdownIt
from markdown_it.common.utils import isWhiteSpace
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

# Exceptions to East Asian width: emoji are wide, and Hangul's vowels and ideographic selectors are not.
_EMOJI = re.compile("[\u2300-\u2bff\U0001f000-\U0001faff]")
_NARROW_CJK = re.compile("[\u1160-\u11ff\ud7b0-\ud7ff\U000e0100-\U000e01ef]")


class CjkParserInline(ParserInline):
    """Parses with `_State`. markdown-it-py has no setting for the class of its state."""

    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        # Text in which no rule can start, as in most table cells, is one token.
        if src and not self.terminator_re.search(src):
            tokens.append(Token("text", "", 0, content=src))
            return tokens
        state = _State(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return state.tokens


class _State(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        run = super().scanDelims(start, canSplitWord)
        end = start + run.length
        if not canSplitWord or start == 0 or end >= self.posMax:
            return run
        before, after = self.src[start - 1], self.src[end]
        if "\ufe00" <= before <= "\ufe0e" and start > 1:  # A variation selector belongs to its character.
            before = self.src[start - 2]
        if not (_is_cjk(before) or _is_cjk(after)):
            return run
        return Scanned(not isWhiteSpace(ord(after)), not isWhiteSpace(ord(before)), run.length)


def _is_cjk(character: str) -> bool:
    if unicodedata.east_asian_width(character) in ("W", "F", "H"):
        return not _EMOJI.match(character)
    return bool(_NARROW_CJK.match(character))
