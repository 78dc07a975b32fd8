"""Markdown tables in notes, found by heading or block id."""

from typing import NamedTuple

from glass.errors import BlockError, quoted, unknown
from glass.memo import derived
from glass.vault.vault import Vault
lazy from glass.syntax.anchors import AnchorIndex, anchors_of, section
lazy from glass.syntax.tables import OVERFLOW
lazy from glass.syntax.text import cell_text
lazy from glass.vault.source import read_data_source


class MarkdownTable(NamedTuple):
    rows: list[list[str]]
    """The plain text of the cells, with the header first."""
    lines: list[int]


@derived
def table_at(vault: Vault, path: str, reference: str) -> MarkdownTable:
    """The first table under `Heading`, the one marked `^id`, or with no reference the note's first."""
    source = read_data_source(vault, path)
    anchors = anchors_of(source.tokens)
    anchor = AnchorIndex(anchors).find(reference) if reference else None
    if reference and anchor is None:
        what = "block id" if reference.startswith("^") else "heading"
        raise BlockError(f"in {path}: {unknown(what, reference, (each.text or each.id for each in anchors))}")
    table = MarkdownTable([], [])
    for token in section(source.tokens, anchor) if anchor else source.tokens:
        if token.type == "table_close":
            return table
        if token.type == "tr_open":
            if token.meta["overflows"]:
                raise BlockError(f"{path}:{source.line_of(token)}: {OVERFLOW}")
            table.rows.append([])
            table.lines.append(source.line_of(token))
        elif token.type == "inline" and table.rows:
            table.rows[-1].append(cell_text(token))
    raise BlockError(f"{path} has no table{f' at {quoted(reference)}' if reference else ''}")
