"""`%%comments%%` and HTML comments. They are cut from the text before it is parsed, so none can show."""

import re
from collections.abc import Iterator

from glass.syntax.cutting import Cut, Visible
from glass.syntax.prose import Leaf, Prose, leaves_of

_UNCLOSED = "this comment is never closed, so it hides the rest of the note"
_MOST_REPARSES = 20
_MARGIN = re.compile(r"[ \t>]*")


def without_comments(text: str) -> Visible:
    whole = Visible.whole(text)
    visible = whole.without(_comments)
    # Without its comments a paragraph may turn out to be raw HTML, in which backticks protect nothing.
    return whole if visible is whole else visible.without(_comments)


def _comments(text: str) -> Iterator[Cut]:
    if "%%" not in text and "<!--" not in text:
        return
    prose, masked, reparses = Prose(text, leaves_of(text)), text, 0
    last_closers = {"%%": text.rfind("%%"), "-->": text.rfind("-->")}
    for opener in prose.find("%%|<!--"):
        start, closer = opener.start(), "%%" if opener[0] == "%%" else "-->"
        if last_closers[closer] < start + 2:
            if closer == "%%" or _opens(prose.leaf_at(start), text, start):
                yield Cut(start, len(text), _UNCLOSED)
                return
            continue
        prose.position = end = text.find(closer, start + 2) + len(closer)
        yield Cut(start, end)
        # A fence that was opened within the comment hides nothing after it.
        if (last := prose.leaf_at(end - 1)).kind == "code" and last.start > start and end < len(text):
            masked = masked[:start] + re.sub("[`~]", "x", masked[start:end]) + masked[end:]
            reparses += 1
            # Each time the whole note is parsed. Past the bound all counts as prose, which only hides more.
            prose.leaves = leaves_of(masked) if reparses < _MOST_REPARSES else []


def _opens(leaf: Leaf, text: str, position: int) -> bool:
    """In the middle of a sentence, a `<!--` that is never closed is only text."""
    return bool(_MARGIN.fullmatch(text, leaf.start, position))
