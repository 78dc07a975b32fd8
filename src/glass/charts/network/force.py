"""Nodes that push each other apart while their links pull them together."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from glass.charts import engine
from glass.charts.context import Floats, Spec
from glass.charts.layout.labels import DOTS, LINES, Label
from glass.charts.layout.layer import Box
from glass.charts.layout.panel import Panel
from glass.charts.marks.dot import around
from glass.charts.marks.shapes import links
from glass.charts.network.captions import write_best
from glass.charts.network.diagram import LinkMark, NodeMark
from glass.charts.network.dots import Dots
from glass.charts.text import LINE, widest

_MOST_FINE_NODES = 500
"""A larger network gets a quicker simulation."""
_MOST_NAMES = 100
_FEWER_NAMES = 25
"""How many nodes are named in a network of more than `_MOST_NAMES`."""


@dataclass(frozen=True, eq=False)
class Force(Dots):
    @property
    def max_radius(self) -> float:
        return float(np.clip(110 / math.sqrt(len(self.network) * len(self.sizes)), 4, 13))

    def height(self, width: float) -> float:
        """Long names need more room around their dots."""
        share = float(np.interp(len(self.network), [4, 12, 60, 300], [0.45, 0.65, 0.85, 1]))
        return max(width * share, 240) + 2 * (max(map(len, self._lines(0))) - 1) * LINE * self.context.zoom

    @cached_property
    def _settled(self) -> tuple[Floats, Floats]:
        """The nodes' x and y. Vega starts from a spiral and seeds its random numbers, so they never vary."""
        count, all_links = len(self.network), self.network.links
        pairs = np.unique(np.sort([all_links.sources, all_links.targets], axis=0), axis=1).T.tolist()
        # A large network is shrunk to fit, but its dots are not.
        clearances = (self.radii.max(axis=0) + min(self.max_radius, 9)) * max(math.sqrt(count) / 16, 1)
        data = [
            {
                "name": "links",
                "values": [{"source": one, "target": other} for one, other in pairs if one != other],
            },
            {
                "name": "nodes",
                "values": [{"clearance": each, "zero": 0} for each in clearances.round(1).tolist()],
                "transform": _simulations(count),
            },
        ]
        x, y = (np.array(each, float) for each in engine.transform(data, ["x", "y"]).values())
        x, y = x - x.mean(), y - y.mean()
        # Turned so that it is longest from left to right, as the page is.
        turn = math.atan2(2 * (x * y).sum(), (x * x - y * y).sum()) / 2
        return x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn)

    def _lines(self, facet: int) -> list[list[str]]:
        return [caption.lines(130, 4 if len(self.network) <= 30 else 2) for caption in self.captions[facet]]

    def places(self, box: Box) -> tuple[Floats, Floats]:
        (x, y), edge = self._settled, self.max_radius + 2
        names = max(map(widest, self._lines(0))) * self.context.zoom if len(x) <= _MOST_NAMES else 0
        rooms = box.width - 2 * (edge + min(names / 2, box.width / 8)), box.height - 2 * (edge + 10)
        scales = np.maximum(rooms, 1) / np.maximum([np.ptp(x), np.ptp(y)], 1)
        x_scale, y_scale = np.minimum(scales, min(scales.min() * 1.3, 4))
        return (
            box.left + box.width / 2 + (x - (x.min() + x.max()) / 2) * x_scale,
            box.top + box.height / 2 + (y - (y.min() + y.max()) / 2) * y_scale,
        )

    def draw_links(self, mark: LinkMark, panel: Panel) -> None:
        (x, y), all_links, keys = self.places(panel.box), self.network.links.undirected(), mark.row_keys()
        sources, targets = all_links.sources[keys], all_links.targets[keys]
        ends = [
            x[sources],
            y[sources],
            x[targets],
            y[targets],
            all_links.repeat_index()[keys],
            self.radii[mark.facet, sources],
        ]
        paths = [_line(*each) for each in np.transpose(ends).tolist()]
        panel.add(links(mark, paths, **self.line_style(mark, panel)))
        if len(self.network) <= _MOST_NAMES:
            xs, ys = (np.ravel([each[sources], each[targets]], "F") for each in (x, y))
            panel.canvas.space.add_path(xs, ys, np.arange(len(xs) - 1) % 2 == 0)

    def label(self, mark: NodeMark, panel: Panel) -> None:
        (x, y), all_lines = self.places(panel.box), self._lines(mark.facet)
        most, over = (_MOST_NAMES, LINES) if len(mark.nodes) <= _MOST_NAMES else (_FEWER_NAMES, DOTS)
        for node, fill in islice(mark.by_importance().items(), most):
            label = Label(all_lines[node], float(x[node]), float(y[node]), fill, role="halo")
            choices = around(label, float(self.radii[mark.facet, node]), self.context.zoom)
            write_best(panel.canvas, choices, panel.box, over)


def _simulations(count: int) -> list[Spec]:
    """Vega's force transforms for a network of `count` nodes."""
    is_large = count > _MOST_FINE_NODES
    forces = [
        {"force": "link", "links": "links", "distance": 36},
        {
            "force": "nbody",
            "strength": -70 if count > _MOST_NAMES else -140,
            "theta": 1.4 if is_large else 0.9,
        },
        {"force": "x", "x": "zero", "strength": 0.08},
        {"force": "y", "y": "zero", "strength": 0.1},
    ]
    collide = {"force": "collide", "radius": {"field": "clearance"}}
    static = {"type": "force", "static": True}
    if not is_large:
        return [static | {"iterations": 300, "forces": [*forces, collide]}]
    # With less friction and slower cooling, the nodes travel as far in fewer iterations. Vega ignores these
    # two parameters unless they are signals. Overlaps are costly to find, so they are resolved at the end.
    quick = {"velocityDecay": {"signal": "0.2"}, "alphaMin": {"signal": "0.1"}}
    iterations = int(np.interp(count, [_MOST_FINE_NODES, 3000], [120, 45]))
    return [
        static | quick | {"iterations": iterations, "forces": forces},
        static | {"iterations": 25, "forces": [collide]},
    ]


def _line(x: float, y: float, x2: float, y2: float, repeat: float, radius: float) -> str:
    """A link's path. Further links between the same nodes bend to alternate sides, and a self-link loops."""
    start = f"M{x:.1f},{y:.1f}"
    if (x, y) == (x2, y2):
        reach = 1.4 * radius + 12 + 6 * repeat
        return f"{start}c{-reach:.1f},{-reach:.1f} {reach:.1f},{-reach:.1f} 0,0"
    if not repeat:
        return f"{start}L{x2:.1f},{y2:.1f}"
    bend = 0.2 * math.ceil(repeat / 2) * (1 if repeat % 2 else -1)
    return (
        f"{start}Q{(x + x2) / 2 + (y2 - y) * bend:.1f},{(y + y2) / 2 - (x2 - x) * bend:.1f} {x2:.1f},{y2:.1f}"
    )
