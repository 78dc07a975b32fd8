"""Whether a column is dates in one of the usual spellings."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.block.steps import Period
from glass.table.cells.conventions import Order
from glass.table.cells.date_format import DatePattern
from glass.table.cells.dates import MONTH_AND_YEAR, Dates, date_meanings, language_of, read_dates
from glass.table.cells.languages import date_order
from glass.table.cells.serials import serial_hint
from glass.table.column import Column
from glass.table.rules.draft import ColumnDraft
from glass.table.rules.orders import is_year_first_likelier, monthly_order, shown_order

_DAY_OR_MONTH_FIRST = re.compile(r"(?<![-/.:\d])\d\d?[-/.] ?\d\d?[-/.']")
_FRACTION = re.compile(r"-?\d+[.,]\d+")
_DIGITS = re.compile(r"\s*[0-9]+\s*")


class DateReading:
    def __init__(self, draft: ColumnDraft) -> None:
        self.draft = draft
        self.locale = draft.conventions.locale

    def suits(self) -> bool:
        draft = self.draft
        if draft.declared or (draft.given and draft.given.kind != "number"):
            return not draft.given and draft.declared == "date"
        return bool(draft.sample_with_numbers) and (
            draft.conventions.has_dates or draft.is_mostly(self._is_date)
        )

    def _is_date(self, text: str) -> bool:
        if _FRACTION.fullmatch(text):
            return False
        return bool(date_meanings(text, self.locale, self.draft.expects_dates) or language_of(text))

    @cached_property
    def readings(self) -> dict[Order, Dates]:
        return read_dates(self.draft.cells.as_texts(), self.locale, self.draft.expects_dates)

    @property
    def shown_order(self) -> Order | None:
        return None if self._has_year_first else shown_order(self.readings)

    @property
    def has_open_order(self) -> bool:
        """Whether its dates are like 01/02/2026, and not the same in every order as ISO dates are."""
        dmy, mdy = self.readings["dmy"].values, self.readings["mdy"].values
        return any(map(_DAY_OR_MONTH_FIRST.search, self.draft.sample)) or not np.array_equal(
            dmy, mdy, equal_nan=True
        )

    @cached_property
    def _has_year_first(self) -> bool:
        return is_year_first_likelier(self.readings)

    def column(self, usual_order: Callable[[], Order | None]) -> Column | None:
        """None if the column turns out not to be dates. `usual_order` gives what the other columns show."""
        draft, readings = self.draft, self.readings
        local_order = date_order(self.locale) if self.locale else None
        if local_order == "ymd" and "ymd" in readings and not len(readings["ymd"].invalid_rows):
            return column_of(readings["ymd"])
        if self._has_year_first:
            return self._with_year_first()
        order = self.shown_order
        if len(readings[order or "dmy"].invalid_rows):
            return self._with_invalid_rows(usual_order)
        if order or readings["dmy"] is readings["mdy"]:
            return column_of(readings[order or "dmy"])
        values = readings["dmy"].values
        unsure = np.flatnonzero((values != readings["mdy"].values) & ~np.isnat(values))
        if not len(unsure) or (draft.has_dots and not draft.conventions.order):
            return column_of(readings["dmy"])
        order = usual_order() or local_order or monthly_order(readings)
        if order in ("dmy", "mdy"):
            return column_of(readings[order])
        problem = (
            f"{draft.showing(int(unsure[0]))}, and no cell shows whether the day or the month comes first"
        )
        hint = "add `dateFormat: DD/MM/YYYY` or `dateFormat: MM/DD/YYYY` under `data`"
        return draft.as_text(ambiguity=f"{problem}; {hint}")

    def _with_year_first(self) -> Column:
        dates = self.readings["ymd"]
        problem = f"{self.draft.showing(int(np.argmin(np.isnat(dates.values))))}, whose year may come first"
        mark = next((mark for mark in ".-" if mark in self.draft.sample[0][:4]), "/")
        choices = [f"`dateFormat: {mark.join(parts)}`" for parts in (("YY", "MM", "DD"), ("DD", "MM", "YY"))]
        return self.draft.as_text(ambiguity=f"{problem}; add {' or '.join(choices)} under `data`")

    def _with_invalid_rows(self, usual_order: Callable[[], Order | None]) -> Column | None:
        draft = self.draft
        not_dmy, not_mdy = self.readings["dmy"].invalid_rows, self.readings["mdy"].invalid_rows
        no_dates = np.intersect1d(not_dmy, not_mdy, assume_unique=True)
        if not len(no_dates):
            problem = f"{draft.showing(not_dmy[0])} with the month first"
            other = f"the day comes first in {draft.origin.place(not_mdy[0])}"
            hint = "write them all in one way, so that one `dateFormat` fits"
            return draft.as_text(ambiguity=f"{problem}, but {other}; {hint}")
        text = draft.cells.as_texts()[int(no_dates[0])].as_py()
        if draft.declared:
            raise draft.invalid_cell(int(no_dates[0]), f"mend the cell, or {spelling_hint(text)}")
        is_number = _DIGITS.fullmatch(text) and draft.is_mostly(_DIGITS.fullmatch)
        if is_number or not (are_most(draft, self.readings[self.shown_order or "dmy"]) or language_of(text)):
            return None
        order = self.shown_order or (None if draft.has_dots else usual_order())
        return with_invalid_rows(draft, no_dates, order)


def read_months(draft: ColumnDraft) -> Column | None:
    """A column such as `Jan-26, Feb-26`, unless its numbers seem to be days of the month."""
    if (
        draft.declared not in (None, "date")
        or not draft.sample
        or not draft.is_mostly(MONTH_AND_YEAR.fullmatch)
    ):
        return None
    dates = DatePattern("%b-%y", draft.conventions.locale).read_dates(draft.cells.as_texts())
    steps = np.abs(np.diff(pd.unique(dates.values[~np.isnat(dates.values)]))) / np.timedelta64(1, "D")
    if len(steps) and np.median(steps) >= 365 and not (draft.declared or draft.conventions.has_dates):
        return None
    if not len(dates.invalid_rows):
        return column_of(dates, "month")
    return (
        with_invalid_rows(draft, dates.invalid_rows)
        if not draft.declared and are_most(draft, dates)
        else None
    )


def column_of(dates: Dates, period: Period | None = None) -> Column:
    column = Column.of(dates.values, "date")
    column = replace(column, period=period) if period else column
    return column if dates.offsets is None else column.with_offsets(dates.offsets)


def with_invalid_rows(
    draft: ColumnDraft, invalid_rows: NDArray[np.intp], order: Order | None = None
) -> Column:
    """A column of text that becomes dates once its invalid rows are gone."""
    column = replace(draft.as_text(), conventions=draft.conventions._replace(order=order, has_dates=True))
    if not draft.blanks_invalid:
        return column
    rows = np.arange(len(column.cells))
    rows[invalid_rows] = -1
    return column.take(rows, allow_fill=True)


def are_most(draft: ColumnDraft, dates: Dates) -> bool:
    """Whether dates outnumber the invalid cells, counted by the row or by the different cell."""
    read = dates.values[~np.isnat(dates.values)]
    if len(read) > (0 if draft.conventions.has_dates else len(dates.invalid_rows)):
        return True
    return len(pd.unique(read)) > len(draft.cells.as_texts().take(dates.invalid_rows).unique())


def spelling_hint(text: str) -> str:
    """How to have a cell read as a date."""
    if language := language_of(text):
        return f"name the months' language in the block or the settings, as in `locale: {language}`"
    return serial_hint(text) or "give its spelling with `dateFormat` under `data`"
