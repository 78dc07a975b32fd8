"""A map's regions, and dots at places on it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from glass.block import Text
from glass.charts.context import ChartContext, Floats, Spec
from glass.charts.geo.atlas import Atlas, path_of, widest_room
from glass.charts.geo.matching import Matches
from glass.charts.geo.projection import ProjectedShape
from glass.charts.layout import Label, Layer, LegendEntry, Panel
from glass.charts.marks.dot import Dot, around
from glass.charts.marks.mark import AxisNeeds, Mark
from glass.charts.marks.shapes import AS_PATH, links, regions
from glass.charts.scales import ColorScale
from glass.charts.text import LINE, balanced, longest_word, wrap
from glass.words import fill

_SMALLEST = 1.5
"""In pixels. A region with a value that would be smaller is drawn as a diamond, so that it can be found."""
_DIAMOND = np.array([[0, -1], [1, 0], [0, 1], [-1, 0], [0, -1]]) * 2.2
_GROUND_OPACITY = 0.55
_MOST_LABELS = 300
_MOST_ABSENT = 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Shape(Mark):
    """`points.x` holds each row's index in `features`."""

    atlas: Atlas
    features: Matches
    absent: list[str]
    """The regions that have rows, but no place on the map."""

    def height(self, context: ChartContext, width: float) -> float:
        return self.atlas.height(width)

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        # No axis names the regions, so they need a legend even if `color` is their own column.
        unnamed = replace(self, points=replace(self.points, x=self.points.y))
        entries, context = Mark.legend(unnamed, colors), colors.context
        drawn = sum(map(len, self._numbers()))
        if entries and drawn < sum(map(any, self.atlas.projected.outlines)) * len(self.points.facet.labels):
            entries.append(
                LegendEntry(context.words.no_data, context.color("border"), "square", opacity=_GROUND_OPACITY)
            )
        if self.absent:
            more = [f"+{len(self.absent) - _MOST_ABSENT}"] if len(self.absent) > _MOST_ABSENT else []
            names = ", ".join(self.absent[:_MOST_ABSENT] + more)
            entries.append(LegendEntry(fill(context.words.not_on_map, names=names), is_notice=True))
        return entries

    def draw(self, panel: Panel) -> None:
        every = self.atlas.outlines(panel.box)
        own = {number for numbers in self._numbers() for number in numbers}
        _draw_ground(panel, [each for number, each in enumerate(every) if number not in own])
        outlines = self._outlines(every)
        # Small regions go on top, where no neighbour's border and no region around them can hide them.
        order = np.argsort([-_extent(each.rings) for each in outlines], kind="stable").tolist()
        if rows := [row for row in order if outlines[row].rings]:
            mark, paths = self.take(np.array(rows)), [_filled(outlines[row]) for row in rows]
            border = panel.seam(_border_width(panel, every))
            panel.add(regions(mark, paths, color=mark.coloring(panel), strokeJoin="round", **border))
        if rows := [row for row in order if outlines[row].lines]:
            mark, paths = self.take(np.array(rows)), [path_of(outlines[row].lines, False) for row in rows]
            style = {"strokeWidth": 2.5, "strokeJoin": "round", "strokeCap": "round"}
            panel.add(links(mark, paths, color=mark.coloring(panel), **style))

    def label(self, panel: Panel) -> None:
        """Within each region that has room, the largest first. A highlighted region's may stand beside it."""
        if not self.labels and self.is_muted is None:
            return
        is_named = isinstance(self.labels, Text) or not self.labels
        assert self.readout
        amounts = self.readout.amounts[0].take(self.row_keys())
        texts = (self.points.name or self.points.x).texts() if is_named else amounts.short_texts()
        outlines, coloring = self._outlines(self.atlas.outlines(panel.box)), self.coloring(panel)
        rows = [row for row in np.flatnonzero(self.is_colored).tolist() if texts[row] and outlines[row].rings]
        for row in sorted(rows, key=lambda row: -_extent(outlines[row].rings))[:_MOST_LABELS]:
            rings, text = outlines[row].rings, texts[row]
            is_written = _extent(rings) > LINE and _write_within(panel, rings, text, coloring.paint(row).on)
            if not is_written and self.is_muted is not None:
                largest = max(rings, key=lambda ring: _extent([ring]))
                x, y = ((largest.min(axis=0) + largest.max(axis=0)) / 2).tolist()
                label = Label(wrap(text, 150, 2), x, y, panel.context.color("text"), role="halo")
                radius = float(np.ptp(largest[:, 0])) / 2
                panel.canvas.write_best(around(label, radius, panel.context.zoom), panel.box)

    def _numbers(self) -> Matches:
        return [self.features[int(index)] for index in self.points.x.values.tolist()]

    def _outlines(self, every: list[ProjectedShape]) -> list[ProjectedShape]:
        return [_joined([every[number] for number in numbers]) for numbers in self._numbers()]


