"""Whether a column is numbers, and which decimal mark it has."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glass.table.arrays import cell_bytes, has_match
from glass.table.cells.languages import decimal_mark
from glass.table.cells.missing import tidied
from glass.table.cells.numbers import (
    ParsedNumbers,
    are_codes,
    is_number,
    looks_like_number,
    may_be_number,
    read_entries,
    survey,
)
from glass.table.cells.spelling import has_leading_zero, unusual_spelling
from glass.table.column import Column
from glass.table.dictionaries import (
    Codes,
    categorical,
    dictionary_and_codes,
    for_each_cell,
    is_encoded,
    with_dictionary,
)
from glass.table.rules.draft import ColumnDraft

_DIGIT_THEN_WORD = re.compile(r"\d ?[^\d\s.,:]")
_MARK_AT_DIGIT = r"[0-9][.,]|[.,][0-9]|\xef\xbc[\x8c\x8e]"
"""For bytes. The last are the full-width comma and point."""
_POINT_CURRENCIES = {"€", "EUR", "Rp", "IDR", "₫", "VND", "R$", "BRL", "₺", "TRY", "CLP", "COP", "ARS", "DKK"}
"""In most places that pay in these, 1.200 is twelve hundred."""


class NumberReading:
    def __init__(self, draft: ColumnDraft) -> None:
        self.draft = draft
        self.texts = draft.texts
        """The texts to read. For a column that has a dictionary, these are only its entries."""
        self.codes: Codes | None = None
        if is_encoded(draft.texts):
            self.texts, self.codes = dictionary_and_codes(draft.texts)
        self.given_mark = draft.conventions.decimal
        self._by_mark: dict[str, ParsedNumbers] = {}

    @staticmethod
    def suits(draft: ColumnDraft) -> bool:
        if draft.as_given() or draft.declared not in (None, "number"):
            return False
        return draft.declared == "number" or (draft.has_text and draft.is_mostly(looks_like_number))

    def fits(self, mark: str) -> bool:
        if mark not in self._by_mark and not all(may_be_number(text, mark) for text in self.draft.sample):
            return False
        return not len(self._read(mark).invalid_rows)

    def shown_mark(self) -> str:
        """The mark that this column is evidence of. Empty for codes and words."""
        mark = self.own_mark()
        if mark and self.fits(mark):
            return "" if are_codes(self.texts, self._read(mark)) else mark
        return mark if mark and survey(self.draft.texts).means_numbers else ""

    def may_group_with_point(self) -> bool:
        is_likely = self.fits(".") and self._read(".").unit in _POINT_CURRENCIES
        return is_likely and bool(pc.any(pc.match_substring(self.texts, ".")).as_py())

    def column(self, usual_mark: str) -> Column:
        draft = self.draft
        is_usual = self.given_mark or (usual_mark and self.fits(usual_mark))
        mark = usual_mark if is_usual else self.own_mark() or usual_mark
        # Cells may differ in their marks, if none of them has two meanings.
        is_mixed = not (self.given_mark or self.fits(mark or ".")) and self.fits("")
        if not (draft.declared or is_mixed or self.fits(mark or ".")):
            return draft.as_text(mark)
        numbers = self._read("" if is_mixed else mark or ".")
        if len(numbers.invalid_rows):
            raise draft.invalid_cell(
                numbers.invalid_rows[0], "mend the cell, or give its decimal mark with `decimal`"
            )
        is_read = np.isfinite(numbers.values)
        has_numbers = draft.given or is_read.any()
        if not draft.declared and (not has_numbers or are_codes(self.texts, numbers)):
            return draft.as_text(mark)
        if not (mark or is_mixed) and len(unsure := self._read("").invalid_rows):
            problem = f"{draft.showing(unsure[0])}, and nothing settles which mark is the decimal one"
            return draft.as_text(
                mark, ambiguity=f"{problem}; add `decimal: ','` or `decimal: '.'` under `data`"
            )
        if numbers.stays_text and not draft.declared:
            return draft.as_text("" if is_mixed else mark)
        if draft.given and not is_read.any():
            return draft.given
        if draft.given:
            return Column.of(np.where(is_read, numbers.values, draft.given.values), "number")
        column = Column.of(numbers.values, "number", numbers.unit)
        spelling = unusual_spelling(self.texts, numbers.values)
        if spelling is None and draft.declared and has_leading_zero(self.texts):
            spelling = self.texts
        if self.codes is not None:
            column = column.with_cells(categorical(column.cells, self.codes))
            spelling = None if spelling is None else with_dictionary(draft.texts, spelling)
        return column if spelling is None else column.with_spelling(spelling)

    def _read(self, mark: str) -> ParsedNumbers:
        if mark not in self._by_mark:
            self._by_mark[mark] = read_entries(self.texts, self.codes, mark)
        return self._by_mark[mark]

    def own_mark(self) -> str:
        """The decimal mark that this column's cells settle. Empty if either would do."""
        fitting = [mark for mark in ".," if self.fits(mark)]
        if not fitting:
            return survey(self.draft.texts).mark
        return fitting[0] if len(fitting) == 1 else ""


