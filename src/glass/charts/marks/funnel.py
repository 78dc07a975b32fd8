"""Centred bars, with a faint neck from each to the next. Their labels replace an axis."""

from dataclasses import dataclass

import numpy as np

from glass.charts.channels.runs import run_starts
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import Layer, Panel
from glass.charts.marks.mark import AxisNeeds
from glass.charts.marks.span import Span


@dataclass(frozen=True, kw_only=True, eq=False)
class Funnel(Span):
    """It is horizontal, and its points are in order of x."""

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        x, y = super().needs(context, horizontal)
        assert x and y
        row_height = 50 if len(self.points) <= 8 else 36
        return x._replace(row_height=row_height), y._replace(has_ticks=False, margins=(0, y.margins[1]))

    def bar_extents(self, panel: Panel) -> tuple[Floats, float]:
        offsets, thickness = super().bar_extents(panel)
        return offsets, min(thickness, abs(panel.x.length_of(0.68)))

    def draw(self, panel: Panel) -> None:
        self._draw_necks(panel)
        super().draw(panel)

    def _draw_necks(self, panel: Panel) -> None:
        firsts = run_starts(self.points.x.values)
        if len(firsts) < 2:
            return
        starts, ends = self.extents(panel)
        lefts, rights = np.minimum.reduceat(starts, firsts), np.maximum.reduceat(ends, firsts)
        # Each neck has two rows: the far edge of one stage, and the near edge of the next.
        stages = np.repeat(np.arange(len(firsts)), 2)[1:-1]
        edges = (
            np.resize([0.5, -0.5], len(stages)) * self.bar_extents(panel)[1] * np.sign(panel.x.length_of(1))
        )
        place = {
            "x": panel.x.pixels(self.points.x)[firsts][stages] + edges,
            "y": lefts[stages],
            "y2": rights[stages],
        }
        style = {"color": panel.context.color("faint"), "opacity": 0.3, "orient": "vertical", "order": False}
        panel.add(Layer("area", place | style, paths=np.arange(len(stages)) // 2, role="fill"))
