"""A column whose kind is still to be found."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from glass.errors import BlockError, quoted
from glass.table.cells import is_missing
from glass.table.cells.conventions import Conventions
from glass.table.cells.days import has_dots
from glass.table.cells.missing import tidied
from glass.table.column import Column, ColumnKind
from glass.table.origin import Origin
from glass.table.raw import RawColumn
from glass.table.rules.date_names import suggests_dates
from glass.table.units import with_units

_SAMPLE_SIZE = 5
_DIGIT = re.compile(r"\d")


class ColumnDraft:
    def __init__(
        self,
        name: str,
        cells: RawColumn,
        origin: Origin,
        conventions: Conventions,
        declared: ColumnKind | None = None,
        line: int | None = None,
        blanks_invalid: bool = False,
    ) -> None:
        self.name = name
        self.origin = origin
        self.conventions = conventions
        self.declared = declared
        self.line = line
        """Where `types` declares the kind."""
        self.blanks_invalid = blanks_invalid
        self.cells = cells
        self.given: Column | None = None
        """The cells that the source typed."""
        if cells.typed is not None and (cells.typed.null_count < len(cells.typed) or not self.has_text):
            self.given = cells.typed_column()
            if cells.units is not None:
                self.given = with_units(self.given, cells.units)
        # Typed cells become text if `types` wants another kind, or if they are among text and not numbers.
        if self.given and (
            declared not in (None, self.given.kind) or (self.has_text and self.given.kind != "number")
        ):
            self.cells, self.given = RawColumn(cells.as_texts()), None
        self.texts = self.cells.texts
        self.sample = sample_of(self.texts)
        """A few filled cells of text, which are enough to rule most kinds out."""

    @property
    def has_text(self) -> bool:
        return bool(self.cells.texts.null_count < len(self.cells.texts))

    @property
    def has_dots(self) -> bool:
        """Whether its dates are written day.month.year."""
        return any(map(has_dots, self.sample))

    @cached_property
    def expects_dates(self) -> bool:
        """Whether its declared type or its name suggests dates."""
        return self.declared == "date" or self.conventions.has_dates or suggests_dates(self.name)

    @property
    def awaits_dates(self) -> bool:
        """Whether this may be the column that a `dateFormat` is for, with no cell filled yet."""
        is_blank = not self.sample_with_numbers and (not self.given or bool(self.given.cells.isna().all()))
        return is_blank and (self.expects_dates or not len(self.texts))

    @cached_property
    def sample_with_numbers(self) -> list[str]:
        """A sample that has the typed numbers too, written out."""
        if not self.given or self.given.kind != "number":
            return self.sample
        numbers = self.given.cells.to_numpy()
        return self.sample + [f"{number:.15g}" for number in numbers[~np.isnan(numbers)][:3].tolist()]

    @cached_property
    def _sample_with_digits(self) -> list[str]:
        return list(filter(_DIGIT.search, self.sample_with_numbers))

    def is_mostly(self, test: Callable[[str], object]) -> bool:
        """Whether at least half of the sample passes. A cell without a digit fails untested."""
        needed, sample = (len(self.sample_with_numbers) + 1) // 2, self._sample_with_digits
        passed = failed = 0
        for text in sample:
            if passed >= needed or failed > len(sample) - needed:
                break
            passed, failed = (passed + 1, failed) if test(text) else (passed, failed + 1)
        return passed >= needed

    def as_given(self) -> Column | None:
        """The column that the source typed, if it typed every cell."""
        return None if self.has_text else self.given

    def as_text(self, decimal: str = ".", ambiguity: str = "") -> Column:
        # Typed numbers are written out with a point, whatever the text beside them has.
        decimal = "" if self.given and decimal != "." else decimal
        column = Column.from_arrow(self.cells.as_texts())
        is_guessed = self.declared is None
        conventions = self.conventions._replace(has_dates=False)
        return replace(
            column, decimal=decimal, ambiguity=ambiguity, is_guessed=is_guessed, conventions=conventions
        )

    def showing(self, row: int) -> str:
        """The start of a message about one cell."""
        text = self.cells.as_texts()[int(row)].as_py()
        return f"column {quoted(self.name)} has {quoted(text)} in {self.origin.place(row)}"

    def invalid_cell(self, row: int, hint: str) -> BlockError:
        problem = f"{self.showing(row)}, which is no {self.declared} as `types` asks"
        return BlockError(f"{problem}; {hint}", self.line)


def sample_of(texts: pa.ChunkedArray) -> list[str]:
    """A few filled cells, from top to bottom. Empty only if no cell is filled."""
    if texts.null_count == len(texts):
        return []
    sample = _spread(texts)
    if len(sample) >= min(3, len(texts)):
        return sample
    filled = tidied(texts).drop_null()
    # `tidied` leaves the rarer spellings of a missing cell, such as `Null`.
    return (
        _spread(filled)
        or [text for text in filled.unique().to_pylist() if not is_missing(text)][:_SAMPLE_SIZE]
    )


def _spread(texts: pa.ChunkedArray) -> list[str]:
    count = min(_SAMPLE_SIZE, len(texts))
    cells = (texts[len(texts) * place // count].as_py() for place in range(count))
    return [text for text in cells if text and not is_missing(text)]
