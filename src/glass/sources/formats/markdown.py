"""A table in a note."""

import numpy as np

from glass.sources.formats.grid import Grid
from glass.sources.formats.header import column_names
from glass.table import Origin
from glass.table.raw import RawTable
from glass.vault.tables import MarkdownTable


def read_markdown(table: MarkdownTable, note: str) -> RawTable:
    header, *body = table.rows
    # Markdown demands a header, so one that is left blank must not be passed over.
    titles = header if any(header) else column_names(header)
    raw = Grid.of([titles, *body], note).plain_table()
    return raw._replace(origin=Origin(note, np.array(table.lines)[raw.origin.rows - 1], unit="line"))