@dataclass(frozen=True, kw_only=True, eq=False)
class MapDot(Dot):
    """A dot on a map."""

    atlas: Atlas
    projected: Floats

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        return None, None

    def height(self, context: ChartContext, width: float) -> float:
        return self.atlas.height(width)

    def draw(self, panel: Panel) -> None:
        _draw_ground(panel, self.atlas.outlines(panel.box))
        super().draw(panel)

    def _position(self, panel: Panel) -> dict[str, Any]:
        return {name: each.round(1) for name, each in zip("xy", self._pixels(panel), strict=True)}

    def _pixels(self, panel: Panel) -> tuple[Floats, Floats]:
        xs, ys = self.atlas.pixels(self.projected, panel.box).T
        return xs, ys


def _draw_ground(panel: Panel, outlines: list[ProjectedShape]) -> None:
    """Features that stand for no row, as one shape that tells nothing of them but their outlines."""
    ground, color = _joined(outlines), panel.context.color
    edge = {"stroke": color("faint"), "strokeWidth": _border_width(panel, outlines), "strokeJoin": "round"}
    fills: tuple[Spec, Spec] = {"fill": color("border"), "fillOpacity": _GROUND_OPACITY}, {"fill": "none"}
    for parts, closes, paint in zip(ground, (True, False), fills, strict=True):
        if parts:
            shape = {"shape": [path_of(parts, closes)]}
            panel.add(Layer("point", AS_PATH | shape | edge | paint, role="ground"))


def _border_width(panel: Panel, outlines: list[ProjectedShape]) -> float:
    """Thinner where there are many regions, which their borders would otherwise hide."""
    side = (panel.box.width * panel.box.height / max(len(outlines), 1)) ** 0.5
    return round(float(np.interp(side, [8, 80], [0.2, 1])), 2)


def _joined(outlines: list[ProjectedShape]) -> ProjectedShape:
    rings = [ring for each in outlines for ring in each.rings]
    return ProjectedShape(rings, [line for each in outlines for line in each.lines])


def _extent(rings: list[Floats]) -> float:
    return max((float((ring.max(axis=0) - ring.min(axis=0)).max()) for ring in rings), default=0)


def _filled(outline: ProjectedShape) -> str:
    rings = outline.rings
    return path_of(rings if _extent(rings) >= _SMALLEST else [rings[0].mean(axis=0) + _DIAMOND], True)


def _write_within(panel: Panel, rings: list[Floats], text: str, color: str) -> bool:
    """On one line if that fits on a phone too, or else on as many as it takes, up to three."""
    for zoom in dict.fromkeys((panel.context.zoom, 1)):
        for count in (1, 2, 3):
            x, y, width = widest_room(rings, LINE * count * zoom - 3)
            room = (width - 4) / zoom
            if room >= longest_word(text) and len(lines := balanced(text, room, 4)) <= count:
                label = Label(lines, x, y - (len(lines) - 1) * LINE / 2, color, "center")
                if panel.canvas.write(label, (width, LINE * count * zoom)):
                    return True
    return False
