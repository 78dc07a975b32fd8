"""Nodes round a circle, and links that bend along a tree of their groups, so that like ones run together."""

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
    def largest(self) -> float:
        return float(np.clip(420 / len(self.network) / math.sqrt(len(self.sizes)), 1.2, 8))

    @cached_property
    def _tree(self) -> tuple[list[list[int]], Floats, Floats]:
        """The way from the root to each node; and the angle of each stop, and how far out it is, up to 1."""
        stops: dict[Path, int] = {(): 0}
        for node in self.network.by_group().tolist():
            for depth in range(len(self.paths[node])):
                stops.setdefault(self.paths[node][: depth + 1], len(stops))
        rows = [{"id": stop, "parent": stops[path[:-1]] if path else None} for path, stop in stops.items()]
        transforms = [
            {"type": "stratify", "key": "id", "parentKey": "parent"},
            {"type": "tree", "method": "cluster", "size": [math.tau, 1], "as": ["x", "y"]},
        ]
        laid_out = engine.transform([{"name": "tree", "values": rows, "transform": transforms}], ["x", "y"])
        ways = [[stops[path[:depth]] for depth in range(len(path) + 1)] for path in self.paths]
        return ways, np.array(laid_out["x"], float), np.array(laid_out["y"], float)

    @cached_property
    def _leaves(self) -> list[int]:
        return [way[-1] for way in self._tree[0]]

    def _rim(self, facet: int) -> Rim:
        """A path is written as its last part, unless another node's is the same."""
        counts, pairs = (
            Counter(path[-1] for path in self.paths),
            zip(self.captions[facet], self.paths, strict=True),
        )
        captions = [each._replace(name=last) if counts[last] == 1 else each for each, (*_, last) in pairs]
        return Rim(
            captions,
            self._tree[1][self._leaves],
            self.context.zoom,
            self.settings.node.label_padding + self.largest,
        )

    def height(self, width: float) -> float:
        return max(self._rim(facet).height(width) for facet in range(len(self.sizes)))

    def _circle(self, box: Box) -> Circle:
        return min(
            (self._rim(facet).circle(box) for facet in range(len(self.sizes))),
            key=lambda circle: circle.radius,
        )

    def _stops(self, box: Box) -> tuple[Floats, Floats]:
        (x, y, radius), (_, angles, shares) = self._circle(box), self._tree
        return x + radius * shares * np.sin(angles), y - radius * shares * np.cos(angles)

    def places(self, box: Box) -> tuple[Floats, Floats]:
        x, y = self._stops(box)
        return x[self._leaves], y[self._leaves]

    def draw_links(self, mark: LinkMark, panel: Panel) -> None:
        every, keys, ways = self.network.links, mark.row_keys(), self._tree[0]
        ends = zip(every.sources[keys].tolist(), every.targets[keys].tolist(), strict=True)
        routes = [_route(ways[source], ways[target]) for source, target in ends]
        rows = np.repeat(np.arange(len(routes)), list(map(len, routes)))
        x, y = (each[np.concatenate(routes)].round(1) for each in self._stops(panel.box))
        style = self.line_style(mark.take(rows), panel)
        tensions = (0.85 * 0.8 ** every.turns()[keys][rows]).round(2)
        layer = mark.layer("line", x=x, y=y, interpolate="bundle", tension=tensions, **style)
        panel.add(replace(layer, paths=rows))

    def label(self, mark: NodeMark, panel: Panel) -> None:
        self._rim(mark.facet).write(panel.canvas, panel.box, self._circle(panel.box), mark.by_importance())


def _route(one: list[int], other: list[int]) -> list[int]:
    """From one leaf up to the nearest stop that both lie under, and down to the other."""
    common = min(len(set(one) & set(other)), len(one) - 1)
    return one[common - 1 :][::-1] + other[common:]
