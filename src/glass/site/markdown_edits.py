"""Changes to the prose of a note's Markdown copy."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from glass.syntax.cutting import line_starts
from glass.syntax.prose import Prose, leaves_of
from glass.syntax.values import PREFIX, expression_in
from glass.vault.outline import reference_at

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Markdown's own signs, then what opens Hugo's and Jekyll's templates, then Obsidian's.
_SPECIAL = re.compile(r"[\\`*\[\]|]|\b_|_\b|<(?=\S)|&(?=[#\w]+;)|\{(?=[{%:])|([%=~])(?=\1)")
# A value also meets the text around it, and may start a line.
_SPECIAL_IN_VALUE = re.compile(r"[\\`*\[\]|_<&{}~=#^$]|%(?=%)|^[-+>%(:!]|(?<=\d)[.)](?= |$)|!$|:(?=//)")
_VALUE_SPAN = rf"`\s*{PREFIX}[^`]+`(?!`)"
_BEFORE_URL = r"""\]\(\s*<?|(?m:^[ >]*\[[^\]\n^][^\]\n]*\]:\s*<?)|\s(?i:src|href|poster)\s*=\s*["']?"""
_URL_START = re.compile(r"""[^\s()<>"']{0,100}""")


def escape(text: str) -> str:
    """With entities, which all dialects read alike. Sparingly: Hugo may leave them in alt text."""
    return _SPECIAL.sub(_entity, " ".join(text.split()))


def with_values_written(text: str, value_at: Callable[[str, int], str]) -> list[str]:
    """The text's lines. `value_at` is given each span's expression, and the index of its line.

    A span that is wrapped joins its lines, and leaves empty strings so that the others keep their indexes.
    """
    lines, starts = _LINE.findall(text), line_starts(text)
    spans = list(_spans(text)) if PREFIX in text else []
    for start, end, expression in reversed(spans):
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end) - 1
        value = _SPECIAL_IN_VALUE.sub(_entity, value_at(expression, first).strip())
        joined = lines[first][: start - starts[first]] + value + lines[last][end - starts[last] :]
        lines[first : last + 1] = [joined, *[""] * (last - first)]
    return lines


def _spans(text: str) -> Iterator[tuple[int, int, str]]:
    prose = Prose(text, leaves_of(text))
    for span in prose.find(_VALUE_SPAN):
        leaf, code = prose.leaf_at(span.start()), span[0][1:-1]
        expression = expression_in("`", code.replace("\\|", "|") if leaf.kind == "row" else code)
        if expression and leaf.kind != "html" and span.end() <= leaf.end:
            yield *span.span(), expression


def one_folder_down(text: str) -> str:
    """The text with `../` before each relative URL."""
    pieces, end = [], 0
    for before in Prose(text, leaves_of(text)).find(_BEFORE_URL):
        url = _URL_START.match(text, before.end())
        reference = url and reference_at(url[0])
        if reference and reference.name and not reference.name.startswith("/"):
            pieces += [text[end : before.end()], "../"]
            end = before.end()
    return "".join(pieces) + text[end:]


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"
