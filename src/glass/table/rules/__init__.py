"""The typing rules: which kind each column is.

Where two ways of reading fit a column and disagree, as for `1,200` or `01/02/2026`, the options decide, and
then what the other columns show. If nothing does, the column is left as text with a doubt.
"""

from typing import NamedTuple

from glass.block.section import Text
from glass.table.cells.date_format import DateFormat
from glass.table.column import Column, Kind
from glass.table.raw import RawTable
from glass.table.rules.dates import DateReading, day_comes_first
from glass.table.rules.draft import Draft
from glass.table.rules.numbers import NumberReading, usual_decimal
from glass.table.rules.truths import read_truths
from glass.table.table import Table, match_name


class Overrides(NamedTuple):
    """What the block says, for when the cells cannot tell."""

    decimal: str | None = None
    date_format: Text | None = None
    types: tuple[tuple[Text, Kind], ...] = ()


def apply_rules(raw: RawTable, overrides: Overrides) -> Table:
    declared = {match_name(name, raw.columns): (kind, name.line) for name, kind in overrides.types}
    date_format = DateFormat(overrides.date_format) if overrides.date_format else None
    drafts = [Draft(name, cells, raw.origin, *declared.get(name, ())) for name, cells in raw.columns.items()]

    dates = {
        draft: DateReading(draft, date_format) for draft in drafts if DateReading.suits(draft, date_format)
    }
    is_day_first = day_comes_first(dates.values())
    done = {draft: column for draft, reading in dates.items() if (column := reading.column(is_day_first))}

    numbers = {
        draft: NumberReading(draft, overrides.decimal)
        for draft in drafts
        if draft not in done and NumberReading.suits(draft)
    }
    decimal = overrides.decimal or usual_decimal(numbers.values(), assumed=raw.decimal)
    done |= {draft: reading.column(decimal) for draft, reading in numbers.items()}

    def remaining(draft: Draft) -> Column:
        return draft.as_given() or read_truths(draft) or draft.as_text(decimal)

    return Table.of({draft.name: done.get(draft) or remaining(draft) for draft in drafts}, raw.origin)
