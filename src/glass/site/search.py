"""What the search knows of a page. It is taken from the page's own HTML, so it holds nothing more."""

import json
import re
from collections.abc import Iterable, Mapping
from html import unescape
from typing import NamedTuple

from glass.picture import Picture
from glass.site.addresses import href
from glass.site.sanitizer import SLOT_TAG
from glass.syntax.hidden_html import without_hidden_elements

_HEADING = re.compile(r'<h[1-6]\s(?:[^<>]*\s)?id="([^"]*)"[^<>]*>((?:(?!</?h[1-6]).)*)</h[1-6]>', re.DOTALL)
_INLINE_TAG = re.compile(r"</?(?:[abisu]|code|em|font|small|span|strong|sub|sup(?!>\d)|m[a-z]+)\b[^>]*>")
_FOOTNOTE_MARK = re.compile(r'<sup class="footnote-ref"><a [^<>]*>[^<>]*</a></sup>')


class Passage(NamedTuple):
    """The text under one heading, or a figure."""

    id: str
    """The id of the heading that it stands under. Empty above the first heading."""
    heading: str
    text: str


def passages(html: str, pictures: Mapping[str, Picture]) -> list[Passage]:
    """At least one passage. `html` still has its slots, and `pictures` maps a slot's id to its figure."""
    pieces, found = ["", "", *_HEADING.split(without_hidden_elements(html))], []
    for anchor, heading, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        found.append(Passage(unescape(anchor), words_in(heading), words_in(text)))
        shown = (pictures[slot] for slot in SLOT_TAG.findall(text) if slot in pictures)
        found += [Passage(unescape(anchor), picture.title, picture.text) for picture in shown]
    return [passage for passage in found if passage.heading or passage.text] or found[:1]


def words_in(html: str) -> str:
    joined = _INLINE_TAG.sub("", _FOOTNOTE_MARK.sub("", html))
    return " ".join(unescape(re.sub("<[^>]*>", " ", joined)).split())


def index_row(address: str, title: str, folder: str, names: Iterable[str], found: list[Passage]) -> bytes:
    """A row as assets/scripts/ranking.js reads it. `names` are the page's heading, aliases and tags."""
    row = [href("", address), title, folder, " ".join(filter(None, names)), found]
    return json.dumps(row, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
