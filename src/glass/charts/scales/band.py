"""Categories along an axis."""

import math
from dataclasses import dataclass, replace

import numpy as np

from glass.charts.channels import Categories
from glass.charts.channels.ordering import merged
from glass.charts.scales.axis import Axis, AxisRoom, ScaleNeeds
from glass.charts.text import LINE, longest_word, widest, wrap

_STRIDES = (1, 2, 3, 4, 6, 12, 24, 36, 60, 120)


@dataclass(frozen=True)
class BandScale:
    channel: Categories
    """All the categories, in order."""
    is_tight: bool
    has_grid: bool
    row_height: float
    reverse: bool

    @classmethod
    def of(cls, needs: list[ScaleNeeds], only_present: bool = False) -> BandScale:
        """A facet with a scale of its own shows `only_present` categories."""
        channels = [each.channel for each in needs if isinstance(each.channel, Categories)]
        whole = merged(channels)
        if only_present:
            present = np.concatenate([each.placed_like(whole) for each in channels])
            codes = np.flatnonzero(np.isin(whole.places, present)).tolist() or [0]
            places = whole.places[codes] - whole.places[codes[0]]
            whole = replace(
                whole,
                labels=[whole.labels[code] for code in codes],
                spellings=tuple(whole.keys[code] for code in codes),
                places=places if whole.is_ordered else np.arange(len(codes), dtype=float),
            )
        is_tight = needs[0].is_tight and not any(each.step for each in needs)
        row_height = max(each.row_height for each in needs)
        return cls(whole, is_tight, needs[0].has_grid, row_height, whole.scale.reverse)

    def axis(self, room: AxisRoom) -> Axis:
        places = self.channel.places
        margin = 0.1 if self.is_tight and len(places) > 1 else 0.5
        ends = float(places[0]) - margin, float(places[-1]) + margin
        # Categories read from the top down.
        domain = ends if room.is_horizontal != self.reverse else ends[::-1]
        axis = Axis(self.channel, domain, places.tolist(), [], has_grid=self.has_grid, is_tight=self.is_tight)
        band = room.length / (ends[1] - ends[0])
        if room.is_horizontal:
            return self._horizontal(axis, band, room.zoom)
        return self._vertical(axis, band, room)

    def _vertical(self, axis: Axis, band: float, room: AxisRoom) -> Axis:
        if self.channel.is_ordered and len(self.channel.labels) > 31:
            return self._thinned(axis, LINE * room.zoom * 1.3 / band, room.depth / room.zoom)
        labels = [wrap(label, room.depth / room.zoom, 5) for label in self.channel.labels]
        lines = max(map(len, labels))
        pitch = LINE * room.zoom * lines + (4 if lines > 1 else 0)
        return replace(axis, labels=labels, least_length=pitch * abs(axis.domain[1] - axis.domain[0]))

    def _horizontal(self, axis: Axis, band: float, zoom: float) -> Axis:
        """Horizontal labels if they fit, wrapped if need be; or else every few of them, or turned."""
        names, is_ordered = self.channel.labels, self.channel.is_ordered
        is_few, longest = self.channel.places[-1] < 12, widest(names)
        # Labels that stagger on a phone read better than ones broken in three everywhere.
        fits = [(zoom, 1), (zoom, 2), (1, 1), (1, 2), (zoom, 3), (1, 3), (zoom, 6)]
        if is_ordered and (self.is_tight or not is_few):
            fits = [(zoom, 1), (1, 1)] if is_few else [(zoom, 1)]
        for scale, lines in fits:
            room = band / scale - 6
            if longest <= room * lines and (lines == 1 or max(map(longest_word, names)) <= room):
                labels = [wrap(name, room, lines + 1) for name in names]
                if max(map(len, labels)) <= lines:
                    axis = replace(axis, labels=labels, has_tick_marks=self.is_tight)
                    return replace(axis, staggers=scale < zoom, is_crowded=lines > 3)
        is_numbered = all(name[-1:].isdigit() for name in names)
        if (is_ordered and (is_numbered or self.is_tight or not is_few)) or (is_numbered and longest < 34):
            return self._thinned(axis, (longest * zoom + 12) / band, 240)
        lines = min(max(int(band / (LINE * zoom) - 0.3), 1), 4)
        angle = 45 if band * math.sin(math.pi / 4) >= LINE * zoom and longest < 150 else 90
        room = min(max(1.3 * longest / lines, 150, *map(longest_word, names)), 260)
        turned = self._thinned(axis, LINE * zoom / band, room, lines)
        return replace(turned, angle=angle, is_crowded=not is_ordered and (angle == 90 or longest > 100))

    def _thinned(self, axis: Axis, least_gap: float, room: float, lines: int = 1) -> Axis:
        stride = next((each for each in _STRIDES if each >= least_gap), least_gap)
        ticks: list[float] = []
        labels = []
        for place, name in zip(axis.ticks, self.channel.labels, strict=True):
            if not ticks or place - ticks[-1] >= stride:
                ticks.append(place)
                labels.append(wrap(name, room, lines))
        return replace(axis, ticks=ticks, labels=labels, has_tick_marks=stride > 1)
