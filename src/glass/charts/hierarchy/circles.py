"""Circle packing: each node lies within its parent, and a leaf's area is proportional to its size."""

import math
from dataclasses import dataclass

import numpy as np

from glass.charts.context import ChartContext, Floats, Mask
from glass.charts.hierarchy.captions import Placement, write_inside
from glass.charts.hierarchy.nodes import Nodes
from glass.charts.hierarchy.tree import ROOT, Tree
from glass.charts.layout.labels import RULES, Label
from glass.charts.layout.panel import Panel
from glass.charts.marks.shapes import circles
from glass.charts.text import width


@dataclass(frozen=True, kw_only=True, eq=False)
class Pack(Nodes):
    symbol = "circle"

    @classmethod
    def arranged(cls, tree: Tree) -> tuple[Tree, Mask]:
        tree = tree.packed()
        return tree, (tree.parents != ROOT) | tree.is_leaf

    def height(self, context: ChartContext, width: float) -> float:
        return min(width, 380 + 8 * len(self.nodes), 560)

    def _place(self, panel: Panel) -> Floats:
        """Each circle's middle and radius. The root is not drawn, so its children fill the panel."""
        box, tree = panel.box, self.tree
        padding = float(np.clip(24 / math.sqrt(len(tree)), 0.5, 4))
        pack = {
            "type": "pack",
            "field": "share",
            "size": [500, 500],
            "padding": padding,
            "as": ["x", "y", "r"],
        }

        def fitted(root: int) -> tuple[Floats, float]:
            """The circles around the origin, and the radius of a leaf of size 1."""
            nodes = np.flatnonzero((tree.roots == root) & ((tree.parents != ROOT) | tree.is_leaf))
            x, y, r = tree.laid_out(root, pack)[:, nodes]
            left, top, right, bottom = (x - r).min(), (y - r).min(), (x + r).max(), (y + r).max()
            scale = min((box.width - 4) / (right - left), (box.height - 24) / (bottom - top))
            placed = np.array([x - (left + right) / 2, y - (top + bottom) / 2, r]) * scale
            leaf = tree.own[nodes].argmax()
            return placed, placed[2, leaf] / math.sqrt(tree.own[nodes[leaf]])

        placed, unit = fitted(self.root)
        if tree.size.scale.shared:
            placed *= min(fitted(root)[1] for root in np.unique(tree.roots).tolist()) / unit
        placed[:2] += [[box.left + box.width / 2], [box.top + box.height / 2]]
        return placed

    def draw(self, panel: Panel) -> None:
        (x, y, radii), coloring, is_leaf = self._place(panel), self.coloring(panel), self.is_leaf
        style = {"fillOpacity": np.where(is_leaf, 1, 0.14), "strokeOpacity": np.where(is_leaf, 0, 0.5)}
        panel.add(circles(self, x, y, radii, color=coloring, stroke=coloring, strokeWidth=1, **style))

    def label(self, panel: Panel) -> None:
        """Leaves are named inside. A parent is named on its rim, where that covers no other name."""
        canvas, coloring, zoom = panel.canvas, self.coloring(panel), panel.context.zoom
        places, captions, written = self._place(panel).T.tolist(), self.captions(), len(canvas.labels)
        for row in np.flatnonzero(self.is_leaf).tolist():
            write_inside(canvas, *captions[row], [_middle(*places[row])], coloring.paint(row).on)
        for label in canvas.labels[written:]:
            canvas.space.claim(label, panel.box, (math.inf, math.inf), RULES, always=False)
        for row in np.argsort(self.tree.depths[self.nodes], kind="stable").tolist():
            (x, y, radius), (name, _) = places[row], captions[row]
            if not self.tree.is_leaf[self.nodes[row]] and max(width(name) * zoom, 56) <= 2 * radius:
                label = Label([name], x, y, panel.context.color("text"), "center", "halo", weight=700)
                rims = [label._replace(y=y + way * (radius - 2)) for way in (-1, 1)]
                canvas.write_best(rims, panel.box.for_labels())


def _middle(x: float, y: float, radius: float) -> Placement:
    return Placement(x, y, lambda text_width, height: math.hypot(text_width + 3, height - 4) <= 2 * radius)
