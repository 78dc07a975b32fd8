"""One column, with what glass has learned about it."""

import math
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from glass.block.steps import Period
from glass.table.arrays import TEXT
from glass.table.cell_texts import iso_texts, number_texts, offset_text
from glass.table.cells.conventions import Conventions
from glass.table.cells.missing import is_missing
from glass.table.cells.numbers import survey
from glass.table.dictionaries import (
    Codes,
    categorical,
    codes_of,
    expanded,
    is_encoded,
    is_worth_encoding,
    one_array,
)

ColumnKind = Literal["number", "text", "date", "boolean"]

DTYPES: dict[ColumnKind, Any] = {
    "number": np.dtype("float64"),
    "text": pd.StringDtype("pyarrow", na_value=np.nan),
    "date": np.dtype("datetime64[ms]"),
    "boolean": pd.BooleanDtype(),
}
_KINDS: dict[str, ColumnKind] = {"f": "number", "O": "text", "M": "date", "b": "boolean"}


@dataclass(frozen=True, eq=False, kw_only=True)
class ColumnInfo:
    """What is known of a column as a whole."""

    unit: str = ""
    """`%` for fractions that were written as percentages, or the currency or unit that every cell had."""

    ambiguity: str = ""
    """Why the cells could not be read for certain. Using the column is an error with this message."""

    decimal: str = "."
    """The decimal mark of the source, for text that is later used as numbers. Empty if unknown."""

    is_guessed: bool = False
    """Whether it is text only because some cell fitted no other kind, and not by `types` or the source."""

    conventions: Conventions = Conventions()  # noqa: RUF009
    """How the source writes dates, for text that is later used as dates."""

    period: Period | None = None
    """For dates that stand for a whole week, month or the like: that period. Each date is its start."""

    last_dates: tuple[float, ...] = ()
    """If the rows that were grouped stop well before their last period ends: their last two dates."""

    levels: tuple[str, ...] = ()
    """For text that pandas holds as ordered categories: those, from the least."""

    other: str | None = None
    """The name that a `top` step gave to the remaining values. It comes last."""

    is_written: bool = False
    """Whether its numbers are as the source wrote them, and were not computed."""

    was_number: bool = False
    """For text: whether it is the spelling of numbers that were used as keys, which may be prices."""

    is_sort_key: bool = False
    """Whether a step put the rows in order by it."""

    has_backward_ties: bool = False
    """Whether that step found the rows newest first, and so may have left those of one day backwards."""

    is_grouped_exactly: bool = False
    """Whether it comes from SQL with a GROUP BY, to which `East` and `East ` are two groups."""


_INFO_FIELDS = tuple(each.name for each in fields(ColumnInfo))


