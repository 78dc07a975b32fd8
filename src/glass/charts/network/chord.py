"""Nodes as arcs of a circle, and links as ribbons across it. Angles are proportional to amounts."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout
from glass.charts.context import Floats, RowIndices
from glass.charts.layout.circle import Circle
from glass.charts.layout.layer import Box
from glass.charts.layout.panel import Panel
from glass.charts.marks.shapes import regions
from glass.charts.network.diagram import Diagram, LinkMark, NodeMark
from glass.charts.network.rim import Rim
from glass.charts.network.stacking import starts_within

_GAP = 0.05
"""Between two arcs, in radians."""
_THINNEST = 0.003


@dataclass(frozen=True, eq=False)
class Chord(Diagram):
    is_directed: bool
    """Whether a ribbon ends in a point at its target."""

    @cached_property
    def sizes(self) -> Floats:
        return self.network.inflows + self.network.outflows if self.is_directed else self.network.totals

    def owners(self) -> RowIndices:
        """An undirected link has its smaller node's colour, so that one large node does not colour all."""
        links, sizes = self.network.links, self.sizes.sum(axis=0)
        is_target_smaller = sizes[links.targets] < sizes[links.sources]
        return (
            links.sources if self.is_directed else np.where(is_target_smaller, links.targets, links.sources)
        )

    def node_readout(self, points: Points[Quantity], nodes: RowIndices) -> Readout:
        readout = super().node_readout(points, nodes)
        return Readout(readout.keys, [points.y, *self.flows(points, nodes)]) if self.is_directed else readout

    @cached_property
    def _units(self) -> Floats:
        """For each facet, the radians for an amount of one."""
        gaps = np.minimum(_GAP * np.count_nonzero(self.sizes, axis=1), math.tau / 5)
        totals = self.sizes.sum(axis=1)
        units: Floats = (math.tau - gaps) / np.where(totals > 0, totals, totals.max())
        return np.full_like(units, units.min()) if self.network.links.amount.scale.shared else units

    @cached_property
    def _arcs(self) -> tuple[Floats, Floats]:
        """For each facet and node, the angles at which it starts and ends."""
        order, spans, is_drawn = self.network.by_group(), self.sizes * self._units[:, None], self.sizes > 0
        gaps = (math.tau - spans.sum(axis=1, keepdims=True)) / is_drawn.sum(axis=1, keepdims=True).clip(1)
        ends = np.zeros_like(spans)
        ends[:, order] = np.where(is_drawn, spans + gaps, 0)[:, order].cumsum(axis=1) - gaps / 2
        return ends - spans, ends

    @cached_property
    def _ribbons(self) -> Floats:
        """For each link, the angles at which it starts and ends at its source, and then at its target."""
        links, count = self.network.links, len(self.network)
        is_loop, places = links.sources == links.targets, np.argsort(self.network.by_group())
        own, other = np.append(links.sources, links.targets), np.append(links.targets, links.sources)
        facets, is_target = np.tile(links.facet.codes, 2), np.repeat([False, True], len(links))
        spans = np.tile(links.amount.values, 2) * self._units[facets]
        is_repeat = is_target & np.tile(is_loop, 2) & (not self.is_directed)
        # The further round a ribbon goes, the earlier it starts, so that those of a node do not cross.
        distances = ((places[own] - places[other]) % count).astype(float)
        distances[np.flatnonzero(is_loop)] = count
        tiebreaks = np.where(is_target, -1.0, 1.0) * np.tile(np.arange(len(links)), 2)
        is_incoming = (is_target & self.is_directed).astype(float)
        within = starts_within(
            facets * count + own, np.where(is_repeat, 0, spans), is_incoming, distances, tiebreaks
        )
        starts = self._arcs[0][facets, own] + within
        starts = np.where(is_repeat, np.roll(starts, len(links)), starts)
        sources, targets = np.split(np.array([starts, starts + np.maximum(spans, _THINNEST)]), 2, axis=1)
        return np.concatenate([sources, targets]).T

    @cached_property
    def _rims(self) -> list[Rim]:
        middles = np.where(self.sizes > 0, np.mean(self._arcs, axis=0), np.nan)
        gap = self.settings.node.label_padding
        return [
            Rim(self.captions[facet], angles, self.context.zoom, gap) for facet, angles in enumerate(middles)
        ]

    def height(self, width: float) -> float:
        return max(rim.height(width) for rim in self._rims)

    def _circle(self, box: Box) -> tuple[Circle, float]:
        """The circle, which has the same size in all facets, and the inner radius of its arcs."""
        circle = min((rim.circle(box) for rim in self._rims), key=lambda circle: circle.radius)
        return circle, circle.radius - min(12, circle.radius / 10)

    def draw_links(self, mark: LinkMark, panel: Panel) -> None:
        circle, inner = self._circle(panel.box)
        inside, middle = circle._replace(radius=inner - 1.5), _at(circle._replace(radius=0), 0)
        base = inside._replace(radius=inside.radius * 0.92)
        paths = []
        for start, end, other_start, other_end in self._ribbons[mark.row_keys()].tolist():
            if self.is_directed:
                tip = _at(inside, (other_start + other_end) / 2)
                far = f"Q{middle} {_at(base, other_start)}L{tip}L{_at(base, other_end)}"
            elif start != other_start:
                far = f"Q{middle} {_at(inside, other_start)}{_along(inside, other_start, other_end)}"
            else:
                far = ""
            first = _at(inside, start)
            paths.append(f"M{first}{_along(inside, start, end)}{far}Q{middle} {first}Z")
        seam = panel.seam(0.5) if len(paths) <= 100 else {}
        panel.add(regions(mark, paths, **mark.style(panel, 0.62), **seam))

    def draw_nodes(self, mark: NodeMark, panel: Panel) -> None:
        circle, inner = self._circle(panel.box)
        inside = circle._replace(radius=inner)
        starts, ends = (angles[mark.facet, mark.nodes] for angles in self._arcs)
        paths = [
            f"M{_at(circle, start)}{_along(circle, start, end)}"
            f"L{_at(inside, end)}{_along(inside, end, start)}Z"
            for start, end in zip(starts.tolist(), np.maximum(ends, starts + _THINNEST).tolist(), strict=True)
        ]
        panel.add(regions(mark, paths, color=mark.coloring(panel)))

    def label(self, mark: NodeMark, panel: Panel) -> None:
        self._rims[mark.facet].write(
            panel.canvas, panel.box, self._circle(panel.box)[0], mark.by_importance()
        )


def _at(circle: Circle, angle: float) -> str:
    return "{:.2f},{:.2f}".format(*circle.point(angle, circle.radius))


def _along(circle: Circle, start: float, end: float) -> str:
    """The part of a path that follows the circle from one angle to another."""
    flags = f"{abs(end - start) > math.pi:d},{end > start:d}"
    return f"A{circle.radius:.2f},{circle.radius:.2f} 0 {flags} {_at(circle, end)}"
