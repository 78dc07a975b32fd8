"""Changes to the prose of a note's Markdown copy."""

import re

from glass.syntax.prose import Prose, leaves_of
from glass.vault.outline import reference_at

_BEFORE_URL = r"""\]\(\s*<?|(?m:^[ >]*\[[^\]\n^][^\]\n]*\]:\s*<?)|\s(?i:src|href|poster)\s*=\s*["']?"""
_URL_START = re.compile(r"""[^\s()<>"']{0,100}""")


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
