"""How high the facets of a sankey diagram want to be, and how thick their links can be at some height."""

from typing import NamedTuple

import numpy as np

from glass.charts.context import Floats
from glass.charts.network.flow import Flow

_TALLEST = 2400


class Spacing(NamedTuple):
    flows: dict[int, Flow]
    """By facet."""
    padding: float
    label_heights: Floats
    """For each facet and node."""

    def rooms(self, facet: int, unit: float) -> Floats:
        return self.flows[facet].rooms(unit, self.padding, self.label_heights[facet])

    def _taken(self, facet: int, unit: float) -> float:
        return self.flows[facet].height(self.rooms(facet, unit))

    def _filling(self, facet: int, height: float) -> float:
        """The unit at which the fullest column would have this height, without gaps."""
        return height / self.flows[facet].height(self.flows[facet].sizes)

    def wanted_height(self, usual: float) -> float:
        """Enough for every label, unless they are very many."""
        unit = min(self._filling(facet, 0.65 * usual) for facet in self.flows)
        wanted = max(self._taken(facet, unit) for facet in self.flows)
        return max(wanted, usual) if wanted <= _TALLEST else _TALLEST / 2

    def within(self, height: float) -> "Spacing":
        """Where links would be left very thin, the labels give way first, and then the gaps."""
        unit = min(self._filling(facet, min(0.3 * height, 120)) for facet in self.flows)
        if all(self._taken(facet, unit) <= height for facet in self.flows):
            return self
        most = max(len(stack) for flow in self.flows.values() for stack in flow.stacks)
        return Spacing(self.flows, min(self.padding, 0.4 * height / most), np.zeros_like(self.label_heights))

    def greatest_unit(self, facet: int, height: float) -> float:
        low, high = 0.0, self._filling(facet, height)
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (middle, high) if self._taken(facet, middle) <= height else (low, middle)
        return low
