"""A source's typed rows, with what was noticed while reading them."""

from dataclasses import replace
from typing import NamedTuple, Self

from glass.block.data import Data
from glass.sources.context import SourceContext
from glass.sources.options import SourceOptions
from glass.table import Table
from glass.table.raw import RawTable, UnreadColumn
from glass.table.totals import type_with_totals

_MOST_WARNINGS = 3


class LoadedTable(NamedTuple):
    """Blocks that read the same source share it, so it keeps the warnings for each of them to give."""

    table: Table
    warnings: tuple[str, ...]
    unread_bytes: int
    """About how much the source holds for the columns that are not read yet."""

    @classmethod
    def of(cls, raw: RawTable, options: SourceOptions) -> Self:
        table = type_with_totals(raw, options.overrides)
        known = {
            name: replace(table[name], period=period)
            for name, period in raw.periods
            if name in table.info and table[name].kind == "date"
        }
        for name, levels in raw.levels:
            if table.kind(name) == "text":
                known[name] = replace(table[name], levels=levels)
        for name, cells in raw.columns.items():
            if cells.merged is not None and table[name].kind == "number":
                known[name] = table[name].with_merged(cells.merged.fill_null(-1).to_numpy())
        unread = sum(cells.weight for cells in raw.columns.values() if isinstance(cells, UnreadColumn))
        return cls(table.assign(known) if known else table.view(), raw.warnings, unread)

    def weight(self) -> int:
        return self.table.weight() + self.unread_bytes

    def reported(self, data: Data, context: SourceContext) -> Table:
        """The table, once the block has been given the warnings."""
        for warning in self.warnings[:_MOST_WARNINGS]:
            context.warn(warning, data.line_of(data.key))
        if more := len(self.warnings[_MOST_WARNINGS:]):
            context.warn(f"{more:,} more of the files have such a warning", data.line_of(data.key))
        return self.table.view()
