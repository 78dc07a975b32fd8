"""A diagram of a network is two marks, its links and its nodes, which one layout places."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout
from glass.charts.context import ChartContext, Floats, Mask, RowIndices
from glass.charts.layout.legend import LegendEntry, ramp_entries, series_entries
from glass.charts.layout.panel import Panel
from glass.charts.marks.mark import STROKES, SYMBOLS, Mark
from glass.charts.network.captions import NodeCaption
from glass.charts.network.graph import Network
from glass.charts.network.settings import NodeLinkSettings
from glass.charts.scales.color import Coloring, ColorScale, ColorUse


@dataclass(frozen=True, eq=False)
class Diagram(ABC):
    context: ChartContext
    settings: NodeLinkSettings
    network: Network

    @cached_property
    def sizes(self) -> Floats:
        """The amount that each node's size shows, for each facet."""
        return self.network.totals

    @abstractmethod
    def height(self, width: float) -> float:
        """The preferred height for a panel of this width."""

    @abstractmethod
    def draw_links(self, mark: LinkMark, panel: Panel) -> None: ...

    @abstractmethod
    def draw_nodes(self, mark: NodeMark, panel: Panel) -> None: ...

    @abstractmethod
    def label(self, mark: NodeMark, panel: Panel) -> None: ...

    def legend(self) -> list[LegendEntry]:
        """Legend entries besides the colours, such as sample sizes."""
        return []

    def writes_totals(self) -> bool:
        """Whether captions include their nodes' totals by default."""
        return False

    def needs_legend(self) -> bool:
        """Whether the links' colours need a legend. If the nodes share those colours, the nodes decide."""
        color = self.network.links.color
        return not (isinstance(color, Categories) and color.labels is self.network.group.labels)

    def owners(self) -> RowIndices:
        """The node whose colour each link takes, unless it has one of its own."""
        return self.network.links.sources

    @cached_property
    def captions(self) -> list[list[NodeCaption]]:
        """The caption for each facet and node."""
        names, short = self.network.names.texts(), self.network.links.amount.format.short
        has_totals = self.writes_totals() if self.settings.labels is None else self.settings.labels
        return [
            list(map(NodeCaption, names, short(each) if has_totals else repeat(""), strict=False))
            for each in self.sizes
        ]

    def link_readout(self) -> Readout:
        network, links = self.network, self.network.links
        ends = [
            network.names.take(nodes).named(name)
            for nodes, name in zip((links.sources, links.targets), network.end_names, strict=True)
        ]
        if network.back is None:
            return Readout([links.facet, *ends, links.color], [links.amount])
        pairs = list(map("{} ↔ {}".format, *(end.texts() for end in ends), strict=True))
        key = Categories.of(" ↔ ".join(network.end_names), np.arange(len(pairs)), pairs)
        directions = {"→": links.amount.values - network.back, "←": network.back}
        parts = [
            links.amount.with_values(each).named(f"{links.amount.name} {direction}")
            for direction, each in directions.items()
        ]
        return Readout([links.facet, key, links.color], [links.amount, *parts])

    def node_readout(self, points: Points[Quantity], nodes: RowIndices) -> Readout:
        group, keys = self.network.group, [points.facet, points.x]
        if self.network.has_legend:
            codes = np.nan_to_num(group.values[nodes], nan=len(group.labels)).astype(np.intp)
            keys.append(Categories.of(group.name, codes, [*group.labels, ""]))
        return Readout(keys, [points.y])

    def flows(self, points: Points[Quantity], nodes: RowIndices) -> list[Quantity]:
        """What enters and what leaves each of a mark's nodes."""
        network, words = self.network, self.context.words
        directions = {words.inflow: network.inflows, words.outflow: network.outflows}
        return [
            points.y.with_values(each[points.facet.codes, nodes]).named(direction)
            for direction, each in directions.items()
        ]

    def marks(self) -> list[Mark]:
        network, links = self.network, self.network.links
        color = links.color if links.color.name else network.group.take(self._highlighted_owners())
        sources, targets = network.names.take(links.sources), network.names.take(links.targets)
        link_points = Points(sources, links.amount, _filled(color), links.facet, x2=targets)

        facets, nodes = np.nonzero(network.is_present)
        self.context.limit_marks(len(nodes) + len(links))
        group, sizes = network.group.take(nodes), links.amount.with_values(self.sizes[facets, nodes])
        facet = links.facet.with_values(links.facet.places[facets])
        node_points = Points(network.names.take(nodes), sizes, _filled(group), facet)
        return [
            LinkMark(points=link_points, readout=self.link_readout(), diagram=self, is_grey=_is_grey(color)),
            NodeMark(
                points=node_points,
                readout=self.node_readout(node_points, nodes),
                diagram=self,
                is_grey=_is_grey(group),
                nodes=nodes,
            ),
        ]

    def _highlighted_owners(self) -> RowIndices:
        """A link between a highlighted node and a grey one has the highlighted node's colour."""
        network, links, owners = self.network, self.network.links, self.owners()
        names = list(map(str, self.settings.highlight))
        is_chosen = network.names.among(names) | network.group.among(names)
        others = links.sources + links.targets - owners
        return np.where(is_chosen[others] & ~is_chosen[owners], others, owners)


