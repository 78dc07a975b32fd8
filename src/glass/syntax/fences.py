"""Finding the `data-glass` blocks among a note's fences."""

from markdown_it.token import Token

LANGUAGES = ("data-glass", "dg")


def language_of(fence: Token) -> str:
    return next(iter(fence.info.split()), "").lower()


def is_block(token: Token) -> bool:
    return token.type == "fence" and language_of(token) in LANGUAGES
