"""`url`: data from a host that the settings allow."""

from glass.block.data import Data
from glass.block.section import Text
from glass.errors import BlockError
from glass.memo import product
from glass.sources.context import SourceContext
from glass.sources.formats.json_text import parsing_once
from glass.sources.options import SourceOptions
from glass.sources.reading import LoadedTable
from glass.table import Table
from glass.vault import Vault, allowed_hosts, expires_in
from glass.vault.vault import default_encoding, limits
from glass.vault.workers import leave_to_main
lazy from glass.sources.web.pages import Pages, fetch_pages

_FRESH_SECONDS = 300


def load(data: Data, context: SourceContext) -> Table:
    assert data.url is not None
    return _table(context.vault, data.url.strip(), SourceOptions.of(data, context)).reported(data, context)


@product(weigh=LoadedTable.weight, on_disk=False)
def _table(vault: Vault, url: str, options: SourceOptions) -> LoadedTable:
    with parsing_once():
        raw = _download(vault, url, (options.path, options.encoding)).rows(options)
    return LoadedTable.of(raw, options)


@product(weigh=lambda pages: pages.weight())
def _download(vault: Vault, url: str, path_and_encoding: tuple[Text | None, Text | None]) -> Pages:
    """Of a block's options, only these two decide which pages there are."""
    leave_to_main()
    path, encoding = path_and_encoding
    options = SourceOptions(
        limits(vault), path=path, encoding=encoding, default_encoding=default_encoding(vault)
    )
    try:
        pages = fetch_pages(url, allowed_hosts(vault), options)
    except BlockError:
        expires_in(vault, 0)
        raise
    expires_in(vault, _FRESH_SECONDS)
    return pages
