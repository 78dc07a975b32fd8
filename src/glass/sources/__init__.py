"""Where a block's rows come from: a module for each key of `data`, and in `formats` one for each format."""

from collections.abc import Callable
from pkgutil import resolve_name

from glass.block.data import Data
from glass.errors import located
from glass.sources.context import SourceContext
from glass.table import Table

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
        return load_source(data, context)
