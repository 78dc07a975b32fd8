"""Keeps two numbers apart where only markup stands between them, which plain text would lose."""

from collections.abc import Iterator

from markdown_it.token import Token


def with_numbers_apart(children: list[Token]) -> Iterator[Token]:
    """`3*10, 3*12` keeps its stars and `120<sup>1</sup>` its tag. `~~120~~ 150` is 150."""
    children = _without_corrected(children)
    for index, child in enumerate(children):
        is_markup = child.tag == "em" or (child.type == "html_inline" and child.content.startswith("<su"))
        if (
            is_markup
            and 0 < index < len(children) - 1
            and children[index - 1].content[-1:].isdigit()
            and children[index + 1].content[:1].isdigit()
        ):
            yield Token("text", "", 0, content=child.markup or child.content)
        else:
            yield child


def _without_corrected(children: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for child in children:
        is_after_struck = (
            len(kept) > 2
            and kept[-1].type == "s_close"
            and kept[-2].type == "text"
            and kept[-3].type == "s_open"
        )
        if is_after_struck and _has_digit(kept[-2].content) and _has_digit(child.content.lstrip()[:2]):
            kept[-3:] = [child.copy(content=child.content.lstrip())]
        else:
            kept.append(child)
    return kept


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
