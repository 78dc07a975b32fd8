"""Puts a column's different values in order, as categories."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels.categories import Categories
from glass.charts.channels.quantity import ISO_DATE
from glass.charts.context import ChartContext, RowIndices
from glass.errors import quoted
from glass.labels import clean
from glass.table import Column
from glass.table.cells.numbers import read_number
from glass.table.order import places_in_time, sort_keys
from glass.words import Words


class Distinct(NamedTuple):
    """The different values of a column, in the order of the rows."""

    labels: list[str]
    spellings: list[str]
    """How a block writes each value."""
    places: list[int] | None
    """Each value's position, if the values have an order of their own, as months do."""
    other: str | None = None
    """The label that stands for all the rest, and so comes last."""

    @classmethod
    def of_texts(cls, texts: list[str], blank: str, locale: str) -> Distinct:
        labels = [clean(text) or blank for text in texts]
        return cls(labels, labels, _places_of(tuple(labels), locale))

    def with_other(self, name: str, usual: str) -> Distinct:
        """`name` is what a `top` step calls the remaining values. Its default becomes the `usual` word."""
        other = usual if name == Words().other else name
        return self._replace(labels=[other if each == name else each for each in self.labels], other=other)

    def arranged(self, name: str, codes: RowIndices, scale: Scale, blank: str, is_axis: bool) -> Categories:
        """`codes` gives each row's value, or -1 for none. A domain filters an axis, but not a legend."""
        labels, spellings = [*self.labels, blank], [*self.spellings, blank]
        order = list(range(len(self.labels)))
        if self.places:
            order.sort(key=self.places.__getitem__)
        if (codes < 0).any():
            # Among names, the blank stands where it first appears. Among times, it goes last.
            turn = len(order) if self.places else int(codes[: np.argmax(codes < 0)].max(initial=-1)) + 1
            order.insert(turn, -1)
        shown = sorted(dict.fromkeys(labels[index] for index in order), key=lambda label: label == self.other)
        if scale.domain:
            by_spelling = dict(zip(spellings, labels, strict=True))
            texts = (clean(each.text) or blank for each in scale.domain)
            listed = [by_spelling.get(text, text) for text in texts]
            shown = list(dict.fromkeys(listed if is_axis else listed + shown))
        places = np.arange(len(shown), dtype=float)
        if is_axis and not scale.domain and self.places and len(set(self.places)) == len(shown):
            # Absent periods leave gaps, unless the axis would be mostly gaps.
            spaced = np.sort(self.places) - float(min(self.places))
            places = spaced if spaced[-1] < max(4 * len(shown), 60) else places
        by_label = dict(zip(shown, places.tolist(), strict=True))
        values = np.array([by_label.get(label, np.nan) for label in labels])[codes]
        spelt = dict(zip(labels, spellings, strict=True))
        written = tuple(spelt.get(label, label) for label in shown)
        return Categories(name, values, shown, places, scale, written, bool(self.places), self.other)


def merged(channels: list[Categories]) -> Categories:
    """The first channel's categories, and those that only the others have."""
    first = channels[0]
    labels = dict(zip(first.keys, first.labels, strict=True))
    for channel in channels[1:]:
        labels = labels | dict(zip(channel.keys, channel.labels, strict=True)) | labels
    if len(labels) == len(first.labels):
        return first
    keys = list(labels)
    places = _places_of(tuple(keys)) if first.is_ordered else None
    numbers = [number for key in keys if (number := read_number(key)) is not None]
    if first.is_ordered and not places and len(numbers) == len(keys):
        places = ranks(numbers)
    distinct = Distinct(list(labels.values()), keys, places, first.other)
    both = distinct.arranged(first.name, np.zeros(0, np.intp), first.scale, "", is_axis=True)
    return replace(both, is_titled=first.is_titled)


def count_down(names: list[str]) -> bool:
    """Whether names differ only in their numbers, and those fall, as in `Week 10`, `Week 9`."""
    are_alike = len({re.sub(r"\d+", "", name) for name in names}) == 1 and len(names) > 1
    return are_alike and bool((np.diff(sort_keys(Column.of(names, "text"))) < 0).all())


def warn_if_backwards(context: ChartContext, times: Categories, reference: Text) -> None:
    """For kinds that take the order of the rows for that of time."""
    if not (times.is_ordered or times.scale.domain or context.table.is_sorted) and count_down(times.labels):
        problem = (
            f"{quoted(reference)} runs from {quoted(times.labels[0])} down to {quoted(times.labels[-1])}"
        )
        context.warn(
            f"{problem}, so time runs backwards; add `- sort: [{quoted(reference)}]`", reference.line
        )


def ranks(values: list[str] | list[float] | list[int]) -> list[int]:
    places: list[int] = np.argsort(np.argsort(values)).tolist()
    return places


@lru_cache(maxsize=64)
def _places_of(labels: tuple[str, ...], locale: str = "") -> list[int] | None:
    """Cached, since the same months recur from chart to chart."""
    texts = list(labels)
    places = places_in_time(texts, locale)
    return ranks(texts) if not places and texts and all(map(ISO_DATE.fullmatch, texts)) else places
