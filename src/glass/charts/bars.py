"""Bars and their labels, as bar charts and histograms draw them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from glass.charts import layers, overlays
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Note
from glass.charts.coloring import Coloring
from glass.charts.plot import Plot
from glass.charts.points import Points, runs, stack, sums
from glass.charts.request import Floats, Request, Rows, Spec
from glass.charts.text import LINE, widest


@dataclass(frozen=True)
class Bars:
    """One for each point. The points are in order of facet, x and colour."""

    points: Points[Quantity]
    pile: Rows
    """Bars with the same number stand on each other."""
    starts: Floats

    @classmethod
    def of(cls, points: Points[Quantity], is_stacked: bool = True) -> "Bars":
        pile = runs(points.facet.values, points.x.values) if is_stacked else np.arange(len(points))
        return cls(points, pile, stack(points.y.values, pile))

    @property
    def ends(self) -> Floats:
        return self.starts + self.points.y.values

    def amount_axis(self, request: Request, is_lying: bool, has_totals: bool = True) -> Quantity:
        """From zero to the top of each pile, and beyond it by the room that a label takes."""
        ends, y = self.ends, self.points.y
        extent = replace(y, values=ends, from_zero=True)
        extent.outside(request, "cut short at its edge")
        if request.block.labels and has_totals:
            extremes = y.format.short(np.array([ends.min(), ends.max()]))
            room = (widest(extremes) * 1.15 if is_lying else LINE) * request.zoom + 6
            extent = replace(extent, margins=(room * (ends.min() < 0), room * (ends.max() >= 0)))
        return extent

    def draw(
        self,
        plot: Plot,
        looks: Coloring,
        tips: list[str],
        sides: Floats,
        has_totals: bool = True,
        has_seams: bool = False,
    ) -> None:
        """`sides` holds where the bars start along x, and where they end."""
        facets = self.points.facet.codes
        starts, ends = (plot.y_axis.clip(each) for each in (self.starts, self.ends))
        x, x2 = plot.x_axis.clip(sides)
        corners = np.array([plot.pixels(facets, x, starts), plot.pixels(facets, x2, ends)])
        is_thin = np.ptp(corners[:, int(plot.is_lying)], axis=0).max() < 6
        style: Spec = {"cornerRadius": 0} if is_thin else {}
        if has_seams or self.pile[-1] + 1 < len(self.pile):
            style = {
                "cornerRadius": 0,
                "stroke": plot.request.color("background"),
                "strokeWidth": 0.75 * (not is_thin),
            }
        plot.add(layers.BARS, facets, style, x=x, x2=x2, y=ends, y2=starts, fill=looks.fills(), tip=tips)
        overlays.draw_rules(plot)
        if plot.request.block.labels:
            is_told = self._label_totals(plot, corners) if has_totals else np.zeros(len(self.pile), bool)
            self._label_parts(plot, looks, corners, np.flatnonzero(~is_told))

    def _label_totals(self, plot: Plot, corners: Floats) -> NDArray[np.bool_]:
        """Writes each pile's total beyond its end. Tells which bars that leaves in no need of a label."""
        y, color = self.points.y, plot.request.color("text")
        totals = sums(y.values, self.pile)
        # The end of a pile that goes both ways is not at its total.
        is_mixed = (np.bincount(self.pile, y.values < 0) > 0) & (np.bincount(self.pile, y.values > 0) > 0)
        sizes = np.bincount(self.pile)
        first, last = plot.y_axis.domain
        texts, is_written = y.format.short(totals), np.zeros(len(totals), bool)
        outermost = corners[:, :, np.cumsum(sizes) - 1]
        for pile in np.flatnonzero(~is_mixed).tolist():
            (left, top), (right, bottom) = outermost[:, :, pile].tolist()
            ahead = 1 if (totals[pile] >= 0) == (first < last) else -1
            if plot.is_lying:
                align, room = "left" if ahead > 0 else "right", (np.inf, abs(bottom - top) + 6)
                note = Note([texts[pile]], right + 5 * ahead, (top + bottom) / 2, color, align, "halo")
            else:
                room = (abs(right - left) * 1.3 + 2, np.inf)
                note = Note([texts[pile]], (left + right) / 2, bottom - 10 * ahead, color, "center", "halo")
            is_written[pile] = plot.canvas.label(note, room)
        return np.repeat(is_written & (sizes == 1), sizes)

    def _label_parts(self, plot: Plot, looks: Coloring, corners: Floats, rows: Rows) -> None:
        y = self.points.y
        middles, sizes = corners.mean(axis=0).T.tolist(), np.abs(corners[1] - corners[0]).T.tolist()
        texts = y.format.short(y.values)
        for row in rows.tolist():
            x, middle = middles[row]
            plot.canvas.label(
                Note([texts[row]], x, middle, looks.paints[looks.codes[row]].on, "center"), sizes[row]
            )
