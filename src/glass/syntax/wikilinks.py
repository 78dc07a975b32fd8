"""`[[Note#Heading|alias]]` and `![[embed]]`."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from glass.syntax.references import WIKILINK, split_alias


def wikilinks_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "wikilink", _wikilink)


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = WIKILINK.match(state.src, state.pos, state.posMax)
    # `[[1]](https://…)` is an ordinary link whose text has brackets.
    if not match or (not match[1] and state.src.startswith(("(http", "(#"), match.end())):
        return False
    if not silent:
        target, alias = split_alias(match[2])
        token = state.push("embed" if match[1] else "wikilink", "", 0)
        token.content = alias or " › ".join(part.strip() for part in target.split("#") if part.strip())
        token.meta = {"target": target, "alias": alias}
    state.pos = match.end()
    return True
