"""`from`: another block's final rows."""

from dataclasses import replace

from glass.block.data import Data
from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.sources.options import SourceOptions
from glass.sources.privacy import permitted
from glass.syntax.references import unwrap
from glass.table import Column, Origin, Table
from glass.table.cells.conventions import Conventions
from glass.table.raw import RawColumn, RawTable
from glass.table.rules import Overrides, apply_rules
from glass.table.rules.zones import in_zone
from glass.vault.names import find_note


def load(data: Data, context: SourceContext) -> Table:
    assert data.from_ is not None
    reference, is_wikilink = unwrap(data.from_)
    name, _, block_id = reference.rpartition("#")
    note = find_note(context.vault, context.note, name, is_wikilink)
    if note is None:
        raise BlockError(f"there is no note {quoted(name, 200)}; write `from` as 'Note name#id'")
    permitted((note,), data, context)
    table = context.dataset(note, block_id.strip().removeprefix("^"))
    overrides = SourceOptions.of(data, context).overrides
    has_options = overrides != Overrides(Conventions(locale=context.locale))
    may_settle = context.locale and any(info.ambiguity for info in table.info.values())
    return _retyped(table, reference, overrides) if has_options or may_settle else table


def _retyped(table: Table, name: str, overrides: Overrides) -> Table:
    def cells(column: Column) -> RawColumn:
        return (
            RawColumn(column.to_arrow())
            if column.is_guessed
            else RawColumn.empty(len(table), column.to_arrow())
        )

    origin = table.origin or Origin.numbered(quoted(name), len(table))
    decimal = "." if all(column.decimal == "." for column in table.columns.values()) else ""
    raw = RawTable({name: cells(column) for name, column in table.columns.items()}, origin, decimal)
    typed = apply_rules(raw, overrides).columns
    # A column that keeps its kind keeps its unit and its offsets too.
    kept = {
        name: in_zone(old, overrides.conventions.timezone)
        for name, old in table.columns.items()
        if not old.is_guessed and old.kind == typed[name].kind
    }
    return replace(table.assign(typed | kept), origin=origin)
