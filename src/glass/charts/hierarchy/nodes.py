"""What the marks that show a tree have in common."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout
from glass.charts.context import ChartContext, Floats, Mask, NoData, RowIndices, Spec
from glass.charts.hierarchy.settings import Settings
from glass.charts.hierarchy.tree import ROOT, Tree
from glass.charts.layout.legend import LegendEntry, ramp_entries, series_entries
from glass.charts.layout.panel import Panel
from glass.charts.marks.mark import Mark
from glass.charts.scales.color import Coloring, ColorScale, ColorUse
from glass.formats import NumberFormat


@dataclass(frozen=True, kw_only=True, eq=False)
class Nodes(Mark):
    """A row for each node that is drawn. Its `y` is the node's size."""

    shows_sizes: ClassVar[bool] = True
    """Whether a node's area shows its size. If so, a node of size zero is left out."""
    names_branches: ClassVar[bool] = False
    """Whether the main branches are always labelled, so that their colours need no legend."""

    points: Points[Quantity]
    tree: Tree
    nodes: RowIndices
    """Each row's node."""
    has_legend: bool

    @classmethod
    def of(cls, context: ChartContext, settings: Settings, tree: Tree, **more: Any) -> Self:
        if cls.shows_sizes:
            if not (tree.size.values > 0).any():
                raise NoData
            tree = tree.take(np.flatnonzero(tree.size.values > 0))
        tree, is_drawn = cls.arranged(tree)
        nodes = np.flatnonzero(is_drawn)
        size, color, facet = tree.size.take(nodes), tree.color.take(nodes), tree.facet.take(nodes)
        keys: list[Channel] = [facet, *(key.take(nodes) for key in tree.keys)]
        amounts: list[Channel] = [size]
        if cls.shows_sizes:
            shares = size.values / tree.size.values[tree.roots[nodes]]
            style = NumberFormat(context.locale, "%")
            amounts.append(replace(size, name=context.words.share, values=shares, format=style))
        if settings.color and color.name not in (size.name, *settings.hierarchy.path):
            amounts.append(_blank_where(color, tree.is_grey[nodes]))
        if isinstance(color, Quantity) and not (is_grey := tree.is_grey[nodes]).all():
            # Give grey parents any real value, so that the legend has no entry for missing values.
            color = color.with_values(np.where(is_grey, color.values[~is_grey][0], color.values))
        return cls(
            points=Points(tree.names.take(nodes), size, color, facet),
            readout=Readout(keys, amounts),
            labels=cls.shows_sizes if settings.labels is None else settings.labels,
            tree=tree,
            nodes=nodes,
            has_legend=bool(settings.color) or not (cls.names_branches or _labels_every_branch(tree)),
            **more,
        )

    @classmethod
    def arranged(cls, tree: Tree) -> tuple[Tree, Mask]:
        """The tree in the order of its layout, and which of its nodes are drawn."""
        return tree, tree.is_named

    @property
    def root(self) -> int:
        """The root node of this mark's facet."""
        return int(self.tree.roots[self.nodes[0]])

    @property
    def is_leaf(self) -> Mask:
        return self.tree.is_leaf[self.nodes]

    @property
    def share_of_largest(self) -> float:
        """How much of its panel the facet may fill, so that all facets have one scale."""
        sizes = self.tree.size
        return float(sizes.values[self.root] / sizes.values.max()) if sizes.scale.shared else 1

    def laid_out(self, transform: Spec) -> Floats:
        return self.tree.laid_out(self.root, transform)[:, self.nodes]

    def _is_grey(self) -> Mask:
        is_grey = self.tree.is_grey[self.nodes]
        return is_grey if self.is_muted is None else is_grey | self.is_muted

    def color_use(self) -> ColorUse:
        return ColorUse(self.points.color, self._is_grey(), fills_cells=self.symbol == "square")

    def coloring(self, panel: Panel) -> Coloring:
        return panel.colors.coloring(self.points.color, self._is_grey())

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        color = self.points.color
        if not self.has_legend or not color.name:
            return []
        if isinstance(color, Categories):
            return series_entries(colors, color, self.symbol)
        return ramp_entries(colors)

    def highlight_channels(self) -> list[Channel | None]:
        """`highlight` matches a node by its name or its series. `muted` passes that on to its descendants."""
        return [self.tree.names, _blank_where(self.tree.color, self.tree.is_grey)]

    def muted(self, is_muted: Mask) -> Self:
        """`is_muted` is for all the tree's nodes, drawn or not."""
        return replace(self, is_muted=self.tree.sums_from_root(~is_muted)[self.nodes] == 0)

    def captions(self) -> list[tuple[str, str]]:
        """Each row's name, and its value if that is to be written."""
        names = self.points.x.texts()
        values = self.points.y.short_texts() if self.labels else [""] * len(names)
        return list(zip(names, values, strict=True))


def _labels_every_branch(tree: Tree) -> bool:
    """Whether the main branches are leaves, and all large enough to hold their names."""
    is_flat = tree.is_leaf[tree.branches].all(where=tree.branches != ROOT)
    return bool(is_flat and (tree.size.values / tree.size.values[tree.roots]).min() >= 0.05)


def _blank_where(channel: Channel, is_blank: Mask) -> Channel:
    if isinstance(channel, Quantity):
        return channel.with_values(np.where(is_blank, np.nan, channel.values))
    codes = np.where(is_blank, len(channel.labels), channel.codes)
    return Categories.of(channel.name, codes, [*channel.labels, ""])
