"""`%%comments%%` and HTML comments. They are cut from the text before it is parsed, so none can show."""

import re
from collections.abc import Iterator

from glass.syntax.cutting import Cut, Visible
from glass.syntax.prose import Leaf, Prose, leaves_of

_UNCLOSED = "this comment is never closed, so it hides the rest of the note"
_MOST_REPARSES = 20
_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n")
_WITH_TEXT = re.compile(r"%%[ \t]*+\S")
_ADMONITION = re.compile(r"(?:```|~~~)[ \t]*+ad-")
_CLOSING_FENCE = re.compile(r"\n[ \t>]*+(?:`{3,}+|~{3,}+)\s*+\Z")
_DEEPEST_ADMONITION = 5
_MARGIN = re.compile(r"[ \t>]*")


def without_comments(text: str) -> Visible:
    whole = Visible.whole(text)
    visible = whole.without(_sure_comments)
    # Without its comments a paragraph may turn out to be raw HTML, in which backticks protect nothing.
    visible = whole if visible is whole else visible.without(_sure_comments)
    return visible.without(_comments_in_admonitions)


def _comments_in_admonitions(text: str, depth: int = 0) -> list[Cut]:
    """Obsidian's Admonition plugin shows an `ad-` fence as a callout, and so without its comments."""
    cuts: list[Cut] = []
    for leaf in leaves_of(text) if depth < _DEEPEST_ADMONITION and _ADMONITION.search(text) else ():
        opener = _ADMONITION.search(text, leaf.start, leaf.end)
        if leaf.kind != "code" or not opener or "\n" in text[leaf.start : opener.start()]:
            continue
        offset = opener.end()
        body = _CLOSING_FENCE.sub("", text[offset : leaf.end])
        # Without the fence's own margin, the lines do not pass for indented code. No position changes.
        margin = len(text[leaf.start : opener.start()].rstrip("`~"))
        body = re.sub(rf"(?<=\n)[ \t>]{{0,{margin}}}", lambda found: "\n" * len(found[0]), body)
        for start, end, _ in sorted([*_sure_comments(body), *_comments_in_admonitions(body, depth + 1)]):
            if not cuts or offset + start >= cuts[-1].end:
                cuts.append(Cut(offset + start, offset + end))
    return cuts


def _sure_comments(text: str) -> list[Cut]:
    """A stray `%%` would turn the later comments inside out, so a likely one hides the rest."""
    cuts = list(_comments(text))
    is_odd = bool(cuts and cuts[-1].warning)
    for index, (start, end, _) in enumerate(cuts[:-1]):
        signs = [text[start - 1 : start].isdigit(), bool(_BLANK_LINE.search(text, start, end))]
        if text[start] == "%" and (all(signs) or (is_odd and any(signs))) and not _opens_line(text, start):
            return [*cuts[:index], Cut(start, len(text), _UNCLOSED)]
    return cuts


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
        at = text.find(closer, start + 2)
        while at < last_closers[closer] and _belongs_to_code(prose.leaf_at(at), text, start, at):
            at = text.find(closer, at + 2)
        prose.position = end = at + len(closer) if at >= 0 else len(text)
        yield Cut(start, end)
        # A fence that was opened within the comment hides nothing after it.
        if (last := prose.leaf_at(end - 1)).kind == "code" and last.start > start and end < len(text):
            masked = masked[:start] + re.sub("[`~]", "x", masked[start:end]) + masked[end:]
            reparses += 1
            # Each time the whole note is parsed. Past the bound all counts as prose, which only hides more.
            prose.leaves = leaves_of(masked) if reparses < _MOST_REPARSES else []


def _belongs_to_code(leaf: Leaf, text: str, opener: int, position: int) -> bool:
    """Whether a closer is Mermaid's `%% remark` or Jupyter's `%%time`, in a fence within the comment."""
    is_in_fence = leaf.kind == "code" and leaf.start > opener and leaf.end < len(text)
    return is_in_fence and bool(_WITH_TEXT.match(text, position)) and _opens_line(text, position)


def _opens_line(text: str, position: int) -> bool:
    return not text[max(position - 80, 0) : position].rpartition("\n")[2].strip(" \t>")


def _opens(leaf: Leaf, text: str, position: int) -> bool:
    """In the middle of a sentence, a `<!--` that is never closed is only text."""
    return bool(_MARGIN.fullmatch(text, leaf.start, position))
