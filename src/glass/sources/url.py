"""`url`: data from a host that the settings allow."""

from glass.block.data import Data
from glass.decoding import is_encoding
from glass.errors import BlockError
from glass.memo import product
from glass.sources.context import Context
from glass.sources.formats import read_content
from glass.sources.options import Options
from glass.sources.reading import Reading
from glass.table import Table
from glass.vault import Vault, allowed_hosts, expires_in
from glass.vault.vault import limits

_FRESH_SECONDS = 300
_WESTERN_CHARSETS = ("iso-8859-1", "latin1", "us-ascii")
"""As in browsers, these stand for Windows-1252, which adds such signs as the euro."""


def load(data: Data, context: Context) -> Table:
    assert data.url is not None
    return _table(context.vault, data.url.strip(), Options.of(data, context)).reported(data, context)


@product(weigh=Reading.weight, on_disk=False)
def _table(vault: Vault, url: str, options: Options) -> Reading:
    from glass.sources.download import shown

    content, charset = _download(vault, url)
    if charset and is_encoding(charset):
        options = options._replace(default_encoding="cp1252" if charset in _WESTERN_CHARSETS else charset)
    return Reading.of(read_content(content, shown(url), "", options), options)


@product(weigh=lambda reply: len(reply[0]))
def _download(vault: Vault, url: str) -> tuple[bytes, str]:
    from glass.sources.download import download

    try:
        reply = download(url, allowed_hosts(vault), limits(vault))
    except BlockError:
        expires_in(vault, 0)
        raise
    expires_in(vault, _FRESH_SECONDS)
    return reply
