"""What the figures' script needs in a chart's SVG: each element's row and series, and the lines' points."""

from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from glass.charts.channels import Categories
from glass.charts.channels.runs import run_starts
from glass.charts.layout import Canvas, Layer
from glass.charts.layout.layer import Trail
from glass.charts.scales import Coloring


class ScriptData:
    def __init__(self, canvas: Canvas) -> None:
        self.readouts = canvas.readouts
        names = dict.fromkeys(label.series for label in canvas.header + canvas.labels if label.series)
        self.series = {name: str(number) for number, name in enumerate(names)}
        """The number of each series that the chart names. All unnamed series share the next number."""

    def add_to_layer(self, layer: Layer, groups: list[Element], elements: list[Element]) -> None:
        if layer.readout:
            for group in groups:
                group.set("data-readout", str(self.readouts.index(layer.readout)))
        if layer.readout and layer.keys is not None and layer.tips is None:
            for element, row in zip(elements, layer.readout.table_rows(layer.keys).tolist(), strict=True):
                if row >= 0:
                    element.set("data-row", str(row))
        if self.series:
            for element, name in zip(elements, _series_names(layer), strict=False):
                self._set_series(element, name)

    def add_trail(self, root: Element, trail: Trail) -> None:
        """An empty group. `data-points` has each x and y, and its table row unless that is the next one."""
        crosstab, keys = trail.readout.crosstab, trail.keys
        xs = trail.xs.round(0 if trail.along == "y" else 1)
        ys = trail.ys.round(0 if trail.along == "x" else 1)
        points = [f"{x:g},{y:g}" for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
        for index, (before, row) in enumerate(pairwise([-1, *trail.readout.table_rows(keys).tolist()])):
            if row != before + 1:
                points[index] += f",{row}"
        data = {
            "readout": str(self.readouts.index(trail.readout)),
            "column": str(crosstab.columns[keys[0]]) if crosstab else "",
            "thinned": "true" if trail.readout.is_selection else "",
            "fill": trail.fill,
            "along": trail.along,
            "panel": " ".join(f"{edge:.0f}" for edge in trail.panel),
            "points": " ".join(points),
        }
        attributes = {f"data-{name}": value for name, value in data.items() if value}
        group = SubElement(root, "g", {"class": "glass-trail"} | attributes)
        if self.series:
            self._set_series(group, trail.series)

    def _set_series(self, element: Element, name: str) -> None:
        if name:
            element.set("data-series", self.series.get(name) or str(len(self.series)))


def _series_names(layer: Layer) -> list[str]:
    """One for each element, or none if the layer is not coloured by series."""
    if layer.series is not None:
        return list(layer.series)
    coloring = layer.fields.get("color")
    if not isinstance(coloring, Coloring) or not isinstance(coloring.channel, Categories):
        return []
    channel = coloring.channel
    if layer.paths is not None:
        channel = channel.take(run_starts(layer.paths))
    return channel.texts()
