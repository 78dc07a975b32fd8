"""Named things in order: along an axis, in a legend, or one to a facet."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from glass.block.model import Scale
from glass.charts.axes.axis import Axis, Room
from glass.charts.request import Floats, Request, Rows
from glass.charts.text import LINE, clean, longest_word, widest, wrap
from glass.errors import BlockError, quoted, unknown
from glass.yamltree import Scalar

BLANK = "(blank)"
_STRIDES = (1, 2, 3, 4, 6, 12, 24, 36, 60, 120)


@dataclass(frozen=True)
class Categories:
    name: str
    values: Floats
    """Each row's place. NaN for a category that the block's domain leaves out."""
    labels: list[str]
    places: Floats
    """Where each label stands: 0, 1, 2 and so on, but for the gaps left by months that are absent."""
    scale: Scale = field(default_factory=Scale)
    spellings: tuple[str, ...] = ()
    """How a block writes each label, where that differs: a date's ISO form."""
    is_ordered: bool = False
    """Whether a reader can tell an unlabelled category from its neighbours."""
    is_titled: bool = True
    is_tight: bool = False
    """Whether the axis ends at the first and last category, as along a line."""
    has_grid: bool = False
    step: float = 1

    @classmethod
    def single(cls, rows: int) -> Self:
        """Stands in for a channel that the block does not use."""
        return cls("", np.zeros(rows), [""], np.zeros(1), is_titled=False)

    @property
    def codes(self) -> Rows:
        """Each row's index in `labels`."""
        is_even = self.places[-1] == len(self.places) - 1 and self.places[0] == 0
        return self.values.astype(np.intp) if is_even else np.searchsorted(self.places, self.values)

    def take(self, rows: Rows) -> Self:
        return replace(self, values=self.values[rows])

    def texts(self) -> list[str]:
        return [self.labels[code] for code in self.codes.tolist()]

    def locate(self, scalar: Scalar) -> float:
        """Where a category written in the block lies."""
        for names in (self.labels, self.spellings):
            if clean(scalar.text) in names:
                return float(self.places[names.index(clean(scalar.text))])
        raise BlockError(unknown(f"{quoted(self.name)} category", scalar.text, self.labels), scalar.line)

    def showable(self, request: Request) -> Self:
        problem = f"of {quoted(self.name)} outside the `domain` will be left out"
        request.warn_of(np.isnan(self.values), problem, self.scale.line_of("domain"))
        return self

    def axis(self, room: Room) -> Axis:
        margin = 0.1 if self.is_tight and len(self.places) > 1 else 0.5
        ends = float(self.places[0]) - margin, float(self.places[-1]) + margin
        # Categories read from the top down.
        domain = ends if room.is_across != self.scale.reverse else ends[::-1]
        band = room.length / (ends[1] - ends[0])
        axis = self._across(domain, band, room.zoom) if room.is_across else self._down(domain, band, room)
        return replace(axis, has_grid=self.has_grid)

    def _down(self, domain: tuple[float, float], band: float, room: Room) -> Axis:
        if self.is_ordered and len(self.labels) > 31:
            return self._thinned(domain, LINE * room.zoom * 1.3 / band, room.depth / room.zoom)
        labels = [wrap(label, room.depth / room.zoom, 5) for label in self.labels]
        lines = max(map(len, labels))
        pitch = LINE * room.zoom * lines + 4 * (lines > 1)
        return Axis(domain, self.places.tolist(), labels, least_length=pitch * abs(domain[1] - domain[0]))

    def _across(self, domain: tuple[float, float], band: float, zoom: float) -> Axis:
        """Level labels if they fit, wrapped if need be; or else every few of them, or turned."""
        is_few, longest = len(self.labels) <= 12, widest(self.labels)
        # Labels that stagger on a phone read better than ones broken in three everywhere.
        fits = [(zoom, 1), (zoom, 2), (1, 1), (1, 2), (zoom, 3), (1, 3), (zoom, 6)]
        if self.is_ordered and (self.is_tight or not is_few):
            fits = [(zoom, 1), (1, 1)] if is_few else [(zoom, 1)]
        for scale, lines in fits:
            room = band / scale - 6
            if longest <= room * lines and (lines == 1 or max(map(longest_word, self.labels)) <= room):
                labels = [wrap(label, room, lines + 1) for label in self.labels]
                if max(map(len, labels)) <= lines:
                    level = Axis(domain, self.places.tolist(), labels, has_tick_marks=self.is_tight)
                    return replace(level, staggers=scale < zoom, is_crowded=lines > 3)
        is_numbered = all(label[-1:].isdigit() for label in self.labels)
        if (self.is_ordered and (is_numbered or self.is_tight or not is_few)) or (
            is_numbered and longest < 34
        ):
            return self._thinned(domain, (longest * zoom + 12) / band, 240)
        lines = min(max(int(band / (LINE * zoom) - 0.3), 1), 4)
        angle = 45 if band * math.sin(math.pi / 4) >= LINE * zoom and longest < 150 else 90
        turned = self._thinned(domain, LINE * zoom / band, min(max(1.3 * longest / lines, 150), 260), lines)
        return replace(turned, angle=angle, is_crowded=not self.is_ordered and (angle == 90 or longest > 100))

    def _thinned(self, domain: tuple[float, float], least_gap: float, room: float, lines: int = 1) -> Axis:
        stride = next((each for each in _STRIDES if each >= least_gap), least_gap)
        ticks: list[float] = []
        labels = []
        for place, label in zip(self.places.tolist(), self.labels, strict=True):
            if not ticks or place - ticks[-1] >= stride:
                ticks.append(place)
                labels.append(wrap(label, room, lines))
        return Axis(domain, ticks, labels, has_tick_marks=stride > 1)
