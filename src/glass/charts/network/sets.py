"""Parallel sets: a sankey diagram with a titled column of categories for each dimension."""

from dataclasses import dataclass, replace

import numpy as np

from glass.charts.channels.categories import Categories
from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.readout import Readout
from glass.charts.context import Floats, RowIndices
from glass.charts.layout.labels import Label
from glass.charts.layout.panel import Panel
from glass.charts.network.captions import bounds
from glass.charts.network.diagram import NodeMark
from glass.charts.network.sankey import Sankey
from glass.charts.text import BOLD, LINE, longest_word, wrap
from glass.formats import NumberFormat


@dataclass(frozen=True, eq=False)
class Sets(Sankey):
    titles: list[str]

    def bands(self, links: RowIndices) -> Floats:
        """Links are banded by colour, so that a colour can be followed through a bar."""
        return self.network.links.color.values[links]

    def needs_legend(self) -> bool:
        """No legend is needed if a column of bars names the colours."""
        return self.network.links.color.name not in self.titles

    def least_margin(self) -> float:
        return longest_word(self.titles[-1]) * self.context.zoom * BOLD + 2 - self.settings.node_width

    def _keys(self, *ends: RowIndices) -> list[Categories]:
        """For each column, the category of the node that a mark has there, if it has one."""
        names, keys = self.network.names, []
        for column, title in enumerate(self.titles):
            conditions = [self.columns[0, nodes] == column for nodes in ends]
            codes = np.select(conditions, [names.codes[nodes] for nodes in ends], len(names.labels))
            keys.append(Categories.of(title, codes, [*names.labels, ""]))
        return keys

    def link_readout(self) -> Readout:
        links = self.network.links
        keys = {key.name: key for key in (*self._keys(links.sources, links.targets), links.color)}
        return Readout([links.facet, *keys.values()], [links.amount])

    def node_readout(self, points: Points[Quantity], nodes: RowIndices) -> Readout:
        wholes = self.sizes[:, self.columns[0] == 0].sum(axis=1)[points.facet.codes]
        style = NumberFormat(self.context.locale, "%")
        share = replace(
            points.y, name=self.context.words.share, values=points.y.values / wholes, format=style
        )
        return Readout([points.facet, *self._keys(nodes)], [points.y, share])

    def _headings(self, width: float) -> list[Label]:
        """The columns' titles. Each starts above its bars, with an x from the left of the panel."""
        horizontal, text = self.horizontal(width), self.context.color("text")
        rooms, labels = np.diff(horizontal.lefts, append=width + 8) - 8, []
        for column, (title, left) in enumerate(zip(self.titles, horizontal.lefts.tolist(), strict=True)):
            lines = wrap(title, rooms[column] / self.context.zoom / BOLD, 4)
            labels.append(Label(lines, left, 0, text, weight=700))
        return labels

    def headroom(self, width: float) -> float:
        return max(len(label.lines) for label in self._headings(width)) * LINE * self.context.zoom + 2

    def label(self, mark: NodeMark, panel: Panel) -> None:
        box = panel.box
        for label in self._headings(box.width):
            top = box.top + LINE * self.context.zoom / 2
            panel.canvas.write(label._replace(x=box.left + label.x, y=top), box=bounds(box))
        super().label(mark, panel)
