"""Users' text, written into Markdown so that it stays text."""

import re

# A sign is escaped only where it can have a meaning, since people read the Markdown too, and Hugo leaves
# entities as they are in alt text. The last character of a match is the sign.
_SIGNS = r"""
    [\\`*\[\]|{}~^]                     # Braces open Hugo's and Jekyll's templates.
    | (?<![^\W_])_ | _(?![^\W_])        # Not within a word.
    | <(?!\s) | &(?=[\#\w]+;) | :(?=//)
    | \$(?!\d) | \$(?=[^$]*\$)          # One price is no formula.
    | %(?=%) | =(?==) | (?<!\w)\#       # Obsidian's comments, highlights and tags.
    | ^[>%:=!] | ^[-+](?![\w$€£]) | ^\d+[.)](?=\s|$)
"""
# These can join with the text before or after.
_SIGNS_IN_PROSE = r"| ^[-+(] | [&_\#=] | [!]$ | (?<=\d)[.)](?=\s|$)"
_ALONE, _IN_PROSE = re.compile(_SIGNS, re.VERBOSE), re.compile(_SIGNS + _SIGNS_IN_PROSE, re.VERBOSE)


def escape_markdown(text: str, *, in_prose: bool = False) -> str:
    """The text on one line, with Markdown's signs as HTML entities, which all dialects read alike.

    `in_prose` is for text inside a user's sentence, as opposed to a whole cell, label or line.
    """
    signs = _IN_PROSE if in_prose else _ALONE
    line = " ".join(text.strip().splitlines())
    return signs.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", line)
