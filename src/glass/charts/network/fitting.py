"""The preferred height of a sankey diagram, and the thickest links that fit a given height.

A `unit` is the thickness in pixels of an amount of one.
"""

from typing import NamedTuple

import numpy as np

from glass.charts.context import Floats
from glass.charts.network.flow import Flow

_TALLEST = 2400


class Spacing(NamedTuple):
    flows: dict[int, Flow]
    """The layout of each facet."""
    padding: float
    label_heights: Floats
    """For each facet and node."""

    def rooms(self, facet: int, unit: float) -> Floats:
        return self.flows[facet].rooms(unit, self.padding, self.label_heights[facet])

    def _height_at(self, facet: int, unit: float) -> float:
        return self.flows[facet].height(self.rooms(facet, unit))

    def _unit_to_fill(self, facet: int, height: float) -> float:
        """The unit at which the fullest column would have this height, without gaps."""
        return height / self.flows[facet].height(self.flows[facet].sizes)

    def wanted_height(self, usual: float) -> float:
        """High enough for every label, unless that would exceed `_TALLEST`."""
        unit = min(self._unit_to_fill(facet, 0.65 * usual) for facet in self.flows)
        wanted = max(self._height_at(facet, unit) for facet in self.flows)
        return max(wanted, usual) if wanted <= _TALLEST else _TALLEST / 2

    def within(self, height: float) -> Spacing:
        """If the links would be very thin at this height, give up the labels' room and narrow the gaps."""
        unit = min(self._unit_to_fill(facet, min(0.3 * height, 120)) for facet in self.flows)
        if all(self._height_at(facet, unit) <= height for facet in self.flows):
            return self
        most = max(len(stack) for flow in self.flows.values() for stack in flow.stacks)
        return Spacing(self.flows, min(self.padding, 0.4 * height / most), np.zeros_like(self.label_heights))

    def greatest_unit(self, facet: int, height: float) -> float:
        low, high = 0.0, self._unit_to_fill(facet, height)
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (middle, high) if self._height_at(facet, middle) <= height else (low, middle)
        return low
