"""The columns that `dateFormat` reads."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.table.cells.date_format import DatePattern
from glass.table.cells.dates import Dates, date_meanings, without_time
from glass.table.cells.numbers import is_number
from glass.table.cells.serials import SERIALS, Serial, likely_serial
from glass.table.column import Column
from glass.table.rules.dates import DateReading, are_most, column_of, with_invalid_rows
from glass.table.rules.draft import ColumnDraft


class GivenFormat:
    def __init__(self, written: Text, locale: str) -> None:
        self.written = written
        self._format = SERIALS.get(written.lower()) or DatePattern(written, locale)
        self._columns: dict[ColumnDraft, Column | None] = {}
        self._serial_drafts: list[ColumnDraft] | None = None

    def column(self, draft: ColumnDraft, all_drafts: Callable[[], list[ColumnDraft]]) -> Column | None:
        """None if the format is not for this column."""
        if draft not in self._columns:
            self._columns[draft] = self._read(draft, all_drafts) if _may_be_dates(draft) else None
        return self._columns[draft]

    def fits_lists(self, draft: ColumnDraft) -> bool:
        """Whether the cells are lists of such dates, which an `explode` step will read."""
        pattern = self._format
        firsts = (text.partition(",")[0] for text in draft.sample if "," in text)
        return isinstance(pattern, DatePattern) and any(map(pattern.read_moment, firsts))

    def _read(self, draft: ColumnDraft, all_drafts: Callable[[], list[ColumnDraft]]) -> Column | None:
        if isinstance(self._format, DatePattern):
            return _by_pattern(draft, self._format, self.written)
        if self._serial_drafts is None:
            self._serial_drafts = _serial_drafts(list(filter(_may_be_dates, all_drafts())), self.written)
        return _by_serial(draft, self._format, self.written) if draft in self._serial_drafts else None


def _may_be_dates(draft: ColumnDraft) -> bool:
    return draft.declared in (None, "date") and (not draft.given or draft.given.kind == "number")


def fits_nothing(drafts: Sequence[ColumnDraft], written: Text, columns: dict[str, Column]) -> BlockError:
    problem = f"`dateFormat` {quoted(written)} fits no column"
    undated = [each for each in drafts if columns[each.name].kind != "date" and each.sample_with_numbers]
    likely = [each for each in undated if each.expects_dates or columns[each.name].ambiguity]
    dated = [name for name, column in columns.items() if column.kind == "date"]
    if dated and not likely:
        return BlockError(f"{problem}; remove it, since {quoted(dated[0])} is dates without it", written.line)
    if not undated:
        return BlockError(f"{problem}; remove it", written.line)
    with_digits = [each for each in undated if re.search(r"\d", each.sample_with_numbers[0])]
    draft = (likely or with_digits or undated)[0]
    text = draft.sample_with_numbers[0]
    if serial := likely_serial(text):
        hint = f"write `dateFormat: {serial}`"
    elif written.lower() in SERIALS and is_number(text):
        hint = f"to read these numbers so, add `types: {{{quoted(draft.name)[1:-1]}: date}}` under `data`"
    else:
        hint = "write it as the dates are spelt, or remove it"
    return BlockError(f"{problem}: {quoted(draft.name)} has {quoted(text)}; {hint}", written.line)


def _serial_drafts(drafts: list[ColumnDraft], written: Text) -> list[ColumnDraft]:
    """Any number could be a serial date, so a column needs a declared type, or a likely size and name."""

    def is_likely(draft: ColumnDraft) -> bool:
        serials = [likely_serial(text) for text in draft.sample_with_numbers if text != "0"]
        return 2 * serials.count(written.lower()) >= len(serials) > 0

    def is_chosen(draft: ColumnDraft) -> bool:
        if draft.declared or draft.conventions.has_dates:
            return draft.is_mostly(is_number)
        return draft.expects_dates and is_likely(draft)

    if chosen := list(filter(is_chosen, drafts)):
        return chosen
    likely = list(filter(is_likely, drafts))
    if len(likely) > 1:
        first, second = (quoted(draft.name) for draft in likely[:2])
        hint = f"say which with `types: {{{first[1:-1]}: date}}` under `data`"
        raise BlockError(f"`dateFormat: {written}` could be for {first} or {second}; {hint}", written.line)
    return likely


def _by_serial(draft: ColumnDraft, serial: Serial, written: Text) -> Column | None:
    if given := draft.as_given():
        dates = serial.dates_of(given.cells.to_numpy(), np.empty(0, np.intp))
    else:
        dates = serial.read_dates(draft.cells.as_texts())
    return _with_invalid_cells(draft, dates, written) if len(dates.invalid_rows) else column_of(dates)


def _by_pattern(draft: ColumnDraft, date_format: DatePattern, written: Text) -> Column | None:
    usual = DateReading(draft)
    in_order = usual.readings.get(date_format.order) if date_format.order and usual.suits() else None
    # ISO dates are the same in every order, and so are no sign that the format fits.
    if in_order and not usual.has_open_order:
        in_order = None
    if in_order and not len(in_order.invalid_rows):
        return column_of(in_order)
    if not (in_order or (draft.sample_with_numbers and draft.is_mostly(date_format.read_moment))):
        # A format for the day also fits the same days with a time.
        fits_days = usual.suits() and draft.is_mostly(
            lambda text: date_format.read_moment(without_time(text))
        )
        return usual.column(lambda: None) if fits_days else None
    dates = date_format.read_dates(draft.cells.as_texts())
    if not len(dates.invalid_rows):
        return column_of(dates, date_format.period)
    if in_order and len(in_order.invalid_rows) < len(dates.invalid_rows):
        dates = in_order
    # A column of numbers may hold a few that happen to fit a format of digits alone.
    if date_format.length and not draft.declared and not are_most(draft, dates):
        return None
    return _with_invalid_cells(draft, dates, written)


def _with_invalid_cells(draft: ColumnDraft, dates: Dates, written: Text) -> Column:
    """A row with an invalid word can be filtered out. A date in another spelling makes it all ambiguous."""
    texts = draft.cells.as_texts().take(dates.invalid_rows[:1000]).to_pylist()
    is_date = [bool(date_meanings(text)) or text.strip().isdigit() for text in texts]
    if not draft.declared and not any(is_date):
        return with_invalid_rows(draft, dates.invalid_rows)
    problem = f"{draft.showing(dates.invalid_rows[np.argmax(is_date)])}, which does not fit `dateFormat`"
    return draft.as_text(ambiguity=f"{problem} {quoted(written)}; mend one of them")
