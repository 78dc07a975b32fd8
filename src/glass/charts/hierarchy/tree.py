"""Nodes with their parents, sizes and colours, and the places that Vega's layouts give them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from glass.charts import engine
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.quantity import Quantity
from glass.charts.context import Floats, Mask, RowIndices, Spec

ROOT = -1
"""The parent of a node that has none."""


def depth_first(parents: RowIndices, ranks: Floats | None = None) -> RowIndices:
    """The nodes that descend from a root, in depth-first order. Siblings are sorted by their `ranks`."""
    order = np.arange(len(parents)) if ranks is None else np.argsort(ranks, kind="stable")
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
    for node, parent in zip(order.tolist(), parents[order].tolist(), strict=True):
        children[parent].append(node)
    found, waiting = [], sorted(children[ROOT], reverse=True)
    while waiting:
        found.append(waiting.pop())
        waiting += reversed(children[found[-1]])
    return np.array(found, np.intp)


def leaves_of(parents: RowIndices) -> Mask:
    return ~np.isin(np.arange(len(parents)), parents)


@dataclass(frozen=True, eq=False)
class Tree:
    """One tree for each facet. Each channel and array has a value for each node, in depth-first order."""

    parents: RowIndices
    names: Categories
    """An added root, which only holds the first level together, has an empty name."""
    size: Quantity
    """Each node's size, including its descendants."""
    own: Floats
    """Each node's size, not counting its descendants."""
    color: Channel
    is_grey: Mask
    """The nodes without a colour, such as a parent whose children's colours differ."""
    facet: Categories
    keys: list[Categories]
    """The columns that identify a node in its read-out."""
    _layouts: dict[str, Floats] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.parents)

    @cached_property
    def is_leaf(self) -> Mask:
        return leaves_of(self.parents)

    @cached_property
    def is_named(self) -> Mask:
        return ~self.names.among([""])

    @cached_property
    def roots(self) -> RowIndices:
        """The root of each node's tree."""
        return np.maximum.accumulate(np.where(self.parents == ROOT, np.arange(len(self)), 0))

    @cached_property
    def depths(self) -> RowIndices:
        return self.sums_from_root(self.parents != ROOT)

    @cached_property
    def branches(self) -> RowIndices:
        """Each node's main branch: its ancestor, or itself, just below the first fork. ROOT above that."""
        has_siblings = (np.bincount(self.parents + 1)[self.parents + 1] > 1) & (self.parents != ROOT)
        forks = self.sums_from_root(has_siblings)
        is_branch = has_siblings & (forks == 1)
        return np.where(forks > 0, np.maximum.accumulate(np.where(is_branch, np.arange(len(self)), 0)), ROOT)

    def sums_from_root(self, is_counted: Mask) -> RowIndices:
        """For each node, how many nodes on its path from the root are counted, itself included."""
        counts: list[int] = []
        for parent, count in zip(self.parents.tolist(), is_counted.astype(int).tolist(), strict=True):
            counts.append(count if parent == ROOT else count + counts[parent])
        return np.array(counts, np.intp)

    def take(self, nodes: RowIndices) -> Self:
        """The nodes must include their ancestors."""
        places = np.full(len(self) + 1, ROOT)
        places[nodes[::-1]] = np.arange(len(nodes))[::-1]  # A node that is taken twice is a parent once.
        return replace(
            self,
            parents=places[self.parents[nodes]],
            names=self.names.take(nodes),
            size=self.size.take(nodes),
            own=self.own[nodes],
            color=self.color.take(nodes),
            is_grey=self.is_grey[nodes],
            facet=self.facet.take(nodes),
            keys=[key.take(nodes) for key in self.keys],
        )

    def packed(self) -> Self:
        """For layouts that size only leaves: a parent's own size becomes a leaf, and the largest is first."""
        owners = np.flatnonzero(~self.is_leaf & (self.own > 0))
        tree = replace(
            self.take(np.append(np.arange(len(self)), owners)),
            parents=np.append(self.parents, owners),
            size=self.size.with_values(np.append(self.size.values, self.own[owners])),
            own=np.append(np.where(self.is_leaf, self.own, 0), self.own[owners]),
        )
        is_other = np.array(tree.names.texts()) == tree.names.other
        return tree.take(depth_first(tree.parents, np.where(is_other, 0, -tree.size.values)))

    def laid_out(self, root: int, transform: Spec) -> Floats:
        """Run a Vega layout on the tree under `root`. The result has a row for each of its `as` fields.

        It has a column for each node, which is NaN for the nodes of other facets.
        """
        if (key := f"{root} {transform}") not in self._layouts:
            nodes = np.flatnonzero(self.roots == root)
            shares = self.own[nodes] / (self.size.values[root] or 1)
            rows = [
                {"node": node, "parent": None if node == root else parent, "share": share}
                for node, parent, share in zip(
                    nodes.tolist(), self.parents[nodes].tolist(), shares.tolist(), strict=True
                )
            ]
            steps = [{"type": "stratify", "key": "node", "parentKey": "parent"}, transform]
            found = engine.transform([{"name": "tree", "values": rows, "transform": steps}], transform["as"])
            self._layouts[key] = np.full((len(found), len(self)), np.nan)
            self._layouts[key][:, nodes] = np.array(list(found.values()), float)
        return self._layouts[key]