@dataclass(frozen=True, eq=False)
class Column(ColumnInfo):
    cells: ExtensionArray
    """Has one of `DTYPES`. Numbers are finite or missing. Dates hold the day and hour as written.

    A long column of repeating text may be a Categorical, with categories that no cell uses; `values` never
    is. Numbers and dates are Categoricals only until they are in a table.
    """

    spelling: ExtensionArray | None = None
    """The source's text for each number, such as `3.10`. For a missing cell it may be a total's label."""

    offsets: ExtensionArray | None = None
    """For each date, the minutes east of UTC that it was written with, as floats. NaN if it had none."""

    merged: ExtensionArray | None = None
    """For numbers, an id that the cells of one merged range of a workbook share. Negative elsewhere."""

    @classmethod
    def of(cls, values: Any, kind: ColumnKind, unit: str = "") -> Column:
        """A column from an array or a list."""
        return cls(pd.array(values, dtype=DTYPES[kind], copy=False), unit=unit)

    @classmethod
    def from_arrow(cls, cells: pa.ChunkedArray) -> Column:
        """A column from Arrow's strings, finite floats, timestamps without a zone, or booleans."""
        if is_encoded(cells):
            array = one_array(cells)
            return cls.from_arrow(pa.chunked_array([array.dictionary])).repeated(codes_of(array))
        if cells.type in (TEXT, pa.string()):
            return cls(DTYPES["text"].__from_arrow__(cells))
        if pa.types.is_boolean(cells.type):
            return cls.of(DTYPES["boolean"].__from_arrow__(cells), "boolean")
        return cls.of(cells.to_numpy(), "date" if pa.types.is_timestamp(cells.type) else "number")

    def with_spelling(self, texts: pa.ChunkedArray) -> Column:
        # As a dictionary, steps move the cells' positions and never copy the text.
        spelling = one_array(texts)
        if not is_encoded(spelling):
            positions = pa.array(np.arange(len(texts), dtype=np.int32))
            spelling = pa.DictionaryArray.from_arrays(positions, spelling, safe=False)
        return replace(self, spelling=pd.arrays.ArrowExtensionArray(spelling))

    def with_offsets(self, minutes: NDArray[Any]) -> Column:
        return replace(self, offsets=pd.array(minutes, dtype=np.float32))

    def with_merged(self, ids: NDArray[Any]) -> Column:
        return replace(self, merged=pd.array(ids, dtype=np.float64))

    def with_cells(self, cells: ExtensionArray) -> Column:
        """A column of other cells, with the same `info`."""
        return Column(cells, **vars(self.info))

    def to_arrow(self) -> pa.ChunkedArray:
        return _chunked(pa.array(expanded(self.cells) if self.kind == "text" else self.values))

    def stored_texts(self) -> pa.ChunkedArray:
        """For a column of text: like `to_arrow`, but a Categorical becomes a dictionary."""
        if not isinstance(self.cells, pd.Categorical):
            return _chunked(pa.array(self.cells))
        # Arrow's own conversion checks every code, which takes as long as a filter.
        codes, texts = self.cells.codes, one_array(_chunked(pa.array(self.cells.categories.array)))
        gaps = codes < 0 if codes.min(initial=0) < 0 else None
        return _chunked(pa.DictionaryArray.from_arrays(pa.array(codes, mask=gaps), texts, safe=False))

    @property
    def info(self) -> ColumnInfo:
        return ColumnInfo(**{name: getattr(self, name) for name in _INFO_FIELDS})

    @property
    def arrays(self) -> dict[str, ExtensionArray]:
        """The cells and what is known of each, by field."""
        return {name: array for name in ARRAY_FIELDS if (array := getattr(self, name)) is not None}

    @property
    def values(self) -> pd.Series[Any]:
        return pd.Series(expanded(self.cells), copy=False)

    @property
    def kind(self) -> ColumnKind:
        return kind_of_cells(self.cells)

    @cached_property
    def is_mostly_numbers(self) -> bool:
        """For a column of text: whether most of its filled cells are numbers, and not codes."""
        return survey(self.stored_texts()).means_numbers

    def take(self, rows: NDArray[np.intp], allow_fill: bool = False) -> Column:
        """The cells at `rows`. With `allow_fill`, -1 gives a missing cell."""
        taken: Any = {name: array.take(rows, allow_fill=allow_fill) for name, array in self.arrays.items()}
        return replace(self, **taken)

    def repeated(self, codes: Codes) -> Column:
        """For a short column of text: its cell at each code, where -1 gives a missing cell."""
        if not is_worth_encoding(len(codes), len(self.cells)):
            return self.take(codes.astype(np.intp, copy=False), allow_fill=True)
        return replace(self, cells=categorical(self.cells, codes))

    def has_times(self) -> bool:
        """Whether any of a column's dates is not at midnight."""
        dates = self.values.dropna().to_numpy()
        return bool((dates != dates.astype("datetime64[D]")).any())

    def floats(self) -> NDArray[np.float64]:
        """Numbers, booleans as 0 and 1, or dates as milliseconds. NaN is missing."""
        if self.kind == "date":
            moments = self.cells.to_numpy()
            floats = moments.view(np.int64).astype(np.float64)
            floats[np.isnat(moments)] = np.nan
            return floats
        if self.kind == "boolean":
            return self.cells.to_numpy(np.float64, na_value=np.nan)
        return self.cells.to_numpy()

    def in_utc(self) -> Column:
        """Dates as true instants, for order and subtraction. One without an offset is taken as written."""
        if self.offsets is None:
            return self
        shifts = np.nan_to_num(self.offset_minutes()).astype("timedelta64[m]")
        return Column.of(self.cells.to_numpy() - shifts, "date")

    def zone(self) -> str | None:
        """The one zone to export the times in: their common offset, or else UTC. None if none is needed."""
        minutes = [] if self.offsets is None else self.offsets.dropna().unique().tolist()
        if not any(minutes):
            return None
        return offset_text(minutes[0]) if len(minutes) == 1 else "UTC"

    def offset_minutes(self) -> NDArray[np.float64]:
        return np.full(len(self.cells), np.nan) if self.offsets is None else self.offsets.to_numpy(np.float64)

    def counted_once(self) -> Column:
        """The column with each merged range's number in its first row alone."""
        if self.merged is None:
            return self
        ids = pd.Series(self.merged, copy=False)
        return replace(self, cells=self.values.mask(ids.duplicated() & (ids >= 0)).array, merged=None)

    def as_listed(self) -> Column:
        """For rows that a reader may add up: a merged amount is kept once, a merged year in each row."""
        years = self.values.dropna() if self.merged is not None else None
        return self if years is None or years.between(1800, 2100).all() else self.counted_once()

    def spellings(self) -> pa.ChunkedArray:
        """Each cell's spelling in the source, or null if it is not known."""
        known = pa.nulls(len(self.cells)) if self.spelling is None else pa.array(self.spelling)
        return _chunked(known).cast(TEXT)

    def as_spelt(self) -> Column:
        """Each cell as text, the way its source wrote it if that is known."""
        if self.spelling is None:
            return self.as_text()
        written = self.spellings()
        if written.null_count > self.cells.isna().sum():
            written = pc.coalesce(written, self.as_text().to_arrow())
        return Column.from_arrow(written)

    def as_exported(self) -> Column:
        """As text that loses nothing: times keep their offsets, and a total keeps its label."""
        texts = self.as_text_with_offsets() if self.zone() else self.as_text()
        if self.has_labels():
            texts = Column(texts.values.fillna(self.as_spelt().values).array)
        return texts

    def as_text_with_offsets(self) -> Column:
        codes, minutes = pd.factorize(self.offset_minutes(), use_na_sentinel=False)
        midnight = "" if self.has_times() else "T00:00:00"
        endings = ["" if math.isnan(each) else midnight + offset_text(each) for each in minutes.tolist()]
        return Column((self.texts() + Column.of(endings, "text").take(codes).values).array)

    def has_labels(self) -> bool:
        """Whether the label of a total stands among these numbers or dates."""
        has_gaps = self.spelling is not None and self.cells.isna().any()
        return bool(has_gaps and self.labels().values.notna().any())

    def labels(self) -> Column:
        """The words that stand in the place of a number or a date. Missing in all other rows."""
        rows = np.flatnonzero(self.cells.isna())
        words = self.take(rows).as_spelt().values
        is_label = [isinstance(word, str) and not is_missing(word) for word in words.tolist()]
        places = np.full(len(self.cells), -1)
        places[rows[is_label]] = np.flatnonzero(is_label)
        return Column(words.array).take(places, allow_fill=True)

    def as_text(self) -> Column:
        """Each cell as text, the way JavaScript writes it; dates in ISO form. Missing stays missing."""
        if self.kind == "text":
            return self
        if self.kind == "number":
            return Column.from_arrow(number_texts(self.cells.to_numpy()))
        codes, distinct = self.cells.factorize()
        if self.kind == "date":
            written = iso_texts(np.asarray(distinct))
        else:
            written = ["true" if truth else "false" for truth in distinct]
        return Column.of(written, "text").repeated(codes)

    def texts(self) -> pd.Series[Any]:
        return self.as_text().values


ARRAY_FIELDS = tuple(each.name for each in fields(Column) if each.name not in _INFO_FIELDS)


def kind_of_cells(cells: ExtensionArray) -> ColumnKind:
    return _KINDS[(cells.categories if isinstance(cells, pd.Categorical) else cells).dtype.kind]


def _chunked(cells: pa.Array | pa.ChunkedArray) -> pa.ChunkedArray:
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])
