"""The kinds of chart: a module and a line for each."""

from collections.abc import Callable
from typing import NamedTuple

from glass.charts.drawn import Chart, Written
from glass.charts.kinds import area, bar, boxplot, heatmap, histogram, line, pie, scatter, table, value
from glass.charts.request import Request


class Kind(NamedTuple):
    draw: Callable[[Request], Chart | Written]
    needs: str
    takes: str
    """The other keys that mean something to it, beyond those that every block takes."""


KINDS = {
    "bar": Kind(bar.draw, "x y", "color facet scales labels marks layout horizontal"),
    "line": Kind(line.draw, "x y", "color facet scales labels marks"),
    "area": Kind(area.draw, "x y", "color facet scales labels marks layout"),
    "scatter": Kind(scatter.draw, "x y", "color facet scales labels marks size"),
    "pie": Kind(pie.draw, "x y", "color scales labels"),
    "donut": Kind(pie.draw_donut, "x y", "color scales labels"),
    "histogram": Kind(histogram.draw, "x", "color facet scales labels marks bins"),
    "boxplot": Kind(boxplot.draw, "y", "x color facet scales labels marks horizontal"),
    "heatmap": Kind(heatmap.draw, "x y", "color facet scales labels"),
    "table": Kind(table.draw, "", ""),
    "value": Kind(value.draw, "y", "scales"),
}
