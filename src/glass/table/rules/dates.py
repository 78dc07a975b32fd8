"""Whether a column is dates, and whether its day or its month comes first."""

from collections.abc import Iterable

import numpy as np

from glass.errors import quoted
from glass.table.cells.date_format import DateFormat
from glass.table.cells.dates import Dates, date_meanings, has_dots, read_dates
from glass.table.column import Column
from glass.table.rules.draft import Draft


class DateReading:
    def __init__(self, draft: Draft, date_format: DateFormat | None) -> None:
        self.draft = draft
        self.date_format = date_format
        self.day_first, self.month_first = read_dates(draft.cells.as_texts())

    @staticmethod
    def suits(draft: Draft, date_format: DateFormat | None) -> bool:
        if draft.given and draft.given.kind == "number" and date_format and draft.declared is None:
            first = Column(draft.given.cells.dropna()[:1]).texts()
            return date_format.length is not None and any(map(date_format.read_date, first))
        if draft.given or draft.declared:
            return not draft.given and draft.declared == "date"
        return draft.has_text and all(
            date_meanings(text) or (date_format and date_format.read_date(text)) for text in draft.sample
        )

    def shown_order(self) -> bool | None:
        """Whether the day comes first, if the cells fit one order and not the other."""
        return None if _fits(self.day_first) == _fits(self.month_first) else _fits(self.day_first)

    def column(self, usual_order: bool | None) -> Column | None:
        """Nothing, if the column turns out not to be dates."""
        if self.date_format is None:
            return self._by_usual_spellings(usual_order)
        order = self.date_format.is_day_first
        if order is not None and _fits(dates := self._in_order(order)):
            return self._column_of(dates)
        dates = self.date_format.read_dates(self.draft.cells.as_texts())
        if _fits(dates):
            return self._column_of(dates)
        if order is None and (_fits(self.day_first) or _fits(self.month_first)):
            return self._by_usual_spellings(usual_order)
        # A column of numbers may hold a few that happen to fit a format of digits alone.
        is_meant = self.date_format.length is None or 2 * len(dates.strays) < len(dates.values)
        if not self.draft.declared and not (is_meant and self.draft.sample):
            return None
        problem = f"which does not fit `dateFormat` {quoted(self.date_format.written)}"
        return self.draft.as_text(doubt=f"{self.draft.showing(dates.strays[0])}, {problem}; mend one of them")

    def _by_usual_spellings(self, usual_order: bool | None) -> Column | None:
        if not _fits(self.day_first) and not _fits(self.month_first):
            return self._without_order()
        order = self.shown_order()
        if order is not None or self.day_first is self.month_first:
            return self._column_of(self._in_order(order is not False))
        values = self.day_first.values
        unsure = np.flatnonzero((values != self.month_first.values) & ~np.isnat(values))
        if not len(unsure) or has_dots(self.draft.texts[int(unsure[0])].as_py()):
            return self._column_of(self.day_first)
        if usual_order is not None:
            return self._column_of(self._in_order(usual_order))
        problem = (
            f"{self.draft.showing(unsure[0])}, and no cell shows whether the day or the month comes first"
        )
        advice = "add `dateFormat: DD/MM/YYYY` or `dateFormat: MM/DD/YYYY` under `data`"
        return self.draft.as_text(doubt=f"{problem}; {advice}")

    def _without_order(self) -> Column | None:
        """For a column that fits neither order."""
        no_dates = np.intersect1d(self.day_first.strays, self.month_first.strays, assume_unique=True)
        if not len(no_dates):
            other = self.draft.origin.place(self.month_first.strays[0])
            problem = f"{self.draft.showing(self.day_first.strays[0])} with the month first"
            advice = "write them all in one way, so that one `dateFormat` fits"
            return self.draft.as_text(doubt=f"{problem}, but the day comes first in {other}; {advice}")
        if self.draft.declared:
            raise self.draft.misfit(no_dates[0], "mend the cell, or give its spelling with `dateFormat`")
        return None

    def _in_order(self, is_day_first: bool) -> Dates:
        return self.day_first if is_day_first else self.month_first

    def _column_of(self, dates: Dates) -> Column | None:
        if not (self.draft.declared or self.draft.sample) and np.isnat(dates.values).all():
            return None
        return Column.of(dates.values, "date")


def day_comes_first(readings: Iterable[DateReading]) -> bool | None:
    """The order that the table's columns show, if they agree."""
    shown = {reading.shown_order() for reading in readings} - {None}
    return shown.pop() if len(shown) == 1 else None


def _fits(dates: Dates) -> bool:
    return not len(dates.strays)
