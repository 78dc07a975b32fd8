"""HTML that a browser would not show. It is cut like a comment, with all the Markdown inside it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import unescape

from markdown_it.common.html_blocks import block_names
from markdown_it.common.html_re import HTML_OPEN_CLOSE_TAG_RE

from glass.syntax.cutting import Cut, Visible
from glass.syntax.prose import Leaf, Prose, leaves_of

# As lenient as a browser. The bound keeps a run of tags that never end from being read again and again.
_TAG = (
    r"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)(?=[\s/>])"
    r"""(?P<attributes>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>=]++|=){0,200}+)>"""
)
_ATTRIBUTE = re.compile(r"""([^\s/="']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_SIGNS_OF_HIDING = ("hidden", "style", "display", "visibility", "<template", "<dialog", "<datalist")
_ZERO = r"[0.]++(?:[a-z]+|%)?"
_HIDING_STYLE = re.compile(
    rf"display:none|(?:content-)?visibility:(?:hidden|collapse)|(?:opacity|max-height):{_ZERO}"
    r"|(?:left|top|text-indent):-\d{3,}[a-z]+|clip:rect\((?:[01](?:px)?,?){4}\)"
)
_NO_FONT_SIZE = re.compile(f"font-size:{_ZERO}")
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_END_TAG_IS_OPTIONAL = {"dd", "dt", "li", "option", "p", "td", "th", "tr"}
_NEVER_SHOWN = {"datalist", "dialog", "template"}


def hidden_elements(markdown: str) -> Iterable[Cut]:
    return _cuts(Prose(markdown, leaves_of(markdown))) if _may_hide(markdown) else ()


def without_hidden_elements(html: str) -> str:
    """Cuts hidden elements from finished HTML, in which nothing is Markdown."""
    if not _may_hide(html):
        return html
    return Visible.whole(html).without(lambda _: _cuts(Prose(html, [Leaf(0, len(html), "html")]))).text


def _may_hide(text: str) -> bool:
    lowered = text.lower() if "<" in text else ""
    return any(sign in lowered for sign in _SIGNS_OF_HIDING)


def _cuts(prose: Prose) -> Iterator[Cut]:
    """A cut for each outermost hidden element, in order."""
    position = 0
    for opener, end in _elements(_tags(prose)):
        if opener.start() < position or not _is_hidden(opener, end):
            continue
        cut = Cut(opener.start(), end) if end else _unclosed(opener, prose)
        position = cut.end
        yield cut


def _tags(prose: Prose) -> Iterator[re.Match[str]]:
    for tag in prose.find(_TAG):
        leaf = prose.leaf_at(tag.start())
        # Within a paragraph Markdown is stricter than a browser, and shows the rest as text.
        if leaf.kind == "html" or (tag.end() <= leaf.end and HTML_OPEN_CLOSE_TAG_RE.match(tag[0])):
            yield tag
        else:
            prose.position = tag.start() + 1


def _elements(tags: Iterable[re.Match[str]]) -> Iterable[tuple[re.Match[str], int | None]]:
    """Each opening tag, with the end of its element if that is closed."""
    ends: dict[re.Match[str], int | None] = {}
    open_tags: dict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in tags:
        name = tag["name"].lower()
        if tag["slash"]:
            if open_tags[name]:
                ends[open_tags[name].pop()] = tag.end()
        # `/>` closes a shape in SVG. A browser ignores it on a <div> or a <span>.
        elif name in _VOID or (tag[0].endswith("/>") and name not in (*block_names, "span")):
            ends[tag] = tag.end()
        else:
            ends[tag] = None
            open_tags[name].append(tag)
    return ends.items()


def _is_hidden(opener: re.Match[str], end: int | None) -> bool:
    name = opener["name"].lower()
    if not opener["attributes"] and name not in _NEVER_SHOWN:
        return False
    found = _ATTRIBUTE.findall(opener["attributes"])
    attributes = {key.lower(): unescape("".join(value)).lower() for key, *value in reversed(found)}
    if "hidden" in attributes or (name == "input" and attributes.get("type") == "hidden"):
        return True
    # A tag that is never closed is only being named, as in "use a <template>".
    if name in _NEVER_SHOWN and end and "open" not in attributes:
        return True
    style = re.sub(r"/\*[^*]*\*/|\s|!\s*important", "", attributes.get("style", "")).split(";")
    style += [f"{key}:{attributes[key]}" for key in ("display", "visibility") if key in attributes]
    # Layouts for mail set no size on a container, and then a real one on the text within it.
    is_sized_within = any(map(_NO_FONT_SIZE.fullmatch, style)) and (
        opener.string.find("font-size", opener.end(), end) >= 0
    )
    return any(
        _HIDING_STYLE.fullmatch(each) or (_NO_FONT_SIZE.fullmatch(each) and not is_sized_within)
        for each in style
    )


def _unclosed(opener: re.Match[str], prose: Prose) -> Cut:
    name, leaf = opener["name"].lower(), prose.leaf_at(opener.start())
    problem = f"this hidden <{name}> is never closed, so it hides the rest of the"
    if name in _END_TAG_IS_OPTIONAL or (leaf.kind != "html" and name not in block_names):
        end = opener.start() + len(prose.text[opener.start() : leaf.end].rstrip("\r\n"))
        return Cut(opener.start(), max(end, opener.end()), f"{problem} paragraph; add </{name}>")
    return Cut(opener.start(), len(prose.text), f"{problem} note; add </{name}>")
