"""The files for hosts and search engines: redirects, the 404 page and the sitemap."""

from glass.site import navigation
from glass.site.addresses import href
from glass.site.bundle import Bundle
from glass.site.redirects import all_pages
from glass.site.templates import absolute_url, render_page, render_template
from glass.vault import Vault
from glass.vault.names import fold
from glass.vault.outputs import NOT_FOUND_PAGE, SITEMAP
from glass.vault.vault import page_settings, words


def redirect_page(vault: Vault, old: str, page: tuple[str, str]) -> Bundle:
    title, new, _ = navigation.page_entry(vault, *page)
    content = {"title": title, "target": href(old, new), "canonical": absolute_url(vault, new)}
    return Bundle({old: render_template(vault, "redirect.html", old, content)})


def not_found_page(vault: Vault) -> Bundle:
    """Empty if the vault has a note of its own for the 404 page."""
    if any(fold(page).partition("/")[0] == NOT_FOUND_PAGE for page in all_pages(vault)):
        return Bundle()
    levels, texts = navigation.sidebar(vault, "", None), words(vault)
    page = render_page(
        vault, NOT_FOUND_PAGE, levels=levels, title=texts.not_found, notice=texts.not_found_text
    )
    return Bundle({NOT_FOUND_PAGE: page})


def sitemap(vault: Vault) -> Bundle:
    if not page_settings(vault).url:
        return Bundle()
    urls = sorted(absolute_url(vault, page) for page in all_pages(vault) if page != NOT_FOUND_PAGE)
    return Bundle({SITEMAP: render_template(vault, SITEMAP, SITEMAP, {"urls": urls})})
