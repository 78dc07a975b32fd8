"""The layout of a sankey diagram: nodes in columns, ordered and then moved to straighten the links.

A link that skips columns has a lane in each, so that it runs between the nodes there and not beneath them.
Nodes and lanes are both *stops*, and a link runs from stop to stop in *steps*.
"""

from typing import NamedTuple

import numpy as np

from glass.charts.context import Floats, RowIndices
from glass.charts.network.graph import Links
from glass.charts.network.stacking import packed_middles, starts_within

_MOST_LANES = 3000
_LANE_PADDING = 2


class PlacedFlow(NamedTuple):
    """In pixels from the top."""

    middles: Floats
    """The vertical middle of each stop."""
    starts: Floats
    ends: Floats
    """The middle of each step, at its left and at its right."""


class Flow:
    def __init__(self, columns: RowIndices, sizes: Floats, links: Links, keeps_order: bool) -> None:
        """`columns` and `sizes` have a value for each node. A node of size zero is left out."""
        skipped = columns[links.targets] - columns[links.sources] - 1
        lanes = skipped if skipped.sum() <= _MOST_LANES else np.zeros_like(skipped)
        self.links = np.repeat(np.arange(len(links)), lanes + 1)
        """Each step's link."""
        step_numbers = np.arange(len(self.links)) - np.searchsorted(self.links, self.links)
        ends_in_lane = step_numbers < lanes[self.links]
        self.ends = np.where(ends_in_lane, len(sizes) + ends_in_lane.cumsum() - 1, links.targets[self.links])
        self.starts = np.where(step_numbers == 0, links.sources[self.links], np.roll(self.ends, 1))
        self.amounts = links.amount.values[self.links]
        self.columns = np.append(
            columns, (columns[links.sources[self.links]] + step_numbers + 1)[ends_in_lane]
        )
        self.sizes = np.append(sizes, self.amounts[ends_in_lane])

        ranks = np.append(np.arange(len(sizes)), links.targets[self.links][ends_in_lane])
        stops = np.flatnonzero(self.sizes > 0)
        self.stacks = self._by_column(stops[np.argsort(ranks[stops], kind="stable")], self.columns)
        """The stops of each column, from the top down."""
        self._keeps_order, self._nodes = keeps_order, len(sizes)
        self._rounds = int(np.clip(min(400 // len(self.stacks), 30_000 // len(self.links)), 2, 40))
        if not keeps_order:
            self._untangle()

    def _by_column(self, items: RowIndices, columns: RowIndices) -> list[RowIndices]:
        items = items[np.argsort(columns[items], kind="stable")]
        return np.split(items, np.flatnonzero(np.diff(columns[items])) + 1)

    def _untangle(self) -> None:
        """Sorts each column by where its stops' neighbours are, from the right and then from the left."""
        given, places = list(self.stacks), np.zeros(len(self.sizes))
        for stack in given:
            places[stack] = self._shares(stack)
        forward = list(range(len(given)))
        leftward, rightward = (self.starts, self.ends, forward[::-1]), (self.ends, self.starts, forward)
        for own, other, order in [rightward, *[leftward, rightward] * min(self._rounds, 4)]:
            for index in order:
                stack = given[index]
                means = self._means(places[other], own, places)[stack]
                self.stacks[index] = stack[np.argsort(means.round(9), kind="stable")]
                places[self.stacks[index]] = self._shares(self.stacks[index])

    def _shares(self, stack: RowIndices) -> Floats:
        """How far down its column the middle of each stop is, from 0 to 1."""
        sizes = self.sizes[stack] + self.sizes[stack].mean() / 4
        shares: Floats = (sizes.cumsum() - sizes / 2) / sizes.sum()
        return shares

    def _means(self, values: Floats, stops: RowIndices, otherwise: Floats) -> Floats:
        """For each stop, the mean of its steps' values, weighted by their amounts."""
        amounts = np.resize(self.amounts, len(stops))
        weights, sums = (np.bincount(stops, each, len(self.sizes)) for each in (amounts, amounts * values))
        return np.divide(sums, weights, out=otherwise.copy(), where=weights > 0)

    def rooms(self, unit: float, padding: float, least: Floats) -> Floats:
        """The height of each stop, at `unit` pixels an amount. `least` has each node's label height."""
        rooms = self.sizes * unit + min(padding, _LANE_PADDING)
        rooms[: len(least)] = np.maximum(self.sizes[: len(least)] * unit + padding, least)
        return np.where(self.sizes > 0, rooms, 0)

    def height(self, rooms: Floats) -> float:
        return float(np.bincount(self.columns, rooms).max())

    def place(self, unit: float, rooms: Floats, height: float, bands: Floats) -> PlacedFlow:
        """Each stop is pulled to where its links are straight. In a column with lanes it may pass others.

        Within a node, the links of one band lie together.
        """
        middles, rooms = np.full(len(self.sizes), height / 2), rooms.copy()
        for stack in self.stacks:
            # A column with room to spare spreads out, so that its links separate.
            rooms[stack] += min((height - rooms[stack].sum()) / len(stack) / 2, height / 12)
            middles[stack] = packed_middles(middles[stack], rooms[stack], 0, height)
        stacks = list(self.stacks)
        for iteration in range(self._rounds):
            placed = self._steps(middles, unit, bands)
            slopes, stops = placed.ends - placed.starts, np.append(self.starts, self.ends)
            pulls = self._means(np.append(slopes, -slopes), stops, np.zeros_like(middles))
            for index, stack in enumerate(stacks):
                if (
                    not self._keeps_order
                    and 0 < iteration < self._rounds / 2
                    and (stack >= self._nodes).any()
                ):
                    stacks[index] = stack = stack[np.argsort((middles + pulls)[stack], kind="stable")]
                wanted = middles[stack] + pulls[stack] * 0.6
                middles[stack] = packed_middles(wanted, rooms[stack], 0, height, self.sizes[stack])
        is_drawn = self.sizes > 0
        top, bottom = (middles - rooms / 2)[is_drawn].min(), (middles + rooms / 2)[is_drawn].max()
        return self._steps(middles + (height - top - bottom) / 2, unit, bands)

    def _steps(self, middles: Floats, unit: float, bands: Floats) -> PlacedFlow:
        """The steps of a stop lie in the order of their other ends, so that they do not cross there."""
        tops, widths = middles - self.sizes * unit / 2, self.amounts * unit
        starts, ends = (
            tops[own] + starts_within(own, widths, bands[self.links], middles[other]) + widths / 2
            for own, other in ((self.starts, self.ends), (self.ends, self.starts))
        )
        return PlacedFlow(middles, starts, ends)
