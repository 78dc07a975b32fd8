"""Axes side by side, one for each of several columns."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from glass.charts.channels import Categories, Channel
from glass.charts.context import ChartContext, Floats
from glass.charts.layout.canvas import Canvas, Stroke
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box
from glass.charts.scales import Axis, AxisRoom, BandScale, ContinuousScale, ScaleNeeds
from glass.charts.text import BOLD, LINE, longest_word, widest, wrap

_GAP = 7
"""From an axis to its labels."""
_HEIGHT = 360


@dataclass(frozen=True)
class ParallelAxes(ABC):
    context: ChartContext
    dimensions: list[Channel]
    box: Box

    @abstractmethod
    def wanted_height(self) -> float: ...

    @property
    @abstractmethod
    def axes(self) -> list[Axis]: ...

    @property
    @abstractmethod
    def places(self) -> list[float]:
        """The pixel at which each axis stands."""

    @property
    @abstractmethod
    def ends(self) -> tuple[float, float]:
        """The pixels at which all the axes start and end."""

    @abstractmethod
    def point(self, place: float, pixel: float) -> tuple[float, float]:
        """The x and y of a pixel along the axis at a place."""

    @abstractmethod
    def titles(self) -> list[Label]: ...

    @abstractmethod
    def _choices(self, label: Label) -> list[Label]:
        """Where a label that stands on its tick may go."""

    @property
    def _line(self) -> float:
        return LINE * self.context.zoom

    def pixels(self, axis: Axis, values: Floats) -> Floats:
        start, end = self.ends
        return start + axis.shares(values) * (end - start)

    def draw(self, canvas: Canvas) -> None:
        text, muted = self.context.color("text"), self.context.color("muted")
        bounds = self.box._replace(top=self.box.top - 2, bottom=self.box.bottom + 2)
        for title in self.titles():
            canvas.write(title, box=bounds)
        for axis, place in zip(self.axes, self.places, strict=True):
            start, end = (self.point(place, pixel) for pixel in self.ends)
            canvas.strokes.append(Stroke(*start, *end, muted))
            for at, lines in zip(self.pixels(axis, np.array(axis.ticks)).tolist(), axis.labels, strict=True):
                canvas.strokes.append(Stroke(*self.point(place - 3, at), *self.point(place + 3, at), muted))
                label = Label(lines, *self.point(place, at), text, role="halo")
                canvas.write_best(self._choices(label), bounds)


class VerticalAxes(ParallelAxes):
    """Titles stand above. The outer axes have their labels outside, clear of the lines."""

    def has_room(self) -> bool:
        room, titles = self._title_room, [each.name for each in self.dimensions]
        return room >= 40 and all(
            longest_word(each) <= room and len(wrap(each, room, 4)) < 4 for each in titles
        )

    def wanted_height(self) -> float:
        labels = max(axis.least_length for axis in self._axes(_HEIGHT))
        return max(min(_HEIGHT, self.box.width), min(labels + 90, 3 * _HEIGHT))

    def _margin(self, channel: Channel) -> float:
        names = widest(channel.labels) * self.context.zoom if isinstance(channel, Categories) else 0
        return max(min(names + _GAP + 6, self.box.width / 4), self.box.width / len(self.dimensions) / 2)

    @cached_property
    def places(self) -> list[float]:
        first, *_, last = self.dimensions
        left, right = self.box.left + self._margin(first), self.box.right - self._margin(last)
        places: list[float] = np.linspace(left, right, len(self.dimensions)).tolist()
        return places

    @property
    def _title_room(self) -> float:
        return (self.places[1] - self.places[0] - 6) / self.context.zoom / BOLD

    def titles(self) -> list[Label]:
        y, text = self.box.top + self._line / 2, self.context.color("text")
        return [
            Label(wrap(each.name, self._title_room, 4), x, y, text, "center", weight=700)
            for each, x in zip(self.dimensions, self.places, strict=True)
        ]

    @cached_property
    def ends(self) -> tuple[float, float]:
        above = max(len(title.lines) for title in self.titles()) * self._line
        return self.box.bottom - self._line / 2 - 2, self.box.top + above + self._line / 2 + 4

    def _axes(self, length: float) -> list[Axis]:
        gaps = [*np.diff([self.box.left, *self.places[:-1]]).tolist(), self.box.right - self.places[-1]]
        rooms = (AxisRoom(length, False, self.context.zoom, gap - _GAP - 4) for gap in gaps)
        return list(map(_axis, self.dimensions, rooms, strict=True))

    @cached_property
    def axes(self) -> list[Axis]:
        return self._axes(max(self.ends[0] - self.ends[1], 1))

    def point(self, place: float, pixel: float) -> tuple[float, float]:
        return place, pixel

    def _choices(self, label: Label) -> list[Label]:
        y = label.y - (len(label.lines) - 1) * self._line / 2
        sides = [label._replace(x=label.x - _GAP, y=y, align="right"), label._replace(x=label.x + _GAP, y=y)]
        return sides[::-1] if label.x == self.places[-1] else sides


class HorizontalAxes(ParallelAxes):
    """Each axis has its title above it and its labels beneath."""

    def wanted_height(self) -> float:
        return float(self._rows().sum()) + 34 * (len(self.dimensions) - 1)

    def _rows(self) -> Floats:
        """The height of each axis with its words."""
        lines = [1 + max(map(len, axis.labels), default=1) for axis in self.axes]
        return np.array([count * self._line + 2 * _GAP for count in lines])

    @cached_property
    def places(self) -> list[float]:
        rows = self._rows()
        rows = rows + (self.box.height - rows.sum()) / (len(rows) - 1)
        return [self.box.top + self._line + _GAP + top for top in (rows.cumsum() - rows).tolist()]

    def titles(self) -> list[Label]:
        room, text = (self.box.width - 8) / self.context.zoom / BOLD, self.context.color("text")
        return [
            Label(
                wrap(each.name, room, 1), self.ends[0], y - self._line / 2 - 3, text, role="halo", weight=700
            )
            for each, y in zip(self.dimensions, self.places, strict=True)
        ]

    @property
    def ends(self) -> tuple[float, float]:
        return self.box.left + 4, self.box.right - 4

    @cached_property
    def axes(self) -> list[Axis]:
        room = AxisRoom(self.ends[1] - self.ends[0], True, self.context.zoom)
        axes = [_axis(each, room) for each in self.dimensions]
        # Names that an axis would turn are wrapped, since turned ones would lie along the lines.
        return [self._unturned(axis, room) if axis.angle else axis for axis in axes]

    def _unturned(self, axis: Axis, room: AxisRoom) -> Axis:
        assert isinstance(axis.channel, Categories)
        names, places = axis.channel.labels, axis.channel.places
        width = max(room.length / len(names) / room.zoom - 6, 70)
        return replace(axis, ticks=places.tolist(), labels=[wrap(name, width, 3) for name in names])

    def point(self, place: float, pixel: float) -> tuple[float, float]:
        return pixel, place

    def _choices(self, label: Label) -> list[Label]:
        """At the ends it moves inwards."""
        half = widest(label.lines) * self.context.zoom / 2 + 1
        x = min(max(label.x, self.box.left + half), self.box.right - half)
        return [label._replace(x=x, y=label.y + 3 + self._line / 2, align="center")]


def _axis(channel: Channel, room: AxisRoom) -> Axis:
    if isinstance(channel, Categories):
        return BandScale.of([ScaleNeeds(channel)]).axis(room)
    # Ticks lie over the lines, so there are fewer than a lone axis would have.
    return ContinuousScale.of([ScaleNeeds(channel, zero=False)]).axis(room._replace(length=room.length * 0.7))
