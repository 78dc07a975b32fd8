"""`[[Note#Heading|alias]]` and `![[embed]]`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_WIKILINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")


def wikilinks_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "wikilink", _wikilink)


def split_reference(reference: str) -> tuple[str, str]:
    """`Note#Heading` or `[[Note#Heading|alias]]` as the name and what follows the first `#`."""
    if match := _WIKILINK.fullmatch(reference.strip()):
        reference = _split_alias(match[2])[0]
    name, _, anchor = reference.partition("#")
    return name.strip(), anchor.strip()


def _split_alias(inside: str) -> tuple[str, str]:
    target, _, alias = inside.replace("\\|", "|").partition("|")
    return target.strip(), alias.strip()


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = _WIKILINK.match(state.src, state.pos, state.posMax)
    # `[[1]](https://…)` is an ordinary link whose text has brackets.
    if not match or (not match[1] and state.src.startswith(("(http", "(#"), match.end())):
        return False
    if not silent:
        target, alias = _split_alias(match[2])
        token = state.push("embed" if match[1] else "wikilink", "", 0)
        token.content = alias or " › ".join(part.strip() for part in target.split("#") if part.strip())
        token.meta = {"target": target, "alias": alias}
    state.pos = match.end()
    return True
