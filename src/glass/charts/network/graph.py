"""Nodes, and the links between them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.points import groups, sums
from glass.charts.channels.quantity import Quantity
from glass.charts.context import Floats, Mask, RowIndices
from glass.steps.groups import Groups

NO_NODE = -1


@dataclass(frozen=True, kw_only=True, eq=False)
class Links:
    """Each field has a value for each link."""

    sources: RowIndices
    targets: RowIndices
    amount: Quantity
    color: Channel
    facet: Categories
    rows: RowIndices
    """The first row of the table that each link comes from."""

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, links: RowIndices) -> Self:
        return replace(self, **{name: each.take(links) for name, each in vars(self).items()})

    def grouped(self) -> tuple[Groups, RowIndices]:
        """Group the links by their nodes, facet and colour. Also gives the first link of each group."""
        ends = self.sources.astype(float), self.targets.astype(float)
        return groups(self.facet.values, *ends, np.nan_to_num(self.color.values, nan=np.inf))

    def undirected(self) -> Self:
        """With each link running from the earlier of its nodes."""
        ends = np.sort([self.sources, self.targets], axis=0)
        return replace(self, sources=ends[0], targets=ends[1])

    def repeat_index(self) -> RowIndices:
        """For each link, how many earlier links of other colours join the same two nodes."""
        pairs = replace(self.undirected(), color=self.facet).grouped()[0]
        return np.asarray(pairs.over(self.rows).cumcount(), np.intp)


@dataclass(frozen=True, kw_only=True, eq=False)
class Network:
    """All facets number their nodes alike. An array for facets and nodes has a row for each facet."""

    names: Categories
    """Each node's name."""
    group: Categories
    """What colours the nodes. NaN for a node in no group."""
    links: Links
    is_present: Mask
    """For each facet and node."""
    place: Callable[[int], str]
    """The file and line of one of the links' `rows`, for messages."""
    end_names: tuple[str, str] = ("", "")
    """What the read-out calls a link's source and its target."""
    keeps_order: bool = True
    """Whether the nodes' order has a meaning, so that a layout must not change it."""
    has_legend: bool = False
    """Whether the nodes' groups need a legend."""
    back: Floats | None = None
    """After `both_ways`, how much of each link's amount runs from its target to its source."""

    def __len__(self) -> int:
        return len(self.names.values)

    @cached_property
    def outflows(self) -> Floats:
        """For each facet and node."""
        return self._sums(self.links, self.links.sources)

    @cached_property
    def inflows(self) -> Floats:
        return self._sums(self.links, self.links.targets)

    @cached_property
    def totals(self) -> Floats:
        """For each facet and node, the sum of its links. A link from a node to itself counts once."""
        others = self.links.take(np.flatnonzero(self.links.sources != self.links.targets))
        return self.outflows + self._sums(others, others.targets)

    def _sums(self, links: Links, nodes: RowIndices) -> Floats:
        cells = Groups(links.facet.codes * len(self) + nodes, self.is_present.size)
        return np.nan_to_num(sums(links.amount, cells)).reshape(self.is_present.shape)

    def links_in(self, facet: int) -> RowIndices:
        return np.flatnonzero(self.links.facet.codes == facet)

    def by_group(self) -> RowIndices:
        """The nodes, with the members of each group together."""
        return np.argsort(self.group.values if self.has_legend else np.zeros(len(self)), kind="stable")

    def both_ways(self) -> Self:
        """Merge each link with its reverse, for diagrams that show no direction."""
        links = self.links
        pairs, firsts = links.undirected().grouped()
        if len(firsts) == len(links):
            return self
        is_back = links.sources != links.sources[firsts][pairs.codes]
        back = sums(links.amount.with_values(np.where(is_back, links.amount.values, 0)), pairs)
        amount = links.amount.with_values(sums(links.amount, pairs))
        return replace(self, links=replace(links.take(firsts), amount=amount), back=back)
