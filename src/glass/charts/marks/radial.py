"""Bars and areas on a dial."""

import math
from dataclasses import dataclass

import numpy as np

from glass.charts.channels import Points, Quantity, series
from glass.charts.channels.runs import runs, split_runs
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.layout import Layer, LegendEntry, Panel
from glass.charts.layout.dial import Dial, dial_height
from glass.charts.marks.bar import Bar
from glass.charts.marks.mark import AxisNeeds, Mark
from glass.charts.marks.shapes import circles
from glass.charts.marks.trace import Trace
from glass.charts.scales import ColorScale


@dataclass(frozen=True, kw_only=True, eq=False)
class _OnDial(Mark):
    points: Points[Quantity]

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        return None, None

    def height(self, context: ChartContext, width: float) -> float:
        return dial_height(self.points.x, width)

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        """It opens with the title of y, since the rings have no axis to carry one."""
        y = self.points.y
        return [LegendEntry(y.title), *super().legend(colors)]


@dataclass(frozen=True, kw_only=True, eq=False)
class RadialBar(_OnDial, Bar):
    reach: Quantity | None = None
    """The ends of the bars of all facets, if they share a scale."""

    def _dial(self, panel: Panel) -> Dial:
        return Dial.of(panel, self.points.x, self.reach or self.ends, has_bars=True)

    def _angles(self, dial: Dial) -> tuple[Floats, float]:
        """The middle of each bar, and how wide they are."""
        points, padding = self.points, self.points.x.scale.padding
        step = math.tau / (dial.around.domain[1] - dial.around.domain[0])
        breadth = min(step * (1 - (padding if padding is not None and padding < 1 else 0.12)), 1.2)
        if not points.dodge:
            return dial.angles(points.x), breadth
        count = len(points.dodge.labels)
        return dial.angles(points.x) + ((points.dodge.values + 0.5) / count - 0.5) * breadth, breadth / count

    def draw(self, panel: Panel) -> None:
        dial = self._dial(panel)
        dial.draw_grid(panel)
        middles, breadth = self._angles(dial)
        inner, outer = np.sort([dial.radii(self.starts), dial.radii(self.ends.values)], axis=0)
        place = {"x": dial.circle.x, "y": dial.circle.y, "radius": outer, "radius2": inner}
        turn = {"theta": middles - breadth / 2, "theta2": middles + breadth / 2}
        seam = panel.seam(0.75 if breadth > 0.05 else 0)
        panel.add(self.layer("arc", color=self.coloring(panel), **place, **turn, **seam))

    def label(self, panel: Panel) -> None:
        dial = self._dial(panel)
        dial.label(panel)
        if self.labels:
            angles, breadth = self._angles(dial)
            inner, outer = dial.radii(self.starts), dial.radii(self.ends.values)
            middles = (inner + outer) / 2
            rooms = np.minimum(np.abs(outer - inner), breadth * middles)
            self.label_inside(panel, self.points.y.short_texts(), *dial.pixels(angles, middles), rooms, rooms)


@dataclass(frozen=True, kw_only=True, eq=False)
class RadialArea(_OnDial, Trace):
    """Each series is an outline, filled from the ring of zero. One that goes all the way round is closed."""

    def _dial(self, panel: Panel) -> Dial:
        return Dial.of(panel, self.whole.x, (self.whole if self.points.y.scale.shared else self.points).y)

    def draw(self, panel: Panel) -> None:
        dial = self._dial(panel)
        dial.draw_grid(panel)
        outlines = self.take(self._closed_rows())
        self._draw_fills(panel, dial, outlines)
        x, y = dial.pixels(dial.angles(outlines.points.x), dial.radii(outlines.points.y.values))
        coloring, width = outlines.coloring(panel), panel.context.theme.chart.line_width
        style = {"strokeWidth": width * (0.5 if len(self.points) > 200 else 0.9), "order": False}
        fields = {"x": x.round(2), "y": y.round(2), "color": coloring, "strokeDash": coloring.dashes()}
        panel.add(outlines.path_layer("line", **fields, **style))
        self._draw_dots(panel, dial)
        pixels = dial.pixels(dial.angles(self.points.x), dial.radii(self.points.y.values))
        self.add_trails(panel, *pixels, is_round=True)

    def _closed_rows(self) -> RowIndices:
        """The rows, with the first of a stretch again after its last if it is a whole turn."""
        x, (first, last) = self.points.x.values, (self.whole.x.values.min(), self.whole.x.values.max())
        low, high = self.points.x.domain() if isinstance(self.points.x, Quantity) else (-np.inf, np.inf)
        # A `domain` may leave much of the turn empty.
        gap = (high - low) - (last - first) if np.isfinite(high - low) else 0

        def is_whole_turn(xs: Floats) -> bool:
            return bool(len(xs) > 2 and (xs[0], xs[-1]) == (first, last) and gap <= 1.5 * np.diff(xs).max())

        stretches = split_runs(self.paths)
        return np.concatenate(
            [np.append(rows, rows[0]) if is_whole_turn(x[rows]) else rows for rows in stretches]
        )

    def _draw_fills(self, panel: Panel, dial: Dial, outlines: RadialArea) -> None:
        """Out along each outline, and back along the ring of zero."""
        count = len(outlines.points)
        there_and_back = np.append(np.arange(count), np.arange(count)[::-1])
        turns = runs(outlines.paths)
        order = np.argsort(turns[there_and_back], kind="stable")
        corners = outlines.take(there_and_back[order])
        values = np.where(order < count, corners.points.y.values, 0)
        x, y = dial.pixels(dial.angles(corners.points.x), dial.radii(values))
        opacity = 0.3 if series.lines_of(self.points)[-1] == 0 else 0.14
        style = {"interpolate": "linear-closed", "filled": True, "order": False, "opacity": opacity}
        fields = {"x": x.round(2), "y": y.round(2), "color": corners.coloring(panel)}
        panel.add(Layer("line", fields | style, paths=corners.paths, role="fill"))

    def _draw_dots(self, panel: Panel, dial: Dial) -> None:
        """Dots show where points are few or no line joins them. The rest appear under the pointer."""
        sizes = np.bincount(self.paths)[self.paths]
        is_shown = (sizes == 1) | (len(np.unique(self.whole.x.values)) <= 12)
        rows = np.flatnonzero(is_shown | self._has_tip() if panel.context.in_page else is_shown)
        if len(rows):
            dots = self.take(rows)
            x, y = dial.pixels(dial.angles(dots.points.x), dial.radii(dots.points.y.values))
            style = {"color": dots.coloring(panel), "opacity": is_shown[rows].astype(int)}
            panel.add(circles(dots, x, y, np.where(is_shown[rows], 3.5, 5.5), **style))

    def label(self, panel: Panel) -> None:
        self._dial(panel).label(panel)