@dataclass(frozen=True, kw_only=True, eq=False)
class _DiagramMark(Mark):
    points: Points[Quantity]
    diagram: Diagram
    is_grey: Mask
    """The rows that are in no group."""

    @property
    def facet(self) -> int:
        """The facet that this mark's panel shows."""
        return int(self.points.facet.codes[0])

    def highlight_channels(self) -> list[Channel | None]:
        color = self.points.color
        grouped = color.with_values(np.where(self.is_grey, np.nan, color.values))
        return [grouped, self.points.x, self.points.x2]

    def color_use(self) -> ColorUse | None:
        return None if self.is_grey.all() else super().color_use()

    def coloring(self, panel: Panel) -> Coloring:
        colors = panel.colors
        coloring, grey = super().coloring(panel), colors.code_of(colors.paint_of("muted"))
        return replace(coloring, codes=np.where(self.is_grey & self.is_colored, grey, coloring.codes))


@dataclass(frozen=True, kw_only=True, eq=False)
class LinkMark(_DiagramMark):
    """The links. Its `row_keys` are their indices in the network."""

    z_index = STROKES

    def height(self, context: ChartContext, width: float) -> float:
        return self.diagram.height(width)

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        color = self.diagram.network.links.color
        if not isinstance(color, Categories):
            return ramp_entries(colors)
        return series_entries(colors, color, "square") if color.name and self.diagram.needs_legend() else []

    def draw(self, panel: Panel) -> None:
        self.diagram.draw_links(self, panel)

    def style(self, panel: Panel, opacity: float) -> dict[str, Any]:
        """The colour, and the diagram's usual `opacity` unless the block has its own."""
        link = self.diagram.settings.link
        opacities = np.full(len(self.points), opacity if link.opacity is None else link.opacity)
        if self.is_muted is not None and link.opacity is None:
            opacities = np.where(self.is_muted, opacity, max(opacity, 0.75))
        # In a file, links would blend with its background too, and the lighter modes would leave nothing.
        blends = link.blend_mode != "normal" and (panel.context.in_page or link.blend_mode == "multiply")
        blend = link.blend_mode if blends else None
        return {"color": self.coloring(panel), "opacity": opacities.round(3), "blend": blend}


@dataclass(frozen=True, kw_only=True, eq=False)
class NodeMark(_DiagramMark):
    z_index = SYMBOLS

    nodes: RowIndices

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        network = self.diagram.network
        groups = series_entries(colors, network.group, "square") if network.has_legend else []
        return groups + self.diagram.legend()

    def draw(self, panel: Panel) -> None:
        self.diagram.draw_nodes(self, panel)

    def label(self, panel: Panel) -> None:
        self.diagram.label(self, panel)

    def by_importance(self) -> dict[int, str]:
        """The colour of each node's name: highlighted nodes first, and then the largest."""
        is_muted = ~self.is_colored
        return {
            int(self.nodes[row]): self.diagram.context.color("muted" if is_muted[row] else "text")
            for row in np.lexsort([-self.points.y.values, is_muted]).tolist()
        }


def _is_grey(color: Channel) -> Mask:
    return np.isnan(color.values) & isinstance(color, Categories)


def _filled(color: Channel) -> Channel:
    """Give grey rows the first category, since every row needs one. `is_grey` overrides its colour."""
    return color.with_values(np.where(_is_grey(color), 0, color.values))
