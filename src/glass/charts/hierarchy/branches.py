"""Nodes as dots, each linked to its parent on the left."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from glass.charts.context import ChartContext, Floats, Mask
from glass.charts.hierarchy.nodes import Nodes
from glass.charts.hierarchy.tree import ROOT, Tree
from glass.charts.layout.labels import Label
from glass.charts.layout.panel import Panel
from glass.charts.marks.shapes import circles, curves, links
from glass.charts.text import LINE, longest_word, width, wrap

_MOST_ROWS = 150
"""With more leaves than this, the chart grows no taller, and only the names that fit are written."""
_GAP = 8
"""Pixels between a dot and its name."""
_LINK = 34
"""Pixels that a link needs beside its node's name."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Branches(Nodes):
    """A leaf is named on its right, and a parent on its left."""

    shows_sizes = False
    names_branches = True
    symbol = "circle"

    method: Literal["tidy", "cluster"]
    """The method of Vega's tree transform. With `cluster`, all leaves stand in the last column."""

    @classmethod
    def arranged(cls, tree: Tree) -> tuple[Tree, Mask]:
        return tree, np.ones(len(tree), bool)

    def _grid(self) -> tuple[Floats, Floats]:
        """Each node's column and row, from 0. In a small tree, an empty row separates cousins."""
        is_small = np.count_nonzero(self.tree.is_leaf) <= 24
        layout = {"type": "tree", "method": self.method, "nodeSize": [1, 1], "separation": is_small}
        rows, columns = self.laid_out(layout | {"as": ["x", "y"]})
        return columns.round(), rows - rows.min()

    def _texts(self) -> list[str]:
        return [f"{name} ({value})" if name and value else name for name, value in self.captions()]

    def _gaps(self, length: float, zoom: float) -> Floats:
        """The room on the left of each column, and on the right of the last. The widest shrink first."""
        columns = self._grid()[0].astype(np.intp)
        wanted = np.zeros(columns.max() + 2)
        np.maximum.at(
            wanted,
            np.where(self.is_leaf, columns + 1, columns),
            [width(text) * zoom + 2 for text in self._texts()],
        )
        wanted += _GAP
        wanted[1:-1] += _LINK
        if (spare := length - wanted.sum()) >= 0:
            wanted[1:-1] += min(spare / max(len(wanted) - 2, 1), 150)
            return wanted
        gaps = _capped(wanted, length)
        # A parent's name can stand above its link, but the last column's names have nowhere else to go.
        words = np.array([longest_word(text) * zoom + _GAP + 4 for text in self._texts()])
        least = words[(columns == columns.max()) & (words <= length * 0.45)].max(initial=0)
        return gaps if gaps[-1] >= least else np.append(_capped(wanted[:-1], length - least), least)

    def _lines(self, length: float, zoom: float) -> list[list[str]]:
        columns = self._grid()[0].astype(np.intp)
        gaps = self._gaps(length, zoom)[np.where(self.is_leaf, columns + 1, columns)]
        texts = self._texts()
        # A name with a word that is wider than its gap is written only if it finds a free place.
        words = np.array([min(longest_word(text) + 1, length / zoom) for text in texts])
        rooms = np.maximum((gaps - _GAP - 1) / zoom, words.clip(min=40)).tolist()
        most = np.where(self.is_leaf, 2 if len(self.nodes) <= _MOST_ROWS else 1, 3).tolist()
        return [wrap(*each, whole_words=True) for each in zip(texts, rooms, most, strict=True)]

    def _row_height(self, length: float, zoom: float) -> float:
        """Every row is as high as the tallest name of a leaf."""
        heights = np.array([len(lines) for lines in self._lines(length, zoom)])
        return float(heights[self.is_leaf].max()) * LINE * zoom + 2

    def height(self, context: ChartContext, width: float) -> float:
        rows = min(float(self._grid()[1].max()) + 1, _MOST_ROWS)
        row_height = self._row_height(width, context.zoom)
        return max(rows * row_height, min(rows * 40, 320)) + LINE * context.zoom

    def _place(self, panel: Panel) -> tuple[Floats, Floats]:
        box, zoom, (columns, rows) = panel.box, panel.context.zoom, self._grid()
        gaps = self._gaps(box.width, zoom)
        margin = min((self._row_height(box.width, zoom) + LINE * zoom) / 2, box.height / 4)
        shares = rows / rows.max() if rows.max() else rows + 0.5
        x = box.left + gaps.cumsum()[columns.astype(np.intp)]
        return x, box.top + margin + shares * (box.height - 2 * margin)

    def draw(self, panel: Panel) -> None:
        (x, y), coloring, is_leaf = self._place(panel), self.coloring(panel), self.is_leaf
        radius = float(np.clip(panel.box.height / (self._grid()[1].max() + 1) / 2.5, 1, 4))
        children = np.flatnonzero(self.tree.parents[self.nodes] != ROOT)
        if len(children):
            parents = self.tree.parents[self.nodes[children]] - self.root
            # A link turns within one column and then runs straight, so that it crosses no other.
            columns = np.unique(x)
            turned = columns[np.searchsorted(columns, x[parents]) + 1]
            turns = curves(x[parents], y[parents], turned, y[children])
            paths = [f"{turn}H{end:.2f}" for turn, end in zip(turns, x[children].tolist(), strict=True)]
            style = {
                "color": coloring.take(children),
                "strokeWidth": min(1.5, radius / 2),
                "strokeOpacity": 0.55,
            }
            panel.add(links(self.take(children), paths, **style))
        radii = np.where(is_leaf, radius, radius + 1)
        panel.add(circles(self, x, y, radii, color=coloring))
        panel.canvas.space.add_dots(x, y, radii)

    def label(self, panel: Panel) -> None:
        """Highlighted nodes are labelled first, and then those nearest the root."""
        (xs, ys), context, is_leaf = self._place(panel), panel.context, self.is_leaf
        is_muted = np.zeros(len(xs), bool) if self.is_muted is None else self.is_muted
        all_lines, parents = self._lines(panel.box.width, context.zoom), self.tree.parents[self.nodes]
        for row in np.lexsort([self.tree.depths[self.nodes], is_muted]).tolist():
            if not all_lines[row][0]:
                continue
            fill = context.color("muted" if is_muted[row] else "text")
            label = Label(all_lines[row], float(xs[row]), float(ys[row]), fill, role="halo")
            right, left, above, below = _around(label, context.zoom)
            if is_leaf[row]:
                choices = [right]
            elif parents[row] == ROOT:
                choices = [left, above._replace(x=panel.box.left + 1, align="left")]
            else:  # On the side that the node's own link does not come from.
                is_lower = ys[row] > ys[parents[row] - self.root] + 1
                choices = [below, left, above] if is_lower else [above, left, below]
                choices.append(choices[0]._replace(x=label.x, align="center"))
            panel.canvas.write_best(choices, panel.box.for_labels()._replace(left=panel.box.left))


def _capped(wanted: Floats, length: float) -> Floats:
    """Cap the largest values at one common value, so that all add up to `length`."""
    ascending = np.sort(wanted)
    even_shares = (length - ascending.cumsum() + ascending) / np.arange(len(wanted), 0, -1)
    return wanted.clip(max=even_shares.max())


def _around(label: Label, zoom: float) -> list[Label]:
    """A label that stands at a dot, moved to its right, its left, its upper left and its lower left."""
    x, y, more = label.x, label.y, (len(label.lines) - 1) * LINE
    middle, rise, left = y - more * (1 + zoom) / 4, 5 + LINE * zoom / 3, label._replace(align="right")
    return [
        label._replace(x=x + _GAP, y=middle),
        left._replace(x=x - _GAP, y=middle),
        left._replace(x=x - _GAP + 1, y=y - rise - more * zoom),
        left._replace(x=x - _GAP + 1, y=y + rise),
    ]
