"""The typing rules: which kind each column is.

Where two ways of reading fit a column and disagree, as for `1,200` or `01/02/2026`, the options decide, then
what the other columns show, and then the locale. If nothing does, the column stays text, as ambiguous.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glass.block.section import Text
from glass.table.cells.conventions import Conventions
from glass.table.column import Column, ColumnKind
from glass.table.dictionaries import categorical, codes_of, is_encoded, one_array
from glass.table.origin import Origin
from glass.table.raw import RawColumn, RawTable
from glass.table.rules.dates import DateReading, read_months
from glass.table.rules.draft import Draft
from glass.table.rules.given_format import fits_nothing, read_by_format
from glass.table.rules.numbers import NumberReading, as_text, marked_as_written, usual_decimal
from glass.table.rules.orders import agreed_order
from glass.table.rules.truths import read_truths
from glass.table.rules.zones import in_zone
from glass.table.table import Table, match_name


class Overrides(NamedTuple):
    """What the block says, for when the cells cannot tell."""

    conventions: Conventions = Conventions()
    types: tuple[tuple[Text, ColumnKind], ...] = ()


def apply_rules(raw: RawTable, overrides: Overrides) -> Table:
    conventions = overrides.conventions
    declared = {match_name(name, raw.columns): (kind, name.line) for name, kind in overrides.types}
    drafts = [
        Draft(name, cells, raw.origin, conventions, *declared.get(name, ()))
        for name, cells in raw.columns.items()
    ]
    formatted = _formatted(drafts, conventions)
    columns = _typed(drafts, formatted, conventions, raw.decimal)
    if conventions.date_format and not formatted and not any(map(_awaits_dates, drafts)):
        raise fits_nothing(drafts, conventions.date_format, columns)
    return Table.of(
        {draft.name: _with_date_codes(columns[draft.name], draft) for draft in drafts}, raw.origin
    )


def _with_date_codes(column: Column, draft: Draft) -> Column:
    """Dates keep the codes of the text that they were read from, as numbers and text do."""
    if column.kind != "date" or not is_encoded(draft.texts):
        return column
    texts = one_array(draft.texts)
    codes, dates = codes_of(texts), column.cells.to_numpy()
    by_code = np.full(len(texts.dictionary) + 1, "NaT", dates.dtype)
    by_code[codes] = dates
    return replace(column, cells=categorical(Column.of(by_code, "date").cells, codes))


def retyped(name: str, column: Column, origin: Origin, blanks_invalid: bool = False) -> Column:
    """A column of text, typed as it would be if its source had only these rows.

    With `blanks_invalid`, one that stays text because of a few invalid dates has those cells missing.
    """
    conventions = column.conventions
    drafts = [Draft(name, RawColumn(column.to_arrow()), origin, conventions, blanks_invalid=blanks_invalid)]
    return _typed(drafts, _formatted(drafts, conventions), conventions, "", column.decimal)[name]


def _awaits_dates(draft: Draft) -> bool:
    """Whether this may be the column that a `dateFormat` is for, with no cell filled yet."""
    is_blank = not draft.sample_with_numbers and (not draft.given or bool(draft.given.cells.isna().all()))
    return is_blank and (draft.expects_dates or not len(draft.texts))


def _formatted(drafts: Sequence[Draft], conventions: Conventions) -> dict[Draft, Column]:
    if not conventions.date_format:
        return {}
    return read_by_format(drafts, conventions.date_format, conventions.locale)


def _typed(
    drafts: Sequence[Draft],
    formatted: dict[Draft, Column],
    conventions: Conventions,
    assumed_mark: str,
    settled_mark: str = "",
) -> dict[str, Column]:
    done = dict(formatted)
    done |= {draft: column for draft in drafts if draft not in done and (column := read_months(draft))}

    dates = [reading for draft in drafts if draft not in done and (reading := DateReading(draft)).suits()]
    order = conventions.order or agreed_order(reading.shown_order for reading in dates)
    done |= {reading.draft: column for reading in dates if (column := reading.column(order))}

    numbers = [NumberReading(draft) for draft in drafts if draft not in done and NumberReading.suits(draft)]
    # Where dates are written day.month.year, 4.000 is mostly four thousand.
    if any(draft.has_dots for draft in done):
        assumed_mark = ""
    mark = conventions.decimal or settled_mark or usual_decimal(numbers, assumed_mark, conventions.locale)
    done |= {reading.draft: reading.column(mark) for reading in numbers}

    columns = {
        draft.name: done.get(draft) or draft.as_given() or read_truths(draft) or as_text(draft, mark)
        for draft in drafts
    }
    columns |= {draft.name: marked_as_written(columns[draft.name], draft) for draft in drafts}
    return in_zone(columns, conventions.timezone)
