"""Nodes in a line, and links as arcs. The line runs down the page unless its names fit beneath it."""

from dataclasses import dataclass

import numpy as np

from glass.charts.context import Floats
from glass.charts.layout.labels import Label
from glass.charts.layout.layer import Box
from glass.charts.layout.panel import Panel
from glass.charts.marks.shapes import links
from glass.charts.network.captions import bounds, height_of
from glass.charts.network.diagram import LinkMark, NodeMark
from glass.charts.network.dots import Dots
from glass.charts.text import LINE, longest_word, widest, wrap

_TALLEST = 0.8
"""How far an arc rises, as a share of its span."""
_MOST_ROWS = 120
"""With more nodes than this, the chart grows no taller, and only the names that fit are written."""


@dataclass(frozen=True, eq=False)
class Arcs(Dots):
    @property
    def max_radius(self) -> float:
        return float(np.clip(1000 / len(self.network), 1.5, 9))

    @property
    def _gap(self) -> float:
        """Pixels between the line of nodes and their names."""
        return self.max_radius + self.settings.node.label_padding

    def _is_horizontal(self, width: float) -> bool:
        room = self._room(width, True)
        return all(
            longest_word(name) <= room and len(wrap(name, room, 3)) <= 2 for name, _ in self.captions[0]
        )

    def _room(self, width: float, is_horizontal: bool) -> float:
        room = width / len(self.network) - 8 if is_horizontal else width * 0.42 - self._gap
        return room / self.context.zoom

    def _lines(self, facet: int, width: float) -> list[list[str]]:
        room = self._room(width, self._is_horizontal(width))
        return [caption.lines(room, 3 if len(self.network) <= 40 else 1) for caption in self.captions[facet]]

    def _names_size(self, width: float) -> tuple[float, float]:
        """The width and the height that hold any name."""
        labels = [lines for facet in range(len(self.sizes)) for lines in self._lines(facet, width)]
        zoom = self.context.zoom
        return max(map(widest, labels)) * zoom + 2, height_of(max(labels, key=len), zoom)

    def height(self, width: float) -> float:
        count, name_height = len(self.network), self._names_size(width)[1]
        if self._is_horizontal(width):
            return max(self._longest() * width / count * 0.4, 60) + self._gap + name_height + 6
        return min(count, _MOST_ROWS) * max(name_height, 2 * self.max_radius + 2, min(360 / count, 50))

    def _longest(self) -> int:
        """How many steps along the line the longest link spans."""
        places, all_links = np.argsort(self.network.by_group()), self.network.links
        return max(int(np.abs(places[all_links.sources] - places[all_links.targets]).max()), 1)

    def places(self, box: Box) -> tuple[Floats, Floats]:
        shares = (np.argsort(self.network.by_group()) + 0.5) / len(self.network)
        name_width, name_height = self._names_size(box.width)
        if self._is_horizontal(box.width):
            return box.left + shares * box.width, np.full(len(shares), box.bottom - name_height - self._gap)
        spare = box.width - name_width - self._gap - _TALLEST * self._longest() * box.height / len(shares)
        x = box.left + name_width + self._gap + max(spare / 2, 0)
        return np.full(len(shares), x), box.top + shares * box.height

    def draw_links(self, mark: LinkMark, panel: Panel) -> None:
        box, all_links, keys = panel.box, self.network.links, mark.row_keys()
        (x, y), is_horizontal = self.places(box), self._is_horizontal(box.width)
        along, room = (x, y[0] - box.top - 6) if is_horizontal else (y, box.right - x[0] - 6)
        starts, ends = np.sort([along[all_links.sources[keys]], along[all_links.targets[keys]]], axis=0)
        longest = self._longest() * (box.width if is_horizontal else box.height) / len(along)
        # All are flattened if the longest would not fit. Each further link of a pair is flatter still.
        rises = (ends - starts) * min(room / longest, _TALLEST) * 0.8 ** all_links.repeat_index()[keys]
        arcs = zip(starts.tolist(), ends.tolist(), rises.tolist(), strict=True)
        paths = [self._arc(*arc, float(y[0] if is_horizontal else x[0]), is_horizontal) for arc in arcs]
        panel.add(links(mark, paths, **self.line_style(mark, panel)))

    def _arc(self, start: float, end: float, rise: float, line: float, is_horizontal: bool) -> str:
        """Half an ellipse; or for a link that returns to its node, a loop."""

        def pair(along: float, offset: float) -> str:
            return f"{along:.1f},{offset:.1f}" if is_horizontal else f"{offset:.1f},{along:.1f}"

        if start != end:
            return f"M{pair(start, line)}A{pair((end - start) / 2, rise)} 0 0,1 {pair(end, line)}"
        reach = (2 * self.max_radius + 16) * (-1 if is_horizontal else 1)
        return f"M{pair(start, line)}c{pair(-26, reach)} {pair(26, reach)} 0,0"

    def label(self, mark: NodeMark, panel: Panel) -> None:
        box, line = panel.box, LINE * self.context.zoom
        xs, ys = self.places(box)
        all_lines, is_horizontal = self._lines(mark.facet, box.width), self._is_horizontal(box.width)
        for node, fill in mark.by_importance().items():
            x, y, lines = float(xs[node]), float(ys[node]), all_lines[node]
            if is_horizontal:
                label = Label(lines, x, y + self._gap + line / 2 - 2, fill, "center")
            else:
                label = Label(lines, x - self._gap, y - (len(lines) - 1) * line / 2, fill, "right")
            panel.canvas.write(label, box=bounds(box))
