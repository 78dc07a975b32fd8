"""The properties that a page shows: those that the `properties` setting names, and its `description`."""

import re
from html import escape

from markdown_it.token import Token

from glass.memo import derived
from glass.site.linker import Linker
from glass.syntax.front_matter import values_of
from glass.syntax.hidden_html import without_hidden_elements
from glass.syntax.parser import PARSER
from glass.vault import Vault
from glass.vault.each import each_of
from glass.vault.names import fold
from glass.vault.notes import properties, property_line
from glass.vault.outline import Reference, reference_in
from glass.vault.vault import page_settings, words
from glass.yamltree import YamlValue

_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)


@derived
def shown_properties(vault: Vault, note: str) -> dict[str, list[YamlValue]]:
    """The properties to show, in the setting's order and spelling, each with its non-empty items."""
    names = page_settings(vault).properties
    given = {fold(key.strip()): value for key, value in properties(vault, note).items()} if names else {}
    return {name: items for name in names if (items := _items(given.get(fold(name))))}


def property_references(vault: Vault, note: str) -> tuple[Reference, ...]:
    items = (item for items in shown_properties(vault, note).values() for item in items)
    return tuple(filter(None, (reference_in(token) for item in items for token in _tokens(item))))


def properties_html(linker: Linker, note: str) -> str:
    html = ""
    for name, items in shown_properties(linker.vault, note).items():
        listed = ", ".join(_item_html(linker, note, name, item) for item in items)
        html += f"<dt>{escape(name)}</dt><dd>{listed}</dd>"
    return f'<dl class="properties">{html}</dl>' if html else ""


def description(vault: Vault, note: str, value: str) -> str:
    """With `each`, the page's `value` fills in the variable. Without a value, such a text is dropped."""
    written = " ".join(values_of(properties(vault, note), "description"))
    if (each := each_of(vault, note)) and each.mention.search(written):
        written = each.mention.sub(lambda _: value, written) if value else ""
    return " ".join("".join(map(_words_of, _tokens(written))).split())


def _items(value: YamlValue) -> list[YamlValue]:
    match value:
        # Without quotes, YAML reads `[[Note]]` as a list within a list.
        case [[str(name)]]:
            return [f"[[{name}]]"]
        case list():
            return [item for each in value for item in _items(each)]
        case dict():
            return [f"{key}: {item}" for key, each in value.items() for item in _items(each)]
    return [] if value is None or not str(value).strip() else [value]


def _item_html(linker: Linker, note: str, name: str, item: YamlValue) -> str:
    """Links work, as in Obsidian. Other markup is left out."""
    if isinstance(item, bool):
        return escape(words(linker.vault).yes if item else words(linker.vault).no)
    html = ""
    for token in _tokens(item):
        if token.type in ("wikilink", "embed", "link_open"):
            if reference := reference_in(token):
                url = linker.follow(reference, note, property_line(linker.vault, note, name)).url
            else:
                url = str(token.attrs["href"]) if _WEB_ADDRESS.match(str(token.attrs["href"])) else None
            html += f'<a href="{escape(url)}">' if url else '<a class="unresolved">'
        html += escape(_words_of(token))
        if token.type in ("wikilink", "embed", "link_close"):
            html += "</a>"
    return f"<bdi>{html}</bdi>"


def _tokens(item: YamlValue) -> list[Token]:
    return PARSER.inline.parse(without_hidden_elements(str(item)), PARSER, {}, [])


def _words_of(token: Token) -> str:
    if token.type.endswith("break"):
        return " "
    if token.type.startswith("math"):
        return f"${token.content}$"
    return "" if token.type == "html_inline" else token.content
