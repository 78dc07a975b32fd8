"""A source's typed rows, with what was noticed while reading them."""

import re
from dataclasses import replace
from typing import NamedTuple, Self

from glass.block.data import Data
from glass.sources.context import SourceContext
from glass.sources.options import SourceOptions
from glass.table import Table
from glass.table.raw import RawTable, UnreadColumn
from glass.table.table import loose
from glass.table.totals import type_with_totals

_MOST_WARNINGS = 3


class LoadedTable(NamedTuple):
    """Blocks that read the same source share it, so it keeps the warnings for each of them to give."""

    table: Table
    warnings: tuple[str, ...]
    unread: dict[str, UnreadColumn]

    @classmethod
    def of(cls, raw: RawTable, options: SourceOptions) -> Self:
        table = type_with_totals(raw, options.overrides)
        known = {
            name: replace(table[name], period=period)
            for name, period in raw.periods
            if name in table.info and table[name].kind == "date"
        }
        for name, cells in raw.columns.items():
            if cells.merged is not None and table[name].kind == "number":
                known[name] = table[name].with_merged(cells.merged.fill_null(-1).to_numpy())
        unread = {name: cells for name, cells in raw.columns.items() if isinstance(cells, UnreadColumn)}
        return cls(table.assign(known) if known else table.view(), raw.warnings, unread)

    def weight(self) -> int:
        return self.table.weight() + sum(cells.weight for cells in self.unread.values())

    def reported(self, data: Data, context: SourceContext) -> Table:
        """The table, once the block has been given the warnings."""
        for warning in self.warnings[:_MOST_WARNINGS]:
            context.warn(warning, data.line_of(data.key))
        if more := len(self.warnings[_MOST_WARNINGS:]):
            context.warn(f"{more:,} more of the files have such a warning", data.line_of(data.key))
        if self.unread:
            # One pass over the source then reads all the columns that the block seems to name.
            wording = loose(context.wording())
            for name, cells in self.unread.items():
                if re.search(rf"(?<!\w){re.escape(loose(name))}(?!\w)", wording):
                    cells.expect()
        return self.table.view()
