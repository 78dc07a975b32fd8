"""Fills the templates in `assets/`, and joins the style sheet and the script that pages share."""

import posixpath
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from glass.figure_script import figure_script
from glass.figure_style import figure_css
from glass.site import navigation
from glass.site.addresses import href, reserved
from glass.site.bundle import Bundle
from glass.site.direction import site_direction
from glass.site.seal import sealed
from glass.vault import Vault
from glass.vault.outputs import NOT_FOUND_PAGE
from glass.vault.vault import page_settings, theme, words
from glass.words import fill

_ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = ("page", "switch", "matching", "ranking", "search", "marking")
_OPTIONAL = ("has_own_title", "description", "body", "notice", "tags", "contents", "listing", "backlinks")


def render_page(vault: Vault, address: str, **content: object) -> bytes:
    """A page within the site's frame."""
    folder, direction = posixpath.dirname(address), site_direction(vault)

    def link(entry: navigation.NavEntry) -> Markup:
        return _link(folder, entry, entry.address == address, direction)

    def items(entries: list[navigation.NavEntry]) -> Markup:
        return Markup("".join([f'<li class="{entry.kind}">{link(entry)!s}</li>\n' for entry in entries]))

    frame = {
        "address": address,
        "link": link,
        "items": items,
        "isolated": partial(_isolated, direction=direction),
        "href": partial(href, address),
        "fill": fill,
        "assets": reserved(vault).assets,
        "interactive": page_settings(vault).interactive,
        "canonical": absolute_url(vault, address),
        "tags_address": navigation.has_tags(vault)
        and navigation.list_address(vault, navigation.NavList("tags")),
        "not_found": _inline_assets(vault) if address == NOT_FOUND_PAGE else None,
    }
    return render_template(vault, "page.html", address, dict.fromkeys(_OPTIONAL, ()) | frame | content)


@lru_cache(maxsize=16_384)
def _link(folder: str, entry: navigation.NavEntry, is_current: bool, direction: str) -> Markup:
    """A link on any page in `folder`. Cached, since the pages of a folder share dozens of links."""
    url = href(posixpath.join(folder, "page"), entry.address)
    current = ' aria-current="page"' if is_current else ""
    return Markup(f'<a href="{escape(url)}"{current}>{_isolated(entry.label, direction)}</a>')


def _isolated(text: str, direction: str) -> Markup:
    """A name in another script keeps its own order, and does not reorder what stands beside it."""
    return escape(text) if text.isascii() and direction == "ltr" else Markup("<bdi>{}</bdi>").format(text)


def render_template(vault: Vault, template: str, address: str, content: Mapping[str, object]) -> bytes:
    site = {
        "language": page_settings(vault).language,
        "direction": site_direction(vault),
        "words": words(vault),
    }
    compiled = _templates().get_template(template)
    context = compiled.new_context({**content, **site})
    text = "".join(compiled.root_render_func(context))
    # Macros and their context refer to each other, so the page's body would wait for the garbage collector.
    context.parent.clear()
    return sealed(text.lstrip().encode(errors="replace"), address)


def absolute_url(vault: Vault, address: str) -> str:
    """Empty without the `url` setting."""
    url = page_settings(vault).url
    return url and url + href("", address)


def shared_files(vault: Vault) -> Bundle:
    script = "\n".join(_asset(f"scripts/{name}.js") for name in _SCRIPTS)
    files = {
        "icon.svg": _asset("icon.svg"),
        "site.css": _style_sheet(vault),
        "site.js": f"(() => {{\n{script}}})();\n",
    }
    if for_figures := figure_script(vault):
        files["figures.js"] = for_figures
    return Bundle({f"{reserved(vault).assets}/{name}": text.encode() for name, text in files.items()})


def _inline_assets(vault: Vault) -> dict[str, str]:
    """Assets to inline in the 404 page, which is served at any depth and so has no relative links."""
    return {
        "base": urlsplit(page_settings(vault).url).path,
        "style": Markup(_style_sheet(vault).replace("</", "<\\/")),
        "script": Markup(_asset("not_found.js")),
    }


def _style_sheet(vault: Vault) -> str:
    chosen = theme(vault)
    variables = _templates().get_template("theme.css").render(theme=chosen)
    return variables + _asset("layout.css") + _asset("note.css") + figure_css(chosen) + chosen.css


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=lambda name: name != "theme.css",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
