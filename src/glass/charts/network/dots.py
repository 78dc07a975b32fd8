"""The base of diagrams whose nodes are dots and whose links are lines."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from glass.charts.context import Floats
from glass.charts.layout.layer import Box
from glass.charts.layout.legend import LegendEntry
from glass.charts.layout.panel import Panel
from glass.charts.marks.shapes import circles
from glass.charts.network.diagram import Diagram, LinkMark, NodeMark


@dataclass(frozen=True, eq=False)
class Dots(Diagram):
    """A dot's area and a line's width are in proportion to their amounts, though never too small to see.

    A node has the same place in every facet.
    """

    @property
    @abstractmethod
    def max_radius(self) -> float:
        """The radius of the largest dot."""

    @abstractmethod
    def places(self, box: Box) -> tuple[Floats, Floats]:
        """Each node's x and y."""

    @cached_property
    def radii(self) -> Floats:
        """The radius for each facet and node. If all sizes are equal, the dots stay small."""
        sizes = self.sizes[self.network.is_present]
        return (
            self._radii(self.sizes) if np.ptp(sizes) else np.full(self.sizes.shape, min(self.max_radius, 7))
        )

    def _radii(self, sizes: Floats) -> Floats:
        radii: Floats = self.max_radius * np.sqrt(sizes / self.sizes.max())
        return radii.clip(min(self.max_radius / 2.5, 2.5))

    def legend(self) -> list[LegendEntry]:
        sizes, amount = self.sizes[self.sizes > 0], self.network.links.amount
        if not np.ptp(sizes) or self.max_radius < 4:
            return []
        samples, grey = np.array([sizes.min(), sizes.max()]), self.context.color("faint")
        widths = (2 * self._radii(samples)).round(1).tolist()
        dots = zip(amount.format.short(samples), widths, strict=True)
        return [
            LegendEntry(amount.name, is_joined=True),
            *(LegendEntry(text, grey, "circle", size=size) for text, size in dots),
        ]

    def line_style(self, mark: LinkMark, panel: Panel) -> dict[str, Any]:
        """The more links there are, the thinner and fainter."""
        amounts = self.network.links.amount.values
        crowd = np.log10(len(amounts))
        thickest = np.interp(crowd, [1, 2, 3.5], [9, 6, 2] if np.ptp(amounts) else [2, 1.5, 0.6])
        thinnest = np.interp(crowd, [2, 3.5], [1, 0.5])
        widths = np.maximum(
            mark.points.y.values / amounts.max() * min(thickest, 1.4 * self.max_radius), thinnest
        )
        opacity = float(np.interp(crowd, [1, 2.5, 4], [0.55, 0.4, 0.15]))
        return mark.style(panel, opacity) | {"strokeWidth": widths.round(2)}

    def draw_nodes(self, mark: NodeMark, panel: Panel) -> None:
        x, y = (each[mark.nodes] for each in self.places(panel.box))
        radii, coloring = self.radii[mark.facet, mark.nodes], mark.coloring(panel)
        edge = panel.seam(min(1, round(self.max_radius / 8, 1)))
        panel.add(circles(mark, x, y, radii, color=coloring, **edge))
        panel.canvas.space.add_dots(x, y, radii)
