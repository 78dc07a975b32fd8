"""The typing rules: which kind each column is.

Where two ways of reading fit a column and disagree, as for `1,200` or `01/02/2026`, the options decide, then
what the other columns show, and then the locale. If nothing does, the column stays text, as ambiguous.
"""

from functools import partial
from typing import NamedTuple

from glass.block.section import Text
from glass.table.cells.conventions import Conventions
from glass.table.column import Column, ColumnKind
from glass.table.lazy import LazyColumn
from glass.table.lookup import match_name
from glass.table.origin import Origin
from glass.table.raw import RawColumn, RawTable, UnreadColumn
from glass.table.rules.typer import Typer
from glass.table.table import Table


class Overrides(NamedTuple):
    """What the block says, for when the cells cannot tell."""

    conventions: Conventions = Conventions()
    types: tuple[tuple[Text, ColumnKind], ...] = ()


def apply_rules(raw: RawTable, overrides: Overrides) -> Table:
    """A column that the source left unread is typed when it is asked for, unless `types` names it."""
    declared = {match_name(name, raw.columns): (kind, name.line) for name, kind in overrides.types}
    typer = Typer(raw, overrides.conventions, declared)
    columns = {
        name: LazyColumn(partial(typer.stored_column, name), cells.expect)
        if isinstance(cells, UnreadColumn) and name not in declared
        else typer.stored_column(name)
        for name, cells in raw.columns.items()
    }
    typer.check_date_format()
    return Table.of(columns, raw.origin)


def retyped(name: str, column: Column, origin: Origin, blanks_invalid: bool = False) -> Column:
    """A column of text, typed as it would be if its source had only these rows.

    With `blanks_invalid`, one that stays text because of a few invalid dates has those cells missing.
    """
    raw = RawTable({name: RawColumn(column.to_arrow())}, origin, decimal="")
    return Typer(raw, column.conventions, {}, column.decimal, blanks_invalid).column(name)
