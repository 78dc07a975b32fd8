"""A block as this vault reads it."""

import re
from contextlib import suppress
from functools import partial

from glass import yamltree
from glass.block import Block, read_block
from glass.block.empty_values import Warn, ignore
from glass.errors import BlockError, GlassError
from glass.vault.files import listing
from glass.vault.names import find_file, is_note
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.source import read_data_source
from glass.vault.vault import Vault, limits

_TITLE_LINE = re.compile(r"""^title: +["']?(.*?)["']?$""", re.MULTILINE)
_DATA_FILE = re.compile(
    r"[^*?#\[]+\.(csv|tsv|json|jsonl|ndjson|parquet|xlsx?|sqlite3?|db|duckdb)", re.IGNORECASE
)


def block_in(
    vault: Vault, text: str, warn: Warn = ignore, needs_data: bool = True, scope: PageScope = NO_SCOPE
) -> Block:
    return read_block(text, limits(vault), partial(scope.variable, vault), warn, needs_data)


def is_read(vault: Vault, block_id: str) -> bool:
    """Whether some note seems to take a dataset of this id with `from`, `dg:` or `each`."""
    reader = re.compile(rf"\b(?:from\W?:\s*+|dg:|each:\s*+).*(?<![\w-]){re.escape(block_id)}(?![\w-])")
    for path in filter(is_note, listing(vault).files):
        with suppress(GlassError):
            source = read_data_source(vault, path)
            if reader.search(source.head + source.body):
                return True
    return False


def title_of(vault: Vault, text: str, scope: PageScope) -> str:
    """The block's title, even if the block has mistakes or is not valid YAML."""
    with suppress(BlockError):
        return str(block_in(vault, text, scope=scope).title or "")
    try:
        tree = yamltree.parse(text, limits(vault), is_block=True)
    except BlockError:
        return next(iter(_TITLE_LINE.findall(text)), "")
    title = tree.items.get("title") if isinstance(tree, yamltree.Mapping) else None
    return title.text if isinstance(title, yamltree.Scalar) else ""


def missing_file(vault: Vault, note: str, text: str, scope: PageScope) -> str:
    """The name of the block's data file if there is no such file, and otherwise nothing."""
    with suppress(BlockError):
        file = block_in(vault, text, scope=scope).data.file
        if file and _DATA_FILE.fullmatch(file) and not find_file(vault, note, file):
            return re.split(r"[/\\]", file)[-1]
    return ""
