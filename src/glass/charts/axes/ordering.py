"""Puts a column's different values in order, as categories."""

from typing import NamedTuple

import numpy as np

from glass.block.model import Scale
from glass.charts.axes.categories import BLANK, Categories
from glass.charts.axes.periods import places_in_time
from glass.charts.axes.quantity import ISO_DATE
from glass.charts.request import Rows
from glass.charts.text import clean


class Distinct(NamedTuple):
    """The different values of a column, in the order of the rows."""

    labels: list[str]
    spellings: list[str]
    """How a block writes each."""
    places: list[int] | None
    """Where each belongs, if they have an order of their own."""

    @classmethod
    def of_texts(cls, texts: list[str]) -> "Distinct":
        labels = [clean(text) or BLANK for text in texts]
        places = places_in_time(labels)
        if not places and labels and all(map(ISO_DATE.fullmatch, labels)):
            places = ranks(labels)
        return cls(labels, labels, places)

    def arranged(self, name: str, codes: Rows, scale: Scale, is_axis: bool) -> Categories:
        """`codes` gives each row's value, or -1 for none. A domain filters an axis, but not a legend."""
        labels, spellings = [*self.labels, BLANK], [*self.spellings, BLANK]
        order = (
            np.argsort(self.places, kind="stable").tolist() if self.places else list(range(len(self.labels)))
        )
        if (codes < 0).any():
            # Among names the blank one keeps its turn. It has no place in time, so there it goes last.
            turn = len(order) if self.places else int(codes[: np.argmax(codes < 0)].max(initial=-1)) + 1
            order.insert(turn, -1)
        shown = list(dict.fromkeys(labels[index] for index in order))
        if scale.domain:
            by_spelling = dict(zip(spellings, labels, strict=True))
            listed = [
                by_spelling.get(text, text) for text in (clean(each.text) or BLANK for each in scale.domain)
            ]
            shown = list(dict.fromkeys(listed if is_axis else listed + shown))
        places = np.arange(len(shown), dtype=float)
        if is_axis and not scale.domain and self.places and len(set(self.places)) == len(shown):
            # Absent periods leave their gaps, unless there would be little else.
            spaced = np.sort(self.places) - float(min(self.places))
            places = spaced if spaced[-1] < max(4 * len(shown), 12) else places
        by_label = dict(zip(shown, places.tolist(), strict=True))
        values = np.array([by_label.get(label, np.nan) for label in labels])[codes]
        spelt = dict(zip(labels, spellings, strict=True))
        written = tuple(spelt.get(label, label) for label in shown)
        return Categories(name, values, shown, places, scale, written, is_ordered=bool(self.places))


def ranks(values: list[str] | list[float]) -> list[int]:
    places: list[int] = np.argsort(np.argsort(values)).tolist()
    return places
