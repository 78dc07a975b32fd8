"""Nodes as rectangles: inside their parents in a treemap, and beside them in an icicle chart."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from glass.charts.context import ChartContext, Floats, Mask
from glass.charts.hierarchy.captions import Placement, write_inside
from glass.charts.hierarchy.nodes import Nodes
from glass.charts.hierarchy.tree import ROOT, Tree
from glass.charts.layout.layer import Box, Layer
from glass.charts.layout.panel import Panel
from glass.charts.marks.shapes import rects
from glass.charts.text import LINE

_CORNERS = ["x0", "y0", "x1", "y1"]
_PADDING = 5
_STRETCH = 1.4
"""A treemap is laid out narrow and then stretched, so that its tiles are wide like their names."""


@dataclass(frozen=True, kw_only=True, eq=False)
class _Tiles(Nodes):
    @abstractmethod
    def corners(self, panel: Panel) -> Floats:
        """Left, top, right and bottom, for every node of the tree."""

    def draw(self, panel: Panel) -> None:
        x, y, x2, y2 = self.corners(panel)[:, self.nodes]
        seams = (np.minimum(x2 - x, y2 - y) / 6).clip(0, 1).round(1)
        style = {
            "color": self.coloring(panel),
            "stroke": panel.context.color("background"),
            "strokeWidth": seams,
        }
        panel.add(rects(self, x, y, x2, y2, **style))


@dataclass(frozen=True, kw_only=True, eq=False)
class Treemap(_Tiles):
    """The leaves fill the panel. Seams are drawn over them and take no room, so areas stay in proportion."""

    @classmethod
    def arranged(cls, tree: Tree) -> tuple[Tree, Mask]:
        tree = tree.packed()
        return tree, tree.is_leaf

    def corners(self, panel: Panel) -> Floats:
        box, side = panel.box, self.share_of_largest**0.5
        size = [box.width * side / _STRETCH, box.height * side]
        squarified = {"type": "treemap", "field": "share", "size": size, "ratio": 1, "as": _CORNERS}
        x, y, x2, y2 = self.tree.laid_out(self.root, squarified)
        return np.array([box.left + x * _STRETCH, box.top + y, box.left + x2 * _STRETCH, box.top + y2])

    def draw(self, panel: Panel) -> None:
        super().draw(panel)
        tree = self.tree
        is_group = (tree.roots == self.root) & ~tree.is_leaf & (tree.branches != ROOT)
        if is_group.any():
            x, y, x2, y2 = self.corners(panel)[:, is_group].round(2)
            levels = tree.depths[is_group] - tree.depths[is_group].min()
            widths = np.minimum(np.where(levels == 0, 4, 2.25), np.minimum(x2 - x, y2 - y) / 5).round(2)
            style = {"fill": "none", "stroke": panel.context.color("background"), "strokeWidth": widths}
            panel.add(Layer("rect", {"x": x, "y": y, "x2": x2, "y2": y2} | style, role="seam"))

    def label(self, panel: Panel) -> None:
        """A group's name heads its first tile, which is its largest and lies at its top left."""
        tree, names, coloring = self.tree, self.tree.names.texts(), self.coloring(panel)
        corners = self.corners(panel)
        for row, (node, (name, value)) in enumerate(zip(self.nodes.tolist(), self.captions(), strict=True)):
            box, fill, first = Box(*corners[:, node].tolist()), coloring.paint(row).on, node
            while first > 0 and tree.parents[first] == first - 1 and tree.branches[first - 1] != ROOT:
                first -= 1
            for group in range(first, node):
                if names[group] != name and (group == first or box.height >= 6 * LINE):
                    above = write_inside(panel.canvas, names[group], "", [_top_left(box)], fill, 700)
                    box = box._replace(top=box.top + above)
            write_inside(panel.canvas, name, value, [_top_left(box)], fill)


@dataclass(frozen=True, kw_only=True, eq=False)
class Icicle(_Tiles):
    """A column for each level, from the left, so that names can be horizontal."""

    def height(self, context: ChartContext, width: float) -> float:
        """High enough to label the smallest node, but not much higher than it is wide."""
        smallest = float(self.points.y.values.min() / self.tree.size.values[self.root])
        return min(max(24 / max(smallest, 0.01), 240), 0.85 * width + 60)

    def corners(self, panel: Panel) -> Floats:
        box, depths = panel.box, self.tree.depths
        levels = depths - depths[self.tree.is_named].min()
        column = box.width / (levels.max() + 1)
        partition = {"type": "partition", "field": "share", "size": [1, 1], "as": _CORNERS}
        start, _, end, _ = self.tree.laid_out(self.root, partition) * box.height * self.share_of_largest
        left = box.left + levels * column
        return np.array([left, box.top + start, left + column, box.top + end])

    def label(self, panel: Panel) -> None:
        coloring, boxes = self.coloring(panel), self.corners(panel)[:, self.nodes].T.tolist()
        for row, ((name, value), is_leaf) in enumerate(zip(self.captions(), self.is_leaf, strict=True)):
            placements = [_top_left(Box(*boxes[row])), _left(Box(*boxes[row])), _upright(Box(*boxes[row]))]
            write_inside(
                panel.canvas, name, value, placements, coloring.paint(row).on, 400 if is_leaf else 700
            )


def _top_left(box: Box) -> Placement:
    def fits(width: float, height: float) -> bool:
        return width + _PADDING + 3 <= box.width and height + 3 <= box.height

    return Placement(box.left + _PADDING, box.top + 2, fits, "left")


def _left(box: Box) -> Placement:
    """For a tile that is just one line high."""

    def fits(width: float, height: float) -> bool:
        return width + _PADDING + 3 <= box.width and height <= box.height

    return Placement(box.left + _PADDING, box.top, fits, "left")


def _upright(box: Box) -> Placement:
    def fits(width: float, height: float) -> bool:
        return width + 2 * _PADDING <= box.height and height + 6 <= box.width

    return Placement(box.left + box.width / 2, box.top + box.height / 2, fits, angle=-90)
