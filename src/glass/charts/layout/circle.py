"""A circle on the canvas."""

import math
from typing import NamedTuple

from glass.charts.layout.layer import Box


class Circle(NamedTuple):
    x: float
    y: float
    radius: float

    @classmethod
    def within(cls, box: Box, share_of_width: float) -> Circle:
        radius = min(box.height / 2 - 16, box.width * share_of_width / 2)
        return cls(box.left + box.width / 2, box.top + box.height / 2, radius)

    def point(self, angle: float, distance: float) -> tuple[float, float]:
        """Angles run clockwise from the top."""
        return self.x + distance * math.sin(angle), self.y - distance * math.cos(angle)
