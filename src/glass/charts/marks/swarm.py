"""Dots that move aside until none covers another. Each stays exactly at its value."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from glass.charts.channels import Channel, Points
from glass.charts.channels.points import groups, rows_by_group
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.layout import Panel
from glass.charts.marks.dot import Dot
from glass.charts.marks.mark import AxisNeeds

_DIAMETERS = (10, 9, 8, 7, 6, 5, 4, 3.2, 2.5)
_MOST_CROWDED = 0.05
"""The share of dots that may cover others before the swarm's shape is no longer true."""
_GOLDEN = 0.618034
"""Steps of this share of a row scatter the dots that have no room evenly over it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Swarm(Dot):
    """Its dots are the largest that leave room for all."""

    all_points: Points[Channel]
    """The points of all facets, so that all get dots of one size."""

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        x, y = super().needs(context, horizontal)
        assert x
        most = int(groups(self.points.facet.values, self.points.x.values)[0].sizes().max())
        least = max(40, 160 / (self.points.x.values.max() + 1))
        return x._replace(step=1, has_grid=False, row_height=float(np.clip(8 * most**0.5, least, 300))), y

    def _placed(self, panel: Panel) -> tuple[Dot, int]:
        """Plain dots at their offsets, and how many found no room."""
        half = abs(panel.x.length_of(0.46))
        shared = self.all_points if self.points.y.scale.shared else self.points
        crowds = [np.sort(panel.y.pixels(shared.y.take(rows))) for rows in _swarms(shared)]
        for diameter in _DIAMETERS:
            if max(_crowding(crowd, diameter) for crowd in crowds) * diameter <= 2 * half:
                break
        reach = max(half - diameter / 2, 0)
        along, offsets = panel.y.pixels(self.points.y), np.zeros(len(self.points))
        for rows in _swarms(self.points):
            order = rows[np.argsort(along[rows], kind="stable")]
            offsets[order] = _dodged(along[order].tolist(), diameter, reach)
        crowded = np.flatnonzero(np.isnan(offsets))
        offsets[crowded] = (np.arange(len(crowded)) * _GOLDEN % 1 * 2 - 1) * reach
        fields = {name: each for name, each in vars(self).items() if name != "all_points"}
        fields |= {"offsets": offsets.round(2), "area": diameter**2, "is_dense": diameter < 4}
        return Dot(**fields), len(crowded)

    def draw(self, panel: Panel) -> None:
        dots, crowded = self._placed(panel)
        if crowded > _MOST_CROWDED * len(self.points):
            hint = "a violin shows so many better, or give the chart more room with `width` and `height`"
            problem = f"{crowded:,} of the dots have no room to stand apart, and cover others"
            panel.context.warn(f"{problem}; {hint}", panel.context.block.line_of("type"))
        dots.draw(panel)

    def label(self, panel: Panel) -> None:
        if self.labels or self.is_muted is not None:
            self._placed(panel)[0].label(panel)


def _swarms(points: Points[Channel]) -> list[RowIndices]:
    """The rows at each x of each facet."""
    return rows_by_group(groups(points.facet.values, points.x.values)[0])


def _crowding(along: Floats, diameter: float) -> int:
    """The most dots within one diameter of each other, which is about how many must stand side by side."""
    return int((np.searchsorted(along, along + diameter) - np.arange(len(along))).max()) + 1


def _dodged(along: list[float], diameter: float, reach: float) -> Floats:
    """For ascending places, the least offset that clears the dots before, or NaN if it is past `reach`."""
    offsets, full_until = np.full(len(along), np.nan), -np.inf
    places: list[float] = []
    sides: list[float] = []
    for index, place in enumerate(along):
        if place < full_until:
            continue
        first = bisect_right(places, place - diameter)
        near = np.array(sides[first:])
        clearances = np.sqrt(np.maximum(diameter**2 - (place - np.array(places[first:])) ** 2, 0))
        lows, highs = near - clearances, near + clearances
        choices = np.concatenate([[0], lows, highs] if index % 2 else [[0], highs, lows])
        # A choice is free if as many of the blocked stretches have ended before it as have begun.
        begun = np.searchsorted(np.sort(lows), choices - 1e-6)
        free = choices[begun <= np.searchsorted(np.sort(highs), choices + 1e-6)]
        if abs(offset := free[np.abs(free).argmin()]) > reach:
            full_until = place + diameter / 10
            continue
        offsets[index] = offset
        places.append(place)
        sides.append(offset)
    return offsets
