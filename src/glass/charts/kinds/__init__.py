"""The kinds of chart: a module and a line for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from glass.block.section import Section
from glass.charts.chart import Chart, Specified, Written
from glass.charts.context import Context
from glass.charts.kinds import (
    area,
    bar,
    boxplot,
    heatmap,
    histogram,
    line,
    pie,
    scatter,
    table,
    value,
    vega_lite,
)

S = TypeVar("S", bound=Section)


@dataclass(frozen=True)
class Kind(Generic[S]):
    settings: type[S]
    """The keys that it takes beyond those of every block. One without a default is required."""
    make: Callable[[Context, S], Chart | Written | Specified]
    shows_totals: bool = False
    """Whether its table keeps the rows that add up others."""


KINDS: dict[str, Kind[Any]] = {
    "bar": Kind(bar.Settings, bar.make),
    "line": Kind(line.Settings, line.make),
    "area": Kind(area.Settings, area.make),
    "scatter": Kind(scatter.Settings, scatter.make),
    "pie": Kind(pie.Settings, pie.make),
    "donut": Kind(pie.Settings, pie.make_donut),
    "histogram": Kind(histogram.Settings, histogram.make),
    "boxplot": Kind(boxplot.Settings, boxplot.make),
    "heatmap": Kind(heatmap.Settings, heatmap.make),
    "table": Kind(table.Settings, table.make, shows_totals=True),
    "value": Kind(value.Settings, value.make),
    "vega-lite": Kind(vega_lite.Settings, vega_lite.make),
}
