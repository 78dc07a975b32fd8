"""Areas folded into rows: each band of the amounts starts again from the row's foot, in a stronger shade."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from glass.charts.channels import Categories, Points
from glass.charts.context import ChartContext, Floats, Mask
from glass.charts.layout import Layer, LegendEntry, Panel
from glass.charts.layout.legend import strip_entries
from glass.charts.marks.mark import FILLS, AxisNeeds
from glass.charts.marks.trace import Trace
from glass.charts.scales import Coloring, ColorScale, ColorUse, ScaleNeeds
from glass.words import Words

_GAP = 7


@dataclass(frozen=True, kw_only=True, eq=False)
class Horizon(Trace):
    """`color` names the rows. Amounts below zero hang from a row's top, so they stand out in grey too."""

    z_index = FILLS

    band: float
    """The amount that fills a row's height."""
    words: Words

    @property
    def tops(self) -> Points[Any]:
        """Each point is in the middle of its row."""
        points = self.points
        assert isinstance(points.color, Categories)
        rows = points.color if points.color.name else replace(points.color, labels=[points.y.name])
        placed: Points[Any] = points
        return replace(placed, y=replace(rows, is_titled=bool(rows.scale.label), is_ordered=False))

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        rows = self.tops.y
        return self.x_needs(), ScaleNeeds(rows, row_height=float(np.clip(260 / len(rows.labels), 38, 80)))

    def _signs(self, values: Floats) -> Categories:
        labels = [self.words.above_zero, self.words.below_zero]
        is_signed = (self.whole.y.values < 0).any()
        return Categories.of("", (values < 0).astype(np.intp), labels if is_signed else [""])

    def _shades(self) -> Floats:
        """How opaque each band is, with those beneath it."""
        count = max(math.ceil(round(np.nanmax(np.abs(self.whole.y.values)) / self.band, 9)), 1)
        return (np.arange(1, count + 1) / count) ** 1.2

    def color_use(self) -> ColorUse:
        return ColorUse(self._signs(self.points.y.values), None)

    def coloring(self, panel: Panel) -> Coloring:
        return panel.colors.coloring(self._signs(self.points.y.values), self.is_muted)

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        """A step for each band that some value reaches."""
        y, shades = self.whole.y, self._shades().tolist()
        reach = np.round(np.array([np.nanmin(y.values), np.nanmax(y.values)]) / self.band, 9)
        first, last = min(math.floor(reach[0]), 0), max(math.ceil(reach[1]), 0)
        levels = np.arange(first, last)
        coloring = colors.coloring(self._signs(levels.astype(float)))
        steps = [
            LegendEntry(
                "", coloring.paint(row).fill, "strip", (), 20, shades[level if level >= 0 else -level - 1]
            )
            for row, level in enumerate(levels.tolist())
        ]
        return strip_entries(y.title, steps, y.with_values(np.array([first, last]) * self.band))

    def draw(self, panel: Panel) -> None:
        rows, height = self.tops.y, abs(panel.y.length_of(1)) - _GAP
        # Without a ground of its own, what hangs in one row would seem to belong to the row above.
        names = rows.with_values(np.unique(rows.values))
        ground = {"y": names, "height": height, "x": panel.box.left, "x2": panel.box.right}
        panel.add(Layer("rect", ground | {"fill": panel.context.color("text"), "opacity": 0.05}, role="grid"))
        shades = self._shades()
        # Each band's opacity is chosen so that, over the bands beneath it, it gives the wanted shade.
        for level, opacity in enumerate(1 - (1 - shades) / (1 - np.append(0, shades[:-1]))):
            for sign in (1, -1):
                self._draw_band(panel, level, sign, round(float(opacity), 3))
        self.draw_points(panel)

    def _draw_band(self, panel: Panel, level: int, sign: int, opacity: float) -> None:
        shares = sign * self.points.y.values / self.band - level
        if not (is_reached := np.isin(self.paths, self.paths[shares > 0])).any():
            return
        part, shares = self.take(np.flatnonzero(is_reached)), shares[is_reached]
        places = _corners(shares, np.diff(part.paths) == 0)
        (xs, middles), height = panel.pixels(part.tops), abs(panel.y.length_of(1)) - _GAP
        xs, shares = (np.interp(places, np.arange(len(xs)), each) for each in (xs, shares))
        rows = places.astype(np.intp)
        corners, base = part.take(rows), middles[rows] + sign * height / 2
        fields = {"x": xs, "y": base - sign * shares.clip(0, 1) * height, "y2": base}
        color = panel.colors.coloring(self._signs(np.full(len(xs), sign)), corners.is_muted)
        style = {"color": color, "opacity": opacity, "orient": "vertical", "order": False}
        panel.add(corners.path_layer("area", **{key: each.round(2) for key, each in fields.items()}, **style))


def _corners(shares: Floats, is_joined: Mask) -> Floats:
    """The corners of a line that is clipped to 0 and 1, as fractional rows: its points, and its cuts."""
    is_kept = (shares >= 0) & (shares <= 1) | ~np.append(is_joined, False) | ~np.append(False, is_joined)
    places = [np.flatnonzero(is_kept).astype(float)]
    for edge in (0, 1):
        rows = np.flatnonzero(is_joined & ((shares[:-1] - edge) * (shares[1:] - edge) < 0))
        places.append(rows + (edge - shares[rows]) / (shares[rows + 1] - shares[rows]))
    return np.sort(np.concatenate(places))
