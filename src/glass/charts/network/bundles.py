"""Nodes round a circle, and links that follow a tree of their groups, so that similar links bundle."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from glass.charts import engine
from glass.charts.context import Floats
from glass.charts.layout.circle import Circle
from glass.charts.layout.layer import Box
from glass.charts.layout.panel import Panel
from glass.charts.network.diagram import LinkMark, NodeMark
from glass.charts.network.dots import Dots
from glass.charts.network.rim import Rim

Path = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Bundles(Dots):
    paths: list[Path]
    """For each node, the groups that it lies in, from the outermost, and then its own name."""

    @property
    def max_radius(self) -> float:
        return float(np.clip(420 / len(self.network) / math.sqrt(len(self.sizes)), 1.2, 8))

    @cached_property
    def _tree(self) -> tuple[list[list[int]], Floats, Floats]:
        """The vertices from the root to each node, then each vertex's angle and its radius from 0 to 1."""
        vertices: dict[Path, int] = {(): 0}
        for node in self.network.by_group().tolist():
            for depth in range(len(self.paths[node])):
                vertices.setdefault(self.paths[node][: depth + 1], len(vertices))
        rows = [
            {"id": vertex, "parent": vertices[path[:-1]] if path else None}
            for path, vertex in vertices.items()
        ]
        transforms = [
            {"type": "stratify", "key": "id", "parentKey": "parent"},
            {"type": "tree", "method": "cluster", "size": [math.tau, 1], "as": ["x", "y"]},
        ]
        laid_out = engine.transform([{"name": "tree", "values": rows, "transform": transforms}], ["x", "y"])
        lineages = [[vertices[path[:depth]] for depth in range(len(path) + 1)] for path in self.paths]
        return lineages, np.array(laid_out["x"], float), np.array(laid_out["y"], float)

    @cached_property
    def _leaves(self) -> list[int]:
        return [lineage[-1] for lineage in self._tree[0]]

    def _rim(self, facet: int) -> Rim:
        """A path is written as its last part, unless another node's is the same."""
        counts = Counter(path[-1] for path in self.paths)
        pairs = zip(self.captions[facet], self.paths, strict=True)
        captions = [each._replace(name=last) if counts[last] == 1 else each for each, (*_, last) in pairs]
        return Rim(
            captions,
            self._tree[1][self._leaves],
            self.context.zoom,
            self.settings.node.label_padding + self.max_radius,
        )

    def height(self, width: float) -> float:
        return max(self._rim(facet).height(width) for facet in range(len(self.sizes)))

    def _circle(self, box: Box) -> Circle:
        return min(
            (self._rim(facet).circle(box) for facet in range(len(self.sizes))),
            key=lambda circle: circle.radius,
        )

    def _vertices(self, box: Box) -> tuple[Floats, Floats]:
        (x, y, radius), (_, angles, shares) = self._circle(box), self._tree
        return x + radius * shares * np.sin(angles), y - radius * shares * np.cos(angles)

    def places(self, box: Box) -> tuple[Floats, Floats]:
        x, y = self._vertices(box)
        return x[self._leaves], y[self._leaves]

    def draw_links(self, mark: LinkMark, panel: Panel) -> None:
        all_links, keys, lineages = self.network.links, mark.row_keys(), self._tree[0]
        ends = zip(all_links.sources[keys].tolist(), all_links.targets[keys].tolist(), strict=True)
        routes = [_route(lineages[source], lineages[target]) for source, target in ends]
        rows = np.repeat(np.arange(len(routes)), list(map(len, routes)))
        x, y = (each[np.concatenate(routes)].round(1) for each in self._vertices(panel.box))
        style = self.line_style(mark.take(rows), panel)
        tensions = (0.85 * 0.8 ** all_links.repeat_index()[keys][rows]).round(2)
        layer = mark.layer("line", x=x, y=y, interpolate="bundle", tension=tensions, **style)
        panel.add(replace(layer, paths=rows))

    def label(self, mark: NodeMark, panel: Panel) -> None:
        self._rim(mark.facet).write(panel.canvas, panel.box, self._circle(panel.box), mark.by_importance())


def _route(one: list[int], other: list[int]) -> list[int]:
    """From one leaf up to the nearest common ancestor, and down to the other."""
    common = min(len(set(one) & set(other)), len(one) - 1)
    return one[common - 1 :][::-1] + other[common:]
