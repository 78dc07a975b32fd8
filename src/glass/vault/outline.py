"""A summary of a note, small enough to keep for every note in the vault."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from glass.picture import VaultLink
from glass.syntax.anchors import Anchor, anchors_of
from glass.syntax.front_matter import property_tags, values_of
from glass.syntax.parser import inline_tokens
from glass.syntax.text import plain_text
from glass.vault.source import Source
from glass.yamltree import YamlValue

_HAS_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_HTML_ID = re.compile(r"""\s(?:id|name)=["']?([^"'\s>]+)""")


class Reference(NamedTuple):
    """Where a link or an embed points within the vault."""

    name: str
    """Empty for the note itself."""
    anchor: str
    is_wikilink: bool


class Outline(NamedTuple):
    properties: dict[str, YamlValue]
    says_private: bool
    title: str
    heading: str
    """The level-one heading that the note opens with, if it does."""
    aliases: tuple[str, ...]
    tags: tuple[str, ...]
    anchors: tuple[Anchor, ...]
    references: tuple[Reference, ...]
    html_ids: tuple[str, ...]


def outline_of(source: Source) -> Outline:
    properties, tokens = source.front_matter.properties, source.tokens
    inline = list(inline_tokens(tokens))
    raw_html = (token for token in (*tokens, *inline) if token.type.startswith("html_"))
    return Outline(
        properties,
        source.says_private,
        title=next(iter(values_of(properties, "title")), ""),
        heading=plain_text(tokens[1]) if tokens and tokens[0].tag == "h1" else "",
        aliases=tuple(values_of(properties, "aliases", "alias")),
        tags=tuple(dict.fromkeys(_tags(properties, inline))),
        anchors=anchors_of(tokens),
        references=tuple(dict.fromkeys(filter(None, map(reference_in, inline)))),
        html_ids=tuple(name for token in raw_html for name in _HTML_ID.findall(token.content)),
    )


def reference_in(token: Token) -> Reference | None:
    if token.type in ("wikilink", "embed"):
        name, _, anchor = token.meta["target"].partition("#")
        return Reference(name.strip(), anchor.strip(), is_wikilink=True)
    if token.type in ("link_open", "image"):
        return reference_at(str(token.attrs.get("href") or token.attrs.get("src") or ""))
    return None


def reference_of(link: VaultLink) -> Reference | None:
    if link.kind == "url":
        return reference_at(link.target)
    name, _, anchor = link.target.partition("#") if link.kind == "wikilink" else (link.target, "", "")
    return Reference(name.strip(), anchor.strip(), is_wikilink=True)


def reference_at(url: str) -> Reference | None:
    """None for an address outside the vault."""
    if _HAS_SCHEME.match(url) or url in ("", "#"):
        return None
    path, _, fragment = url.partition("#")
    return Reference(unquote(path.partition("?")[0]), unquote(fragment), is_wikilink=False)


def _tags(properties: dict[str, YamlValue], inline: list[Token]) -> Iterator[str]:
    yield from property_tags(properties)
    yield from (token.meta["name"] for token in inline if token.type == "tag")
