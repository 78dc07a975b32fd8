"""What a chart shows, in words: the source of its tooltips, its description and its folded table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glass.charts.axes.columns import Dimension
from glass.charts.axes.quantity import Quantity
from glass.charts.request import Floats

_LONGEST = 300


class Field(NamedTuple):
    name: str
    texts: list[str]
    is_number: bool = False

    @classmethod
    def of(cls, dimension: Dimension) -> "Field":
        is_number = isinstance(dimension, Quantity) and not dimension.is_date
        return cls(dimension.name, [shortened(text) for text in dimension.texts()], is_number)


@dataclass(frozen=True)
class Readings:
    keys: list[Field]
    """What tells one mark from another."""
    amounts: list[Field]
    """What each mark stands for. The first is the one to describe."""
    values: Floats
    """The numbers of that first amount."""
    total: int
    """How many readings there are, of which these may be a selection."""

    @classmethod
    def of(cls, keys: Sequence[Dimension], amount: Dimension, *more: Field, total: int = 0) -> "Readings":
        amounts = [Field.of(amount), *more]
        fields: list[Field] = []
        for key in keys:
            if key.name and (field := Field.of(key))[:2] not in [each[:2] for each in fields + amounts]:
                fields.append(field)
        return cls(fields, amounts, amount.values, total or len(amount.values))

    @property
    def fields(self) -> list[Field]:
        return self.keys + self.amounts

    def tips(self) -> list[str]:
        names = [shortened(field.name) for field in self.fields]
        lines = [
            [f"{name}: {text}" for text in each.texts] for name, each in zip(names, self.fields, strict=True)
        ]
        return ["\n".join(parts) for parts in zip(*lines, strict=True)]

    def summary(self, kind: str) -> str:
        amount = self.amounts[0]
        by = " by " + " and ".join(key.name for key in self.keys) if self.keys else ""
        opening = f"{kind} of {amount.name}{by}."
        if not amount.is_number:
            return f"{opening} It has {self.total:,} marks."
        least, most = (
            self._reading(int(row)) for row in (np.nanargmin(self.values), np.nanargmax(self.values))
        )
        if self.total == 1:
            return f"{opening} Its one value is {least}."
        return f"{opening} Its {self.total:,} values range from {least} to {most}."

    def _reading(self, row: int) -> str:
        place = ", ".join(key.texts[row] for key in self.keys)
        return self.amounts[0].texts[row] + (f" ({place})" if place else "")


def shortened(text: str) -> str:
    """A long cell would otherwise be repeated in full for every mark that it names."""
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
