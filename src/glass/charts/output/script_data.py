"""What the figures' script needs in a chart's SVG: each element's row and series, and the lines' points."""

from collections.abc import Sequence
from itertools import pairwise

from glass.charts.channels import Categories
from glass.charts.channels.runs import run_starts
from glass.charts.layout import Canvas, Layer
from glass.charts.layout.layer import Trail
from glass.charts.output.finishing import Attributes
from glass.charts.scales import Coloring


class ScriptData:
    def __init__(self, canvas: Canvas) -> None:
        self.readouts = canvas.readouts
        names = dict.fromkeys(label.series for label in canvas.header + canvas.labels if label.series)
        self.series = {name: str(number) for number, name in enumerate(names)}
        """The number of each series that the chart names. All unnamed series share the next number."""

    def of_group(self, layer: Layer) -> Attributes:
        return {"data-readout": str(self.readouts.index(layer.readout))} if layer.readout else {}

    def of_elements(self, layer: Layer) -> dict[str, Sequence[str]]:
        rows = []
        if layer.readout and layer.keys is not None and layer.tips is None:
            rows = [str(row) if row >= 0 else "" for row in layer.readout.table_rows(layer.keys).tolist()]
        series = list(map(self._number_of, _series_names(layer))) if self.series else []
        return {"data-row": rows, "data-series": series}

    def of_trail(self, trail: Trail) -> Attributes:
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
            "series": self._number_of(trail.series),
        }
        return {"class": "glass-trail"} | {f"data-{name}": value for name, value in data.items() if value}

    def _number_of(self, name: str) -> str:
        return self.series.get(name, str(len(self.series))) if name and self.series else ""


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
