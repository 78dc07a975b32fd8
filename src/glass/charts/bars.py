"""Bars and their labels, as bar charts and histograms draw them."""

from dataclasses import dataclass, replace

import numpy as np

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
        return overlays.reaching_rules(request, extent)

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
        starts, ends = (each.clip(*sorted(plot.y_axis.domain)) for each in (self.starts, self.ends))
        x, x2 = sides.clip(*sorted(plot.x_axis.domain))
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
            self._label(plot, looks, corners, has_totals)

    def _label(self, plot: Plot, looks: Coloring, corners: Floats, has_totals: bool) -> None:
        """Each pile's total beyond its end, and each part within its bar."""
        y, color = self.points.y, plot.request.color("text")
        totals = sums(y.values, self.pile)
        middles, sizes = corners.mean(axis=0).T.tolist(), np.abs(corners[1] - corners[0]).T.tolist()
        has_total = np.zeros(len(totals), bool)
        if has_totals:
            # The bar that reaches furthest on the side of its pile's total.
            order = np.lexsort((self.ends * np.where(totals < 0, -1, 1)[self.pile], self.pile))
            outermost = order[np.cumsum(np.bincount(self.pile)) - 1].tolist()
            # The end of a pile that goes both ways is not at its total.
            is_mixed = (np.bincount(self.pile, y.values < 0) > 0) & (np.bincount(self.pile, y.values > 0) > 0)
            first, last = plot.y_axis.domain
            for pile, (row, text) in enumerate(zip(outermost, y.format.short(totals), strict=True)):
                if is_mixed[pile]:
                    continue
                ahead = 1 if (totals[pile] >= 0) == (first < last) else -1
                if plot.is_lying:
                    spot = (float(corners[1, 0, row]) + 5 * ahead, middles[row][1])
                    note = Note([text], *spot, color, "left" if ahead > 0 else "right", "halo")
                else:
                    note = Note(
                        [text],
                        middles[row][0],
                        float(corners[1, 1, row]) - 10 * ahead,
                        color,
                        "center",
                        "halo",
                    )
                has_total[pile] = plot.canvas.label(
                    note, (np.inf, sizes[row][1] + 6) if plot.is_lying else (sizes[row][0] * 1.3 + 2, np.inf)
                )
        is_told = (has_total & (np.bincount(self.pile) == 1))[self.pile]
        for row, text in enumerate(y.format.short(y.values)):
            if not is_told[row]:
                note = Note([text], *middles[row], looks.paints[looks.codes[row]].on, "center")
                plot.canvas.label(note, sizes[row])
