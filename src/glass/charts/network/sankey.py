"""Nodes as bars in columns, and links as ribbons between them. Both are as thick as their amounts."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout
from glass.charts.context import Floats, RowIndices
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box
from glass.charts.layout.panel import Panel
from glass.charts.marks.shapes import rects, regions
from glass.charts.network.captions import height_of, write_best
from glass.charts.network.diagram import Diagram, LinkMark, NodeMark
from glass.charts.network.fitting import Spacing
from glass.charts.network.flow import Flow, PlacedFlow
from glass.charts.network.settings import FlowSettings
from glass.charts.text import LINE, widest

_HEIGHT = 340
_THINNEST = 0.6
"""The least thickness of a node or a link, in pixels, so that each can be seen."""
_LONG_WORD = 90
_TRIES_PER_LINE = 8
"""How many of a column's nodes are tried for a label, for each line of text that its height holds."""
_FEW = 8
"""Totals get a line of their own if no column has more nodes than this."""


class HorizontalLayout(NamedTuple):
    """The part of the layout that depends on the width alone."""

    lefts: Floats
    """Each column's distance from the left of the panel."""
    node_width: float
    is_first_outside: bool
    """Whether the first column is named on its left. The others are on their right."""
    lines: list[list[list[str]]]
    """The lines of the label for each facet and node."""


class VerticalLayout(NamedTuple):
    """The part of one facet's layout that depends on the height."""

    unit: float
    """Pixels for an amount of one."""
    placed: PlacedFlow


