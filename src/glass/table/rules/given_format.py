"""The columns that `dateFormat` reads."""

import re
from collections.abc import Sequence

import numpy as np

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.table.cells.date_format import DateFormat
from glass.table.cells.dates import Dates, date_meanings, without_time
from glass.table.cells.numbers import is_number
from glass.table.cells.serials import SERIALS, Serial, likely_serial
from glass.table.column import Column
from glass.table.rules.dates import DateReading, are_most, column_of, with_strays
from glass.table.rules.draft import Draft


def read_by_format(drafts: Sequence[Draft], written: Text, locale: str) -> dict[Draft, Column]:
    open_drafts = [
        draft
        for draft in drafts
        if draft.declared in (None, "date") and (not draft.given or draft.given.kind == "number")
    ]
    if serial := SERIALS.get(written.lower()):
        columns = {
            draft: _by_serial(draft, serial, written) for draft in _serial_drafts(open_drafts, written)
        }
    else:
        date_format = DateFormat(written, locale)
        columns = {draft: _by_pattern(draft, date_format, written) for draft in open_drafts}
    return {draft: column for draft, column in columns.items() if column}


def fits_nothing(drafts: Sequence[Draft], written: Text, columns: dict[str, Column]) -> BlockError:
    problem = f"`dateFormat` {quoted(written)} fits no column"
    undated = [each for each in drafts if columns[each.name].kind != "date" and each.sample_with_numbers]
    likely = [each for each in undated if each.expects_dates or columns[each.name].doubt]
    dated = [name for name, column in columns.items() if column.kind == "date"]
    if dated and not likely:
        return BlockError(f"{problem}; remove it, since {quoted(dated[0])} is dates without it", written.line)
    if not undated:
        return BlockError(f"{problem}; remove it", written.line)
    with_digits = [each for each in undated if re.search(r"\d", each.sample_with_numbers[0])]
    draft = (likely or with_digits or undated)[0]
    text = draft.sample_with_numbers[0]
    if serial := likely_serial(text):
        advice = f"write `dateFormat: {serial}`"
    elif written.lower() in SERIALS and is_number(text):
        advice = f"to read these numbers so, add `types: {{{quoted(draft.name)[1:-1]}: date}}` under `data`"
    else:
        advice = "write it as the dates are spelt, or remove it"
    return BlockError(f"{problem}: {quoted(draft.name)} has {quoted(text)}; {advice}", written.line)


def _serial_drafts(drafts: list[Draft], written: Text) -> list[Draft]:
    """Any number could count time. So it takes a declared type, or a likely size and a name for dates."""

    def is_likely(draft: Draft) -> bool:
        serials = [likely_serial(text) for text in draft.sample_with_numbers if text != "0"]
        return 2 * serials.count(written.lower()) >= len(serials) > 0

    def is_chosen(draft: Draft) -> bool:
        if draft.declared or draft.conventions.has_dates:
            return draft.is_mostly(is_number)
        return draft.expects_dates and is_likely(draft)

    if chosen := list(filter(is_chosen, drafts)):
        return chosen
    likely = list(filter(is_likely, drafts))
    if len(likely) > 1:
        first, second = (quoted(draft.name) for draft in likely[:2])
        advice = f"say which with `types: {{{first[1:-1]}: date}}` under `data`"
        raise BlockError(f"`dateFormat: {written}` could be for {first} or {second}; {advice}", written.line)
    return likely


def _by_serial(draft: Draft, serial: Serial, written: Text) -> Column | None:
    if given := draft.as_given():
        dates = serial.dates_of(given.cells.to_numpy(), np.empty(0, np.intp))
    else:
        dates = serial.read_dates(draft.cells.as_texts())
    return _with_misfits(draft, dates, written) if len(dates.strays) else column_of(dates)


def _by_pattern(draft: Draft, date_format: DateFormat, written: Text) -> Column | None:
    usual = DateReading(draft)
    in_order = usual.readings.get(date_format.order) if date_format.order and usual.suits() else None
    # ISO dates are the same in every order, and so are no sign that the format fits.
    if in_order and not usual.has_open_order:
        in_order = None
    if in_order and not len(in_order.strays):
        return column_of(in_order)
    if not (in_order or (draft.sample_with_numbers and draft.is_mostly(date_format.read_moment))):
        # A format for the day also fits the same days with a time.
        fits_days = usual.suits() and draft.is_mostly(
            lambda text: date_format.read_moment(without_time(text))
        )
        return usual.column(None) if fits_days else None
    dates = date_format.read_dates(draft.cells.as_texts())
    if not len(dates.strays):
        return column_of(dates, date_format.period)
    if in_order and len(in_order.strays) < len(dates.strays):
        dates = in_order
    # A column of numbers may hold a few that happen to fit a format of digits alone.
    if date_format.length and not draft.declared and not are_most(draft, dates):
        return None
    return _with_misfits(draft, dates, written)


def _with_misfits(draft: Draft, dates: Dates, written: Text) -> Column:
    """A stray word's row can be filtered out. A date in another spelling puts the format in doubt."""
    texts = draft.cells.as_texts().take(dates.strays[:1000]).to_pylist()
    is_date = [bool(date_meanings(text)) or text.strip().isdigit() for text in texts]
    if not draft.declared and not any(is_date):
        return with_strays(draft, dates.strays)
    problem = f"{draft.showing(dates.strays[np.argmax(is_date)])}, which does not fit `dateFormat`"
    return draft.as_text(doubt=f"{problem} {quoted(written)}; mend one of them")
