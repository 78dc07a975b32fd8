"""Stacked areas about a middle line. Only their thickness counts, so a scale bar replaces the axis."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from glass.charts.channels.points import groups
from glass.charts.context import ChartContext
from glass.charts.layout import Label, Panel, Stroke
from glass.charts.marks.area import Area
from glass.charts.marks.mark import AxisNeeds
from glass.charts.scales import ScaleNeeds
from glass.charts.scales.ticks import round_steps

_SCALE_ROOM = 46
_SAMPLE = 4
"""Pixels between the places where a stream is measured for its name."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Stream(Area):
    def centered(self) -> Self:
        stacks = groups(self.points.facet.values, self.points.x.values)[0].codes
        return replace(self, starts=self.starts - np.bincount(stacks, self.points.y.values)[stacks] / 2)

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        reach = np.append(self.starts, self.tops.y.values)
        y = ScaleNeeds(self.points.y, reach, zero=False, margins=(4, _SCALE_ROOM), has_ticks=False)
        return super().needs(context, horizontal)[0], y

    def draw(self, panel: Panel) -> None:
        points = self.points
        edges = {"y": self.tops.y.named("_upper"), "y2": points.y.with_values(self.starts).named("_lower")}
        # A monotone curve passes through each value, and overshoots none.
        style = {"interpolate": "monotone"} | panel.seam(0.5)
        color = self.coloring(panel)
        panel.add(self.path_layer("area", x=points.x, color=color, orient="vertical", **edges, **style))
        self.draw_points(panel)

    def label(self, panel: Panel) -> None:
        if panel.is_first or not self.points.y.scale.shared:
            self._draw_scale_bar(panel)
        if self.points.color.name and not self.labels:
            for path in np.unique(self.paths):
                self.take(np.flatnonzero(self.paths == path))._write_name(panel)
        super().label(panel)

    def _draw_scale_bar(self, panel: Panel) -> None:
        y, per_unit, color = self.points.y, abs(panel.y.length_of(1)), panel.context.color("muted")
        amount = next(round_steps(min(_SCALE_ROOM, panel.box.height / 4) / 2.5 / per_unit, y.unit))
        left, top = panel.box.left + 1, panel.box.top - 3
        bottom = top + amount * per_unit
        panel.canvas.strokes.append(Stroke(left + 3, top, left + 3, bottom, color))
        panel.canvas.strokes += [Stroke(left, end, left + 6, end, color) for end in (top, bottom)]
        panel.canvas.write(Label(y.format.short(np.array([amount])), left + 12, (top + bottom) / 2, color))

    def _write_name(self, panel: Panel) -> None:
        """Writes one stream's name where the stream has the most room."""
        if not self.is_colored[0]:
            return
        xs, upper = panel.pixels(self.tops)
        lower, order = panel.y.pixels(self.points.y.with_values(self.starts)), np.argsort(xs)
        name = self.points.color.take(order[:1]).texts()
        label = Label(name, 0, 0, self.coloring(panel).paint(0).on, "center", weight=700)
        places = np.arange(xs.min(), xs.max(), _SAMPLE)
        if (count := int(label.box(panel.context.zoom).width / _SAMPLE) + 4) > len(places):
            return
        tops, bottoms = (
            sliding_window_view(np.interp(places, xs[order], edge[order]), count) for edge in (upper, lower)
        )
        top, bottom = tops.max(axis=1), bottoms.min(axis=1)
        best = int(np.argmax(bottom - top))
        label = label._replace(x=float(places[best + count // 2]), y=float(top[best] + bottom[best]) / 2)
        panel.canvas.write(label, (np.inf, bottom[best] - top[best] - 2))
