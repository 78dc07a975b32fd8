"""The columns that `dateFormat` reads."""

import re
from collections.abc import Sequence

import numpy as np

from glass.block.section import Text
from glass.errors import BlockError, quoted
from glass.table.cells import read_number
from glass.table.cells.date_format import DateFormat
from glass.table.cells.dates import Dates, date_meanings
from glass.table.cells.serials import SERIALS, Serial, serial_advice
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
    advice = "write it as the dates are spelt, or remove it"
    if written.lower() in SERIALS and read_number(text) is not None:
        advice = f"to read these numbers so, add `types: {{{quoted(draft.name)[1:-1]}: date}}` under `data`"
    advice = (serial_advice(text) or "").replace("add", "write").removesuffix(" under `data`") or advice
    return BlockError(f"{problem}: {quoted(draft.name)} has {quoted(text)}; {advice}", written.line)


def _serial_drafts(drafts: list[Draft], written: Text) -> list[Draft]:
    """Any number could count time. So it takes a declared type, or a likely size and a name for dates."""
    serial = SERIALS[written.lower()]

    def is_likely(draft: Draft) -> bool:
        numbers = [read_number(text, "") for text in draft.sample_with_numbers]
        likely = [bool(number and serial.is_likely(number)) for number in numbers if number != 0]
        return 2 * sum(likely) >= len(likely) > 0

    def has_numbers(draft: Draft) -> bool:
        return draft.is_mostly(lambda text: read_number(text, "") is not None)

    likely = [draft for draft in drafts if is_likely(draft)]
    declared = [
        draft for draft in drafts if (draft.declared or draft.conventions.has_dates) and has_numbers(draft)
    ]
    if chosen := [
        draft for draft in drafts if draft in declared or (draft in likely and draft.expects_dates)
    ]:
        return chosen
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
    is_meant = draft.sample_with_numbers and draft.is_mostly(date_format.read_moment)
    if not (is_meant or in_order):
        return None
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
