"""What a mark shows, in words: the source of its tooltips, the description and the table of values."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from glass import errors
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.runs import run_starts, runs
from glass.charts.context import ChartContext, RowIndices
from glass.formats import NumberFormat
from glass.words import fill

_LONGEST = 300
_MOST_COLUMNS = 12


class ReadoutColumn(NamedTuple):
    name: str
    texts: list[str]
    is_number: bool = False

    @classmethod
    def of(cls, channel: Channel) -> ReadoutColumn:
        if isinstance(channel, Quantity):
            return cls(channel.name, channel.texts(), not channel.is_date)
        return cls(channel.name, [shortened(text) for text in channel.texts()])


class Crosstab(NamedTuple):
    """Where each value stands in a table that has a column for each series."""

    keys: list[Channel]
    """What tells one row of that table from another."""
    first_rows: RowIndices
    """For each row of that table, the first value in it."""
    names: list[str]
    rows: RowIndices
    columns: RowIndices


@dataclass(frozen=True, eq=False)
class Readout:
    """A row for each drawn value. The channels hold raw values, and unused or repeated keys are left out."""

    keys: Sequence[Channel | None]
    """What tells one mark from another."""
    amounts: Sequence[Channel]
    """What each mark stands for. The first is the one to describe."""
    total: int = 0
    """How many values there are, if these are a selection."""
    series: Channel | None = None
    """The key that tells lines apart. The table of values has a column for each, where that suits."""

    def __len__(self) -> int:
        return len(self.amounts[0].values)

    @property
    def is_selection(self) -> bool:
        return self.total > len(self)

    @cached_property
    def amount_fields(self) -> list[ReadoutColumn]:
        return [ReadoutColumn.of(amount) for amount in self.amounts]

    @cached_property
    def key_fields(self) -> list[ReadoutColumn]:
        keys: list[ReadoutColumn] = []
        for key in self.keys:
            taken = [each[:2] for each in keys + self.amount_fields]
            if key and key.name and (field := ReadoutColumn.of(key))[:2] not in taken:
                keys.append(field)
        return keys

    @cached_property
    def crosstab(self) -> Crosstab | None:
        """None for one series or many, for more than two amounts, and if two values would share a cell."""
        series = self.series
        if not isinstance(series, Categories) or len(self.amounts) > 2:
            return None
        keys = [key for key in self.keys if key and key.name and key is not series]
        codes, columns = np.unique(series.codes, return_inverse=True)
        if not keys or not 1 < len(codes) <= _MOST_COLUMNS:
            return None
        order = np.lexsort([key.values for key in reversed(keys)])
        rows = np.empty(len(self), np.intp)
        rows[order] = runs(*(key.values[order] for key in keys))
        if np.bincount(rows * len(codes) + columns).max() > 1:
            return None
        first_rows = order[run_starts(rows[order])]
        return Crosstab(keys, first_rows, [series.labels[code] for code in codes], rows, columns)

    def table_rows(self, rows: RowIndices) -> RowIndices:
        """Where these values stand in the table of values. A row of -1 stays so."""
        return np.where(rows < 0, -1, self.crosstab.rows[rows]) if self.crosstab else rows

    def tips(self, rows: list[int]) -> list[str]:
        fields = [(shortened(each.name), each.texts) for each in self.key_fields + self.amount_fields]
        return ["\n".join([f"{name}: {texts[row]}" for name, texts in fields if texts[row]]) for row in rows]

    def summary(self, context: ChartContext, kind: str) -> str:
        words, keys, amount = context.words, self.key_fields, self.amounts[0]
        opening = fill(words.chart_of, kind=kind, name=amount.name)
        if names := [key.name for key in keys]:
            listed = reduce(lambda first, second: fill(words.both, first=first, second=second), names)
            opening = fill(words.chart_of_by, kind=kind, name=amount.name, keys=listed)
        count = NumberFormat(context.locale).integer(self.total or len(self))
        if not self.amount_fields[0].is_number:
            return f"{opening} {fill(words.mark_count, count=count)}"

        def reading(row: np.intp) -> str:
            place = ", ".join(key.texts[row] for key in keys if key.texts[row])
            return self.amount_fields[0].texts[row] + (f" ({place})" if place else "")

        known = np.flatnonzero(~np.isnan(amount.values))
        values = amount.values[known]
        least, most = reading(known[values.argmin()]), reading(known[values.argmax()])
        if (self.total or len(self)) == 1:
            return f"{opening} {fill(words.one_value, value=least)}"
        return f"{opening} {fill(words.value_range, count=count, least=least, most=most)}"


def shortened(text: str) -> str:
    """A long cell would otherwise be repeated in full for every mark that it names."""
    return errors.shortened(text, _LONGEST)
