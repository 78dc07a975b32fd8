"""Finding the `data-glass` blocks among a note's fences."""

import re
from difflib import get_close_matches

lazy from markdown_it.token import Token

LANGUAGES = ("data-glass", "dg")
_NAMES = ("dataglass", "dg")
_OTHER_LANGUAGES = ("dataclass", "dataclasses")
_NAME_AS_FIRST_LINE = re.compile(r"\s*(data\W?glass|dg)[ \t]*\n", re.IGNORECASE)
_DATA_KEY = re.compile(r"""\bdata["']? *:""")


def language_of(info: str) -> str:
    """`info` is what follows a fence's opening marks."""
    return next(iter(info.split()), "").lower()


def is_block(token: Token) -> bool:
    return token.type == "fence" and language_of(token.info) in LANGUAGES


def is_meant_as_block(token: Token) -> bool:
    """True also for a misspelt fence, which would publish its inline data if it were shown as code."""
    return is_block(token) or (token.type == "fence" and is_near_miss(token.info, token.content))


def is_near_miss(info: str, text: str) -> bool:
    """Whether a fence is misspelt: `dataglass`, `{data-glass}`, `data-galss`, or the name a line too low."""
    if language_of(info) in LANGUAGES:
        return False
    words = re.findall(r"[^\W_]+", info[:100].lower())
    name = "".join(words[:2]) if words[:1] == ["data"] else "".join(words[:1])
    if name in _NAMES:
        return True
    if not _DATA_KEY.search(text):
        return False
    if not name:
        return bool(_NAME_AS_FIRST_LINE.match(text))
    spelt = "".join(re.findall(r"[^\W_]", language_of(info)))
    return spelt in ("gd", "glass") or any(
        each not in _OTHER_LANGUAGES and get_close_matches(each, ["dataglass"], cutoff=0.75)
        for each in (name, spelt)
    )
