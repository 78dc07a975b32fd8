"""Named things in order: along an axis, in a legend, or one to a facet."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from glass.block.chart import Scale
from glass.charts.channels.base import BaseChannel
from glass.charts.context import ChartContext, Floats, Mask, RowIndices
from glass.errors import BlockError, quoted, unknown
from glass.labels import clean
from glass.yamltree import Scalar

NO_SCALE = Scale()


@dataclass(frozen=True)
class Categories(BaseChannel):
    """Each row's value is the place of its category, or NaN if the block's domain leaves that out."""

    labels: list[str]
    places: Floats
    """Where each label stands: 0, 1, 2 and so on, with gaps for periods that are absent."""
    scale: Scale = NO_SCALE
    spellings: tuple[str, ...] = ()
    """How a block writes each label, where that differs: a date's ISO form."""
    is_ordered: bool = False
    """Whether a reader can tell an unlabelled category from its neighbours."""
    other: str | None = None
    """The label that stands for all the rest."""

    @classmethod
    def of(cls, name: str, codes: RowIndices, labels: list[str], scale: Scale = NO_SCALE) -> Self:
        return cls(name, codes.astype(float), labels, np.arange(len(labels), dtype=float), scale)

    @classmethod
    def unused(cls, rows: int) -> Self:
        return cls("", np.zeros(rows), [""], np.zeros(1), is_titled=False)

    @property
    def codes(self) -> RowIndices:
        """Each row's index in `labels`."""
        is_even = self.places[-1] == len(self.places) - 1 and self.places[0] == 0
        return self.values.astype(np.intp) if is_even else np.searchsorted(self.places, self.values)

    @property
    def keys(self) -> tuple[str, ...]:
        """What each category is matched by, between the channels of different marks."""
        return self.spellings or tuple(self.labels)

    def in_order(self, order: RowIndices) -> Self:
        """With the labels at these indices side by side."""
        labels, keys = ([names[code] for code in order.tolist()] for names in (self.labels, self.keys))
        values, places = np.argsort(order)[self.codes].astype(float), np.arange(len(order), dtype=float)
        return replace(self, values=values, labels=labels, places=places, spellings=tuple(keys))

    def in_order_of(self, other: Categories) -> Self:
        """As it is, unless `other` has all its labels in another order."""
        places = self.with_values(self.places).placed_like(other)
        is_apart = np.isnan(places).any() or np.isnan(self.values).any()
        return self if is_apart or (np.diff(places) > 0).all() else self.in_order(np.argsort(places))

    def texts(self) -> list[str]:
        return [self.labels[code] for code in self.codes.tolist()]

    short_texts = texts

    def find(self, text: str) -> float | None:
        """The place of the category that a block means by this text, if there is one."""
        for names in (self.labels, self.spellings):
            if clean(text) in names:
                return float(self.places[names.index(clean(text))])
        return None

    def locate(self, scalar: Scalar) -> float:
        """The place of a category written in the block."""
        if (place := self.find(scalar.text)) is None:
            raise BlockError(unknown(f"{quoted(self.name)} category", scalar.text, self.labels), scalar.line)
        return place

    def among(self, texts: list[str]) -> Mask:
        """Which rows have one of these categories."""
        return np.isin(self.values, [place for text in texts if (place := self.find(text)) is not None])

    def placed_like(self, other: Categories) -> Floats:
        """Each row's place among the categories of `other`. NaN where that lacks the row's category."""
        if self.labels is other.labels:
            return self.values
        by_key = dict(zip(other.labels, other.places.tolist(), strict=True))
        by_key |= zip(other.keys, other.places.tolist(), strict=True)
        places = np.array([*(by_key.get(key, np.nan) for key in self.keys), np.nan])
        return places[np.searchsorted(self.places, self.values)]

    def showable(self, context: ChartContext) -> Self:
        problem = f"of {quoted(self.name)} outside the `domain` will be left out"
        context.warn_of(np.isnan(self.values), problem, self.scale.line_of("domain"))
        return self
