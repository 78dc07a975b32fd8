"""The order in which the rules are tried on a column, and the evidence that the other columns give."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from glass.table.cells.conventions import Conventions, Order
from glass.table.column import Column, ColumnKind
from glass.table.dictionaries import categorical, codes_of, is_encoded, one_array
from glass.table.raw import RawTable
from glass.table.rules.booleans import read_booleans
from glass.table.rules.date_names import suggests_dates
from glass.table.rules.dates import DateReading, read_months
from glass.table.rules.draft import ColumnDraft
from glass.table.rules.given_format import GivenFormat, fits_nothing
from glass.table.rules.numbers import NumberReading, as_text, has_marks, marked_as_written, usual_decimal
from glass.table.rules.orders import agreed_order
from glass.table.rules.zones import in_zone


class Typer:
    """Types a source's columns one at a time, so that a column which no block uses need not be read."""

    def __init__(
        self,
        raw: RawTable,
        conventions: Conventions,
        declared: Mapping[str, tuple[ColumnKind, int | None]],
        settled_mark: str = "",
        blanks_invalid: bool = False,
    ) -> None:
        """`declared` has the kinds that `types` gives, each with its line."""
        self._raw, self._conventions, self._declared = raw, conventions, declared
        self._blanks_invalid = blanks_invalid
        self._given_mark = conventions.decimal or settled_mark
        self._has_unread = raw.has_unread
        written = conventions.date_format
        self._format = GivenFormat(written, conventions.locale) if written else None
        self._drafts: dict[str, ColumnDraft] = {}
        self._date_readings: dict[str, Column | DateReading | None] = {}
        self._readings: dict[str, Column | NumberReading | None] = {}

    def column(self, name: str) -> Column:
        draft, reading = self._draft(name), self._reading(name)
        if isinstance(reading, NumberReading):
            column = reading.column(self._mark_for(draft, reading))
        else:
            column = (
                reading or draft.as_given() or read_booleans(draft) or as_text(draft, self._mark_for(draft))
            )
        return in_zone(marked_as_written(column, draft), self._conventions.timezone)

    def stored_column(self, name: str) -> Column:
        """As a table stores it: dates keep the codes of a dictionary, as numbers and text do."""
        column, draft = self.column(name), self._draft(name)
        if column.kind != "date" or not is_encoded(draft.texts):
            return column
        texts = one_array(draft.texts)
        codes, dates = codes_of(texts), column.cells.to_numpy()
        by_code = np.full(len(texts.dictionary) + 1, "NaT", dates.dtype)
        by_code[codes] = dates
        return replace(column, cells=categorical(Column.of(by_code, "date").cells, codes))

    def check_date_format(self) -> None:
        """Refuses a `dateFormat` that fits no column."""
        if not self._format:
            return
        likeliest_first = sorted(self._raw.columns, key=suggests_dates, reverse=True)
        if any(self._formatted(draft) or draft.awaits_dates for draft in map(self._draft, likeliest_first)):
            return
        if any(map(self._format.fits_lists, self._all_drafts())):
            return
        columns = {name: self.column(name) for name in self._raw.columns}
        raise fits_nothing(self._all_drafts(), self._format.written, columns)

    def _draft(self, name: str) -> ColumnDraft:
        if name not in self._drafts:
            kind, line = self._declared.get(name, (None, None))
            cells, origin = self._raw.columns[name].read(), self._raw.origin
            draft = ColumnDraft(name, cells, origin, self._conventions, kind, line, self._blanks_invalid)
            self._drafts.setdefault(name, draft)
        return self._drafts[name]

    def _all_drafts(self) -> list[ColumnDraft]:
        self._raw.expect(self._raw.columns)
        return list(map(self._draft, self._raw.columns))

    def _formatted(self, draft: ColumnDraft) -> Column | None:
        return self._format.column(draft, self._all_drafts) if self._format else None

    def _date_reading(self, name: str) -> Column | DateReading | None:
        """A column if its spelling leaves no order open, or else a reading if it seems to be dates."""
        if name not in self._date_readings:
            draft = self._draft(name)
            found: Column | DateReading | None = self._formatted(draft) or read_months(draft)
            if not found and (reading := DateReading(draft)).suits():
                found = reading
            self._date_readings[name] = found
        return self._date_readings[name]

    def _reading(self, name: str) -> Column | NumberReading | None:
        """A column if the rules for dates give one, or else a reading if it seems to be numbers."""
        if name not in self._readings:
            draft, dates = self._draft(name), self._date_reading(name)
            column = dates.column(lambda: self._usual_order) if isinstance(dates, DateReading) else dates
            self._readings[name] = column or (NumberReading(draft) if NumberReading.suits(draft) else None)
        return self._readings[name]

    @cached_property
    def _usual_order(self) -> Order | None:
        if self._conventions.order:
            return self._conventions.order
        readings = (self._date_reading(draft.name) for draft in self._all_drafts())
        return agreed_order(each.shown_order for each in readings if isinstance(each, DateReading))

    def _mark_for(self, draft: ColumnDraft, reading: NumberReading | None = None) -> str:
        """The table's decimal mark. Unread columns are not read to find it for a column that needs none."""
        if self._given_mark:
            return self._given_mark
        if self._has_unread and not has_marks(draft.texts):
            return "."
        return (reading.own_mark() if reading and self._has_unread else "") or self._usual_mark

    @cached_property
    def _usual_mark(self) -> str:
        readings = {draft: self._reading(draft.name) for draft in self._all_drafts()}
        numbers = [each for each in readings.values() if isinstance(each, NumberReading)]
        # Where dates are written day.month.year, 4.000 is mostly four thousand.
        has_dots = any(draft.has_dots for draft, each in readings.items() if isinstance(each, Column))
        return usual_decimal(numbers, "" if has_dots else self._raw.decimal, self._conventions.locale)
