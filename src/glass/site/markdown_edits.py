"""Changes to the prose of a note's Markdown copy."""

import re

from glass.syntax.prose import Prose, leaves_of
from glass.vault.outline import reference_at

# Markdown's own signs, then what opens Hugo's and Jekyll's templates, then Obsidian's.
_SPECIAL = re.compile(r"[\\`*\[\]|]|\b_|_\b|<(?=\S)|&(?=[#\w]+;)|\{(?=[{%:])|([%=~])(?=\1)")
# A value also meets the text around it, and may start a line.
_SPECIAL_IN_VALUE = re.compile(
    r"[\\`*\[\]|_<&{}~=#^]|\$(?!\d)|%(?=%)|^[-+>%(:!]|(?<=\d)[.)](?= |$)|!$|:(?=//)"
)
_BEFORE_URL = r"""\]\(\s*<?|(?m:^[ >]*\[[^\]\n^][^\]\n]*\]:\s*<?)|\s(?i:src|href|poster)\s*=\s*["']?"""
_URL_START = re.compile(r"""[^\s()<>"']{0,100}""")


def escape(text: str) -> str:
    """With entities, which all dialects read alike. Sparingly: Hugo may leave them in alt text."""
    return _SPECIAL.sub(_entity, " ".join(text.split()))


def escape_value(text: str) -> str:
    return _SPECIAL_IN_VALUE.sub(_entity, text.strip())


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