@dataclass(frozen=True, eq=False)
class Sankey(Diagram):
    settings: FlowSettings
    columns: RowIndices
    """The column for each facet and node."""
    _by_width: dict[float, HorizontalLayout] = field(default_factory=dict, init=False)
    _by_size: dict[tuple[float, float], dict[int, VerticalLayout]] = field(default_factory=dict, init=False)

    @cached_property
    def sizes(self) -> Floats:
        return np.maximum(self.network.inflows, self.network.outflows)

    def writes_totals(self) -> bool:
        """With many columns, the names need all the room."""
        return bool(self.columns.max() < self.context.width / 120)

    def owners(self) -> RowIndices:
        """Where each node has a colour and a flow splits, each part has the colour of where it goes."""
        links, count = self.network.links, len(self.network)
        leaving, entering = (np.bincount(ends, minlength=count) for ends in (links.sources, links.targets))
        splits = (leaving[links.sources] > 1) & (entering[links.targets] <= len(self.flows_by_facet))
        is_by_name = self.network.group.name == self.network.names.name
        return np.where(splits & is_by_name, links.targets, links.sources)

    def node_readout(self, points: Points[Quantity], nodes: RowIndices) -> Readout:
        readout, (inflow, outflow) = super().node_readout(points, nodes), self.flows(points, nodes)
        leaks = (
            (inflow.values > 0) & (outflow.values > 0) & ~np.isclose(inflow.values, outflow.values, atol=0)
        )
        return Readout(readout.keys, [points.y, inflow, outflow]) if leaks.any() else readout

    def bands(self, links: RowIndices) -> Floats:
        """Within a node, the links of one band lie together."""
        return np.zeros(len(links))

    def least_margin(self) -> float:
        """Pixels to keep free on the right of the last column."""
        return 0

    def headroom(self, width: float) -> float:
        """Pixels to keep free above the columns."""
        return 0

    @cached_property
    def flows_by_facet(self) -> dict[int, Flow]:
        network = self.network
        return {
            facet: Flow(
                self.columns[facet],
                self.sizes[facet],
                network.links.take(network.links_in(facet)),
                network.keeps_order,
            )
            for facet in np.unique(network.links.facet.codes).tolist()
        }

    def horizontal(self, width: float) -> HorizontalLayout:
        width = round(width)
        if width not in self._by_width:
            self._by_width[width] = self._lay_out_columns(width)
        return self._by_width[width]

    def _lay_out_columns(self, width: float) -> HorizontalLayout:
        zoom, count = self.context.zoom, int(self.columns.max()) + 1
        node_width, gap = min(self.settings.node_width, width / count / 3), self.settings.node.label_padding
        is_first_outside = count == 2 or (count == 3 and width > 500)

        most = width * float(np.interp(count, [3, 7], [0.27, 0.15]))
        outer = self._lines(np.full(self.columns.shape, (most - gap) / zoom))
        widths = np.where(self.sizes > 0, [list(map(widest, labels)) for labels in outer], 0) * zoom + gap + 3
        left = widths[self.columns == 0].max() if is_first_outside else 0
        right = max(widths[self.columns == count - 1].max(), min(self.least_margin(), most))
        lefts = np.linspace(left, width - right - node_width, count)
        rooms = np.append(np.diff(lefts) - node_width - 4, right - 2)
        rooms[0] = left - 2 if is_first_outside else rooms[0]
        return HorizontalLayout(
            lefts, node_width, is_first_outside, self._lines((rooms[self.columns] - gap) / zoom)
        )

    def _lines(self, rooms: Floats) -> list[list[list[str]]]:
        is_few = all(
            np.count_nonzero(stack < len(self.network)) <= _FEW
            for flow in self.flows_by_facet.values()
            for stack in flow.stacks
        )
        return [
            [
                each.lines(room, 5, stretch=_LONG_WORD, is_split=is_few)
                for each, room in zip(*pair, strict=True)
            ]
            for pair in zip(self.captions, rooms.tolist(), strict=True)
        ]

    def _spacing(self, width: float) -> Spacing:
        zoom = self.context.zoom
        heights = [[height_of(lines, zoom) for lines in labels] for labels in self.horizontal(width).lines]
        return Spacing(self.flows_by_facet, self.settings.node_padding, np.array(heights))

    def height(self, width: float) -> float:
        return self.headroom(width) + self._spacing(width).wanted_height(min(_HEIGHT, width * 0.75))

    def _vertical(self, facet: int, box: Box) -> VerticalLayout:
        size = round(box.width), round(box.height - self.headroom(box.width))
        if size not in self._by_size:
            self._by_size[size] = self._lay_out_facets(*size)
        return self._by_size[size][facet]

    def _lay_out_facets(self, width: float, height: float) -> dict[int, VerticalLayout]:
        spacing, layouts = self._spacing(width).within(height), {}
        units = {facet: spacing.greatest_unit(facet, height) for facet in spacing.flows}
        for facet, flow in spacing.flows.items():
            unit = min(units.values()) if self.network.links.amount.scale.shared else units[facet]
            bands = self.bands(self.network.links_in(facet))
            layouts[facet] = VerticalLayout(unit, flow.place(unit, spacing.rooms(facet, unit), height, bands))
        return layouts

    def draw_links(self, mark: LinkMark, panel: Panel) -> None:
        box, flow = panel.box, self.flows_by_facet[mark.facet]
        horizontal, (unit, placed) = self.horizontal(box.width), self._vertical(mark.facet, box)
        lefts, top = box.left + horizontal.lefts[flow.columns], box.top + self.headroom(box.width)
        steps = np.array(
            [
                lefts[flow.starts] + horizontal.node_width,
                top + placed.starts,
                lefts[flow.ends],
                top + placed.ends,
            ]
        )
        by_link = np.split(steps.T, np.flatnonzero(np.diff(flow.links)) + 1)
        links = np.searchsorted(self.network.links_in(mark.facet), mark.row_keys()).tolist()
        widths = np.maximum(mark.points.y.values * unit, _THINNEST).tolist()
        paths = [_ribbon(by_link[link].tolist(), width) for link, width in zip(links, widths, strict=True)]
        panel.add(regions(mark, paths, **mark.style(panel, 0.42)))

    def _bars(self, facet: int, box: Box) -> tuple[Floats, Floats, Floats, Floats]:
        horizontal, (unit, placed) = self.horizontal(box.width), self._vertical(facet, box)
        lefts = box.left + horizontal.lefts[self.columns[facet]]
        halves = np.maximum(self.sizes[facet] * unit, _THINNEST) / 2
        middles = box.top + self.headroom(box.width) + placed.middles[: len(lefts)]
        return lefts, middles - halves, lefts + horizontal.node_width, middles + halves

    def draw_nodes(self, mark: NodeMark, panel: Panel) -> None:
        left, top, right, bottom = (edge[mark.nodes] for edge in self._bars(mark.facet, panel.box))
        panel.add(rects(mark, left, top, right, bottom, color=mark.coloring(panel)))
        panel.canvas.space.add_boxes(left, top, right, bottom)

    def label(self, mark: NodeMark, panel: Panel) -> None:
        box, zoom, gap = panel.box, self.context.zoom, self.settings.node.label_padding
        horizontal, (left, top, right, bottom) = self.horizontal(box.width), self._bars(mark.facet, box)

        def write(node: int, fill: str, is_usual_side: bool) -> bool:
            lines = horizontal.lines[mark.facet][node]
            middle = float(top[node] + bottom[node]) / 2 - (len(lines) - 1) * LINE * zoom / 2
            label = Label(lines, float(right[node]) + gap, middle, fill, role="halo")
            if is_usual_side == (horizontal.is_first_outside and not self.columns[mark.facet, node]):
                label = label._replace(x=float(left[node]) - gap, align="right")
            # A label may slide along its bar to get out of another's way.
            slide = float(bottom[node] - top[node]) / 2.5
            return write_best(panel.canvas, [label._replace(y=middle + by) for by in (0, -slide, slide)], box)

        # A crowded column is full long before its smallest nodes, and each failed try is costly.
        waiting, tried = {}, Counter[int]()
        for node, fill in mark.by_importance().items():
            column = int(self.columns[mark.facet, node])
            tried[column] += 1
            if tried[column] <= _TRIES_PER_LINE * box.height / LINE:
                waiting[node] = fill
        for is_usual_side in (True, False):
            waiting = {node: fill for node, fill in waiting.items() if not write(node, fill, is_usual_side)}


def _ribbon(steps: list[list[float]], width: float) -> str:
    """A path along the top of the steps and back along their bottom. A step is x, y, x2 and y2."""
    there = [(x, y - width / 2, x2, y2 - width / 2) for x, y, x2, y2 in steps]
    back = [(x2, y2 + width / 2, x, y + width / 2) for x, y, x2, y2 in reversed(steps)]
    curves = [
        f"{x:.1f},{y:.2f}C{(x + x2) / 2:.1f},{y:.2f} {(x + x2) / 2:.1f},{y2:.2f} {x2:.1f},{y2:.2f}"
        for x, y, x2, y2 in there + back
    ]
    return f"M{'L'.join(curves)}Z"
