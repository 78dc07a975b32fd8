"""Where a block's rows come from: a module for each key of `data`, and in `formats` one for each format."""

from collections.abc import Callable

from glass.block.data import Data
from glass.errors import located
from glass.sources import databases, dataset, file, inline, notes, url
from glass.sources.context import SourceContext
from glass.table import Table

SOURCES: dict[str, Callable[[Data, SourceContext], Table]] = {
    "source": inline.load,
    "file": file.load,
    "from": dataset.load,
    "notes": notes.load_notes,
    "tasks": notes.load_tasks,
    "url": url.load,
    "connection": databases.load_connection,
}


def load(data: Data, context: SourceContext) -> Table:
    with located(data.line_of(data.key)):
        return SOURCES[data.key](data, context)
