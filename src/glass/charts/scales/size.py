"""Amounts as the areas of dots."""

from dataclasses import dataclass

import numpy as np

from glass.charts.channels import Quantity
from glass.charts.context import Floats
from glass.charts.scales.ticks import round_steps

_SMALLEST = 6.5
"""The diameter below which a dot is lost among the grid lines."""


@dataclass(frozen=True)
class SizeScale:
    """Areas are in proportion to the values, though never too small to see. An area is a diameter squared."""

    channel: Quantity
    domain: tuple[float, float]
    range: tuple[float, float]

    @classmethod
    def of(cls, channels: list[Quantity], diameter: float) -> SizeScale:
        """`diameter` is that of the greatest value."""
        greatest = max(1e-150, *(float(each.values.max()) for each in channels))
        return cls(
            channels[0], (greatest * (_SMALLEST / diameter) ** 2, greatest), (_SMALLEST**2, diameter**2)
        )

    def areas(self, values: Floats) -> Floats:
        return np.interp(values, self.domain, self.range)

    def samples(self) -> Quantity:
        """Two round values for the legend."""
        return self.channel.with_values(
            np.array([next(round_steps(self.domain[1] / part)) for part in (25, 2.5)])
        )
