"""Nodes as the arcs of a sunburst: a ring for each level, around the root."""

import math
from dataclasses import dataclass

import numpy as np

from glass.charts.context import ChartContext, Floats, Mask
from glass.charts.hierarchy.captions import Placement, write_inside
from glass.charts.hierarchy.nodes import Nodes
from glass.charts.hierarchy.tree import ROOT, Tree
from glass.charts.layout.circle import Circle
from glass.charts.layout.panel import Panel

_PARTITION = {"type": "partition", "field": "share", "size": [math.tau, 1], "as": ["x0", "y0", "x1", "y1"]}


@dataclass(frozen=True, kw_only=True, eq=False)
class Sunburst(Nodes):
    @classmethod
    def arranged(cls, tree: Tree) -> tuple[Tree, Mask]:
        return tree, (tree.parents != ROOT) | tree.is_leaf

    def height(self, context: ChartContext, width: float) -> float:
        return min(width, 260 + 100 * int(self.tree.depths.max()), 640)

    def _place(self, panel: Panel) -> tuple[Circle, Floats]:
        """The hole in the middle; and each arc's first and last angle, and its inner and outer radius."""
        box, rings = panel.box, max(int(self.tree.depths.max()), 1)
        radius = (min(box.width, box.height) / 2 - 2) * self.share_of_largest**0.5
        hole = radius * max(0.65 / (rings + 0.65), 0.18)
        start, _, end, _ = self.laid_out(_PARTITION)
        ring = (radius - hole) / rings
        inner = hole + (self.tree.depths[self.nodes] - 1).clip(0) * ring
        middle = Circle(box.left + box.width / 2, box.top + box.height / 2, hole)
        return middle, np.array([start, end, inner, inner + ring])

    def draw(self, panel: Panel) -> None:
        hole, (start, end, inner, outer) = self._place(panel)
        seams = (np.minimum((end - start) * inner, outer - inner) / 6).clip(0, 1.25).round(1)
        place = {"theta": start, "theta2": end, "radius": outer.round(2), "radius2": inner.round(2)}
        style = {"stroke": panel.context.color("background"), "strokeWidth": seams, "strokeJoin": "round"}
        panel.add(self.layer("arc", x=hole.x, y=hole.y, color=self.coloring(panel), **place, **style))

    def label(self, panel: Panel) -> None:
        (hole, arcs), coloring, context = self._place(panel), self.coloring(panel), panel.context
        for row, ((name, value), arc) in enumerate(zip(self.captions(), arcs.T.tolist(), strict=True)):
            write_inside(panel.canvas, name, value, _placements(hole, *arc), coloring.paint(row).on)
        if self.nodes[0] != self.root:
            root = np.array([self.root])
            [name], [total] = self.tree.names.take(root).texts(), self.tree.size.take(root).short_texts()
            placement = Placement(
                hole.x, hole.y, lambda width, height: math.hypot(width, height) <= 2 * hole.radius
            )
            if name or self.labels:
                value = total if self.labels else ""
                write_inside(
                    panel.canvas, name or context.words.total, value, [placement], context.color("text"), 700
                )


def _placements(hole: Circle, start: float, end: float, inner: float, outer: float) -> list[Placement]:
    """Text is horizontal if that fits, and otherwise runs along the radius or the tangent."""
    angle, distance, half = (start + end) / 2, (inner + outer) / 2, (end - start) / 2
    radial, tangential = math.degrees(angle) % 180 - 90, (math.degrees(angle) + 90) % 180 - 90

    def placement(degrees: float) -> Placement:
        # With the middle of the arc straight above the centre, the text is turned by this much.
        turn = math.radians(degrees) - angle
        cos, sin = math.cos(turn), math.sin(turn)

        def fits(width: float, height: float) -> bool:
            for right, down in ((right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)):
                along, below = right * (width / 2 + 2), down * (height / 2 - 1)
                x, y = along * cos - below * sin, distance - along * sin - below * cos
                if not inner <= math.hypot(x, y) <= outer or abs(math.atan2(x, y)) > half:
                    return False
            return True

        return Placement(*hole.point(angle, distance), fits, angle=round(degrees, 1))

    return [placement(0), placement(radial), placement(tangential)]
