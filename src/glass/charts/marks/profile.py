"""Lines across parallel axes, which it draws itself. A missing value breaks its line."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.context import Context, Floats
from glass.charts.layout.canvas import Stroke
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box
from glass.charts.layout.panel import Panel
from glass.charts.marks.mark import STROKES, Mark
from glass.charts.marks.shapes import links
from glass.charts.scales.axis import Axis, Needs, Room
from glass.charts.scales.band import BandScale
from glass.charts.scales.continuous import ContinuousScale
from glass.charts.text import BOLD, LINE, longest_word, widest, wrap

_GAP = 7
"""From an axis to its labels."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile(Mark):
    depth = STROKES
    symbol = "line"

    dimensions: list[Channel]
    """With the rows of all facets, which `row_keys` index."""
    lies_down: bool | None
    """Whether the axes run from left to right. With None they do if their titles would not fit above."""

    def highlight_channels(self) -> list[Channel | None]:
        return [self.points.color, self.points.name, *self.dimensions]

    def _are_level(self, context: Context, width: float) -> bool:
        if self.lies_down is not None:
            return self.lies_down
        room = self._title_room(context, width)
        names = [label for each in self.dimensions if isinstance(each, Categories) for label in each.labels]
        titles = [each.name for each in self.dimensions]
        is_tight = any(longest_word(title) > room or len(wrap(title, room, 4)) > 3 for title in titles)
        return (
            is_tight
            or room < 40
            or (len(names) <= 12 and max(map(longest_word, names), default=0) > room * 1.1)
        )

    def _title_room(self, context: Context, width: float) -> float:
        return (width / len(self.dimensions) - 6) / context.zoom / BOLD

    def height(self, context: Context, width: float) -> float:
        if self._are_level(context, width):
            return len(self.dimensions) * (2 * LINE * context.zoom + 34)
        most = max((len(each.labels) for each in self.dimensions if isinstance(each, Categories)), default=0)
        return max(min(360, width), min(most, 40) * LINE * context.zoom + 60)

    def _axes(self, panel: Panel) -> tuple[list[Axis], Floats, tuple[float, float]]:
        """The axes, the pixel at which each stands, and those at which they all start and end."""
        box, context, count = panel.box, panel.context, len(self.dimensions)
        line, is_level = LINE * context.zoom, self._are_level(context, box.width)
        if is_level:
            places, ends = (
                np.linspace(box.top + line + 6, box.bottom - line - _GAP, count),
                (box.left + 4, box.right - 4),
            )
        else:
            places = box.left + (np.arange(count) + 0.5) * box.width / count
            above = max(len(label.lines) for label in self._titles(panel, places)) * line
            ends = box.bottom - line / 2 - 2, box.top + above + line / 2 + 4
        room = Room(abs(ends[1] - ends[0]) * 0.7, is_level, context.zoom, box.width / count - _GAP - 6)
        return [self._axis(each, room) for each in self.dimensions], places, ends

    def _axis(self, channel: Channel, room: Room) -> Axis:
        if isinstance(channel, Categories):
            return BandScale.of([Needs(channel)]).axis(room._replace(length=room.length / 0.7))
        own = channel if channel.scale.shared else channel.take(self.row_keys())
        return ContinuousScale.of([Needs(own, zero=False)]).axis(room)

    def _titles(self, panel: Panel, places: Floats) -> list[Label]:
        box, context = panel.box, panel.context
        text, line = context.color("text"), LINE * context.zoom
        pairs = zip(self.dimensions, places.tolist(), strict=True)
        if self._are_level(context, box.width):
            room = (box.width - 8) / context.zoom / BOLD
            return [
                Label(wrap(each.name, room, 1), box.left + 4, y - line / 2 - 3, text, role="halo", weight=700)
                for each, y in pairs
            ]
        room = self._title_room(context, box.width)
        return [
            Label(wrap(each.name, room, 4), x, box.top + line / 2, text, "center", weight=700)
            for each, x in pairs
        ]

    def draw(self, panel: Panel) -> None:
        (axes, places, (start, end)), keys = self._axes(panel), self.row_keys()
        pairs = zip(axes, self.dimensions, strict=True)
        shares = np.transpose([axis.shares(each.values[keys]) for axis, each in pairs])
        is_level = self._are_level(panel.context, panel.box.width)
        paths = [_path(places.tolist(), row, is_level) for row in (start + shares * (end - start)).tolist()]
        coloring, crowd = self.coloring(panel), np.log10(len(self.dimensions[0].values))
        style: dict[str, Any] = {
            "opacity": np.full(len(keys), np.interp(crowd, [1, 2, 3, 4], [0.9, 0.55, 0.2, 0.05]).round(2)),
            "strokeWidth": np.full(len(keys), np.interp(crowd, [1, 2.5], [2, 1]).round(1)),
        }
        if self.is_muted is not None and np.count_nonzero(~self.is_muted) <= 30:
            style["opacity"][~self.is_muted], style["strokeWidth"][~self.is_muted] = 1, 2.5
        ends = {"strokeCap": "round", "strokeJoin": "round", "strokeDash": coloring.dashes()}
        panel.add(links(self, paths, color=coloring, **style, **ends))

    def label(self, panel: Panel) -> None:
        (axes, places, (start, end)), canvas, context = self._axes(panel), panel.canvas, panel.context
        is_level, bounds = self._are_level(context, panel.box.width), panel.box
        for title in self._titles(panel, places):
            canvas.write(title, box=bounds)
        for axis, place in zip(axes, places.tolist(), strict=True):
            ticks = (start + axis.shares(np.array(axis.ticks)) * (end - start)).tolist()
            spine = Stroke(place, start, place, end, context.color("muted"))
            strokes = [spine, *(Stroke(place - 3, at, place + 3, at, spine.color) for at in ticks)]
            canvas.strokes += map(_turned, strokes) if is_level else strokes
            for at, lines in zip(ticks, axis.labels, strict=True):
                label = Label(lines, place, at, context.color("text"), role="halo")
                choices = (
                    _beneath(label, panel.box, context.zoom) if is_level else _beside(label, context.zoom)
                )
                canvas.write_best(choices, bounds)


def _turned(stroke: Stroke) -> Stroke:
    return stroke._replace(x=stroke.y, y=stroke.x, x2=stroke.y2, y2=stroke.x2)


def _beside(label: Label, zoom: float) -> list[Label]:
    label = label._replace(y=label.y - (len(label.lines) - 1) * LINE * zoom / 2)
    return [label._replace(x=label.x - _GAP, align="right"), label._replace(x=label.x + _GAP)]


def _beneath(label: Label, box: Box, zoom: float) -> list[Label]:
    """A label whose x is that of its axis and whose y is along it, turned. At the ends it moves inwards."""
    half = widest(label.lines) * zoom / 2 + 1
    x = min(max(label.y, box.left + half), box.right - half)
    return [label._replace(x=x, y=label.x + 3 + LINE * zoom / 2, align="center")]


def _path(places: list[float], pixels: list[float], is_level: bool) -> str:
    """A value with no neighbour is a stroke of no length, which its round ends make a dot."""
    path, is_drawing = "", False
    for place, pixel in zip(places, pixels, strict=True):
        if is_present := not math.isnan(pixel):
            point = f"{pixel:.1f},{place:.1f}" if is_level else f"{place:.1f},{pixel:.1f}"
            path += f"L{point}" if is_drawing else f"M{point}h0"
        is_drawing = is_present
    return path
