"""What a mark shows, in words: the source of its tooltips, the description and the table of values."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from glass.charts.channels.columns import Channel
from glass.charts.channels.quantity import Quantity
from glass.charts.context import Context
from glass.formats import NumberFormat
from glass.words import fill

_LONGEST = 300


class Field(NamedTuple):
    name: str
    texts: list[str]
    is_number: bool = False
    is_date: bool = False

    @classmethod
    def of(cls, channel: Channel) -> "Field":
        if isinstance(channel, Quantity):
            return cls(channel.name, channel.texts(), not channel.is_date, channel.is_date)
        return cls(channel.name, [shortened(text) for text in channel.texts()])


@dataclass(frozen=True, eq=False)
class Readout:
    """A row for each drawn value. The channels hold raw values, and unused or repeated keys are left out."""

    keys: Sequence[Channel]
    """What tells one mark from another."""
    amounts: Sequence[Channel]
    """What each mark stands for. The first is the one to describe."""
    total: int = 0
    """How many values there are, if these are a selection."""

    def __len__(self) -> int:
        return len(self.amounts[0].values)

    @cached_property
    def fields(self) -> list[Field]:
        amounts = [Field.of(amount) for amount in self.amounts]
        keys: list[Field] = []
        for key in self.keys:
            if key.name and (field := Field.of(key))[:2] not in [each[:2] for each in keys + amounts]:
                keys.append(field)
        return keys + amounts

    @cached_property
    def tips(self) -> list[str]:
        columns = [
            [f"{shortened(name)}: {text}" if text else "" for text in texts]
            for name, texts, *_ in self.fields
        ]
        return ["\n".join(filter(None, lines)) for lines in zip(*columns, strict=True)]

    def summary(self, context: Context, kind: str) -> str:
        words, keys, amount = context.words, self.fields[: -len(self.amounts)], self.amounts[0]
        opening = fill(words.chart_of, kind=kind, name=amount.name)
        if names := [key.name for key in keys]:
            listed = reduce(lambda first, second: fill(words.both, first=first, second=second), names)
            opening = fill(words.chart_of_by, kind=kind, name=amount.name, keys=listed)
        count = NumberFormat(context.locale).integer(self.total or len(self))
        if not self.fields[len(keys)].is_number:
            return f"{opening} {fill(words.mark_count, count=count)}"

        def reading(row: np.intp) -> str:
            place = ", ".join(key.texts[row] for key in keys)
            return self.fields[len(keys)].texts[row] + (f" ({place})" if place else "")

        least, most = reading(np.nanargmin(amount.values)), reading(np.nanargmax(amount.values))
        if (self.total or len(self)) == 1:
            return f"{opening} {fill(words.one_value, value=least)}"
        return f"{opening} {fill(words.value_range, count=count, least=least, most=most)}"


def shortened(text: str) -> str:
    """A long cell would otherwise be repeated in full for every mark that it names."""
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
