"""Where a block's rows come from: a module for each key of `data`, and in `formats` one for each format."""

import re
from collections.abc import Callable
from pkgutil import resolve_name

from glass.block.data import Data
from glass.errors import located
from glass.sources.context import SourceContext
from glass.table import Table
from glass.table.lookup import loose

SOURCES = {
    "source": "inline:load",
    "file": "file:load",
    "from": "dataset:load",
    "notes": "notes:load_notes",
    "tasks": "notes:load_tasks",
    "url": "url:load",
    "connection": "databases:load_connection",
}
"""The module and the function for each key. A build imports only the sources that it uses."""


def load(data: Data, context: SourceContext) -> Table:
    load_source: Callable[[Data, SourceContext], Table] = resolve_name(f"{__name__}.{SOURCES[data.key]}")
    with located(data.line_of(data.key)):
        table = load_source(data, context)
    if table.unread:
        _expect_named(table, loose(context.wording()))
    return table


def _expect_named(table: Table, wording: str) -> None:
    """One pass over the source then reads all the columns that the block seems to name."""
    for name, column in table.unread.items():
        if loose(name) in wording and re.search(rf"(?<!\w){re.escape(loose(name))}(?!\w)", wording):
            column.expect()
