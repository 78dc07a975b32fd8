"""A band with a dashed line along its middle."""

from dataclasses import dataclass

import numpy as np

from glass.charts.layout import Layer, LegendEntry, Panel
from glass.charts.marks.ribbon import Ribbon
from glass.charts.scales import ColorScale

_DASH = (5, 4)


@dataclass(frozen=True, kw_only=True, eq=False)
class EnvelopeBand(Ribbon):
    middle_title: str

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        """In grey, since it stands for the band of every series."""
        grey = colors.context.color("muted")
        bands = [entry._replace(fill=grey) for entry in super().legend(colors)]
        return [LegendEntry(self.middle_title, grey, "line", _DASH), *bands]

    def draw(self, panel: Panel) -> None:
        super().draw(panel)
        points = self.points
        assert points.y2
        middle = points.y.with_values((points.y.values + points.y2.values) / 2).named(self.middle_title)
        fields = {"x": points.x, "y": middle, "color": self.coloring(panel), "order": False}
        tips = [self.middle_title] * len(np.unique(self.paths))
        style = {"strokeWidth": 1.25, "strokeDash": _DASH}
        panel.add(Layer("line", fields | style, tips=tips, paths=self.paths))
