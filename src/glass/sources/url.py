"""`url`: data from a host that the settings allow."""

from glass.block.data import Data
from glass.errors import BlockError
from glass.memo import product
from glass.sources.context import Context
from glass.sources.formats import read_content
from glass.sources.options import Options
from glass.table import Table
from glass.table.rules import apply_rules
from glass.vault import Vault, allowed_hosts, expires_in
from glass.vault.vault import limits

_FRESH_SECONDS = 300


def load(data: Data, context: Context) -> Table:
    assert data.url is not None
    return _table(context.vault, data.url.strip(), Options.of(data, context))


@product(weigh=Table.weight, on_disk=False)
def _table(vault: Vault, url: str, options: Options) -> Table:
    from glass.sources.download import shown

    raw = read_content(_download(vault, url), shown(url), "", options)
    return apply_rules(raw, options.overrides)


@product(weigh=len)
def _download(vault: Vault, url: str) -> bytes:
    from glass.sources.download import download

    try:
        content = download(url, allowed_hosts(vault), limits(vault))
    except BlockError:
        expires_in(vault, 0)
        raise
    expires_in(vault, _FRESH_SECONDS)
    return content
