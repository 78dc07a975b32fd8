"""Whether a column is numbers, and which decimal mark it has."""

from collections.abc import Collection

import numpy as np
import pyarrow.compute as pc

from glass.table.cells.numbers import Numbers, are_codes, looks_like_number, read_number, read_numbers
from glass.table.column import Column
from glass.table.rules.draft import Draft


class NumberReading:
    def __init__(self, draft: Draft, given_mark: str | None) -> None:
        self.draft = draft
        self.given_mark = given_mark
        self.by_mark: dict[str, Numbers] = {}
        self.fits_point = given_mark is None and self.fits(".")

    @staticmethod
    def suits(draft: Draft) -> bool:
        if draft.as_given() or draft.declared not in (None, "number"):
            return False
        are_many = 2 * sum(map(looks_like_number, draft.sample)) >= len(draft.sample)
        return draft.declared == "number" or (draft.has_text and are_many)

    def read(self, mark: str) -> Numbers:
        if mark not in self.by_mark:
            self.by_mark[mark] = read_numbers(self.draft.texts, mark)
        return self.by_mark[mark]

    def fits(self, mark: str) -> bool:
        fits_sample = all(read_number(text, mark) is not None for text in self.draft.sample)
        return fits_sample and not len(self.read(mark).strays)

    def own_mark(self) -> str:
        """The decimal mark that reads more of the cells than the other does, if one does."""
        if self.fits_point != self.fits(","):
            return "." if self.fits_point else ","
        with_point, with_comma = len(self.read(".").strays), len(self.read(",").strays)
        return "" if with_point == with_comma else "." if with_point < with_comma else ","

    def shown_mark(self) -> str:
        """The mark that this column is evidence of. Codes and words are evidence of none."""
        mark = self.own_mark()
        if mark and self.read(mark).are_most and not are_codes(self.draft.texts, self.read(mark).values):
            return mark
        return ""

    def has_euros_with_point(self) -> bool:
        is_euros = self.fits_point and self.read(".").unit in ("€", "EUR")
        return is_euros and bool(pc.any(pc.match_substring(self.draft.texts, ".")).as_py())

    def column(self, usual_mark: str) -> Column:
        draft = self.draft
        mark = self.given_mark or (
            "." if usual_mark == "." and self.fits_point else self.own_mark() or usual_mark
        )
        numbers = self.read(mark or ".")
        if len(numbers.strays):
            if draft.declared:
                raise draft.misfit(
                    numbers.strays[0], "mend the cell, or give its decimal mark with `decimal`"
                )
            return draft.as_text(mark)
        is_read = np.isfinite(numbers.values)
        if not (draft.declared or draft.given or is_read.any()):
            return draft.as_text(mark)
        if not draft.declared and are_codes(draft.texts, numbers.values):
            return draft.as_text(mark)
        if not mark and len(unsure := np.flatnonzero(is_read & (numbers.values != self.read(",").values))):
            problem = f"{draft.showing(unsure[0])}, and nothing settles which mark is the decimal one"
            return draft.as_text(mark, doubt=f"{problem}; add `decimal: ','` or `decimal: '.'` under `data`")
        values = np.where(is_read, numbers.values, draft.given.values) if draft.given else numbers.values
        return Column.of(values, "number", "" if draft.given else numbers.unit)


def usual_decimal(readings: Collection[NumberReading], assumed: str) -> str:
    """The decimal mark for cells that could have either. Empty if there is no telling."""
    # In most places that pay in euros, 1.200 € is twelve hundred.
    if any(reading.has_euros_with_point() for reading in readings):
        assumed = ""
    if assumed == "." and all(reading.fits_point for reading in readings):
        return assumed
    shown = {reading.shown_mark() for reading in readings} - {""}
    if not assumed:
        return shown.pop() if len(shown) == 1 else ""
    # Against the custom of its kind of file, one column's comma proves too little about another's.
    return "" if shown == {","} else assumed