def has_marks(texts: pa.ChunkedArray) -> bool:
    """Whether a point or a comma may stand beside a digit in some cell."""
    texts = dictionary_and_codes(texts)[0] if is_encoded(texts) else texts
    # Searching a chunk's bytes as one text is much quicker than searching each cell.
    return any(has_match(cell_bytes(chunk)[0].data, _MARK_AT_DIGIT) for chunk in texts.chunks)


def marked_as_written(column: Column, draft: ColumnDraft) -> Column:
    """Sets `is_written`. A typed source's long fractions are taken to come from formulas or queries."""
    if column.kind != "number":
        return column
    if not draft.given:
        return replace(column, is_written=True)
    numbers = column.floats()
    numbers = numbers[np.abs(numbers) < 1e15]
    long = numbers[numbers != numbers.round(4)]
    return replace(column, is_written=bool(((np.abs(long) < 1e6) & (long == long.round(8))).all()))


def as_text(draft: ColumnDraft, usual_mark: str) -> Column:
    """A column of text. Measures such as `70,5 kg` may show their own decimal mark."""

    def is_measure(text: str) -> bool:
        return bool(_DIGIT_THEN_WORD.search(text)) and is_number(text)

    has_own_mark = not draft.conventions.decimal and draft.sample and draft.is_mostly(is_measure)
    column = draft.as_text((survey(draft.texts).mark if has_own_mark else "") or usual_mark)
    return (
        _without_missing_words(column)
        if column.is_guessed and draft.sample and draft.is_mostly(is_number)
        else column
    )


def _without_missing_words(column: Column) -> Column:
    """Among measures and lengths of time, as among numbers, `n/a` is a missing cell."""
    texts = column.stored_texts()
    is_missing = for_each_cell(lambda plain: np.asarray(tidied(plain).is_null()), texts)
    if is_missing.sum() == texts.null_count:
        return column
    return column.take(np.where(is_missing, -1, np.arange(len(texts))), allow_fill=True)


def usual_decimal(readings: Collection[NumberReading], assumed: str, locale: str) -> str:
    """The decimal mark for cells that could have either. Empty if nothing settles it."""
    if locale:
        return usual_decimal(readings, "", "") or decimal_mark(locale)
    if any(reading.may_group_with_point() for reading in readings):
        assumed = ""
    if assumed and all(reading.fits(assumed) for reading in readings):
        return assumed
    shown = {reading.shown_mark() for reading in readings} - {""}
    if not assumed:
        return shown.pop() if len(shown) == 1 else ""
    # One column's decimal comma is too little evidence to override the file format's usual mark.
    return "" if shown == {","} else assumed
