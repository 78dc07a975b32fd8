"""The kinds of chart: a module and a line for each. A module is imported when a block first needs it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from glass.block.section import Section as Section
from glass.charts.chart import Chart, TextFigure, VegaLiteChart
from glass.charts.context import ChartContext


class ChartKind(NamedTuple):
    module_name: str
    function_name: str = "make"
    shows_totals: bool = False
    """Whether the kind is given the source's rows of totals, and decides itself what to do with them."""
    adds_rows_up: bool = False
    """Whether the rows are drawn as parts of one whole, in which a row such as `Average` has no place."""

    @property
    def make(self) -> Callable[[ChartContext, Any], Chart | TextFigure | VegaLiteChart]:
        return getattr(_module(self.module_name), self.function_name)  # type: ignore[no-any-return]

    @property
    def settings(self) -> type:
        """The class with the kind's own keys, which `make` takes. A key without a default is required."""
        return self.make.__annotations__["settings"]  # type: ignore[no-any-return]


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


KINDS: dict[str, ChartKind] = {
    "bar": ChartKind("bar"),
    "line": ChartKind("line"),
    "area": ChartKind("area"),
    "scatter": ChartKind("scatter"),
    "brushable-scatter": ChartKind("brushable"),
    "pie": ChartKind("pie", adds_rows_up=True),
    "donut": ChartKind("pie", "make_donut", adds_rows_up=True),
    "histogram": ChartKind("histogram", adds_rows_up=True),
    "boxplot": ChartKind("boxplot"),
    "violin": ChartKind("violin"),
    "ridgeline": ChartKind("violin", "make_ridgeline"),
    "beeswarm": ChartKind("beeswarm"),
    "contour": ChartKind("contour"),
    "heatmap": ChartKind("heatmap"),
    "calendar": ChartKind("calendar"),
    "map": ChartKind("geo_map"),
    "treemap": ChartKind("hierarchy", "treemap", shows_totals=True, adds_rows_up=True),
    "sunburst": ChartKind("hierarchy", "sunburst", shows_totals=True, adds_rows_up=True),
    "icicle": ChartKind("hierarchy", "icicle", shows_totals=True, adds_rows_up=True),
    "circle-packing": ChartKind("hierarchy", "circle_packing", shows_totals=True, adds_rows_up=True),
    "dendrogram": ChartKind("hierarchy", "dendrogram", shows_totals=True),
    "tidy-tree": ChartKind("hierarchy", "tidy_tree", shows_totals=True),
    "candlestick": ChartKind("candlestick"),
    "bollinger": ChartKind("bollinger"),
    "streamgraph": ChartKind("streamgraph"),
    "horizon": ChartKind("horizon"),
    "slope": ChartKind("slope"),
    "bar-race": ChartKind("bar_race"),
    "range": ChartKind("range_chart"),
    "waterfall": ChartKind("waterfall"),
    "funnel": ChartKind("funnel", shows_totals=True),
    "radial-area": ChartKind("radial", "make_area"),
    "radial-bar": ChartKind("radial", "make_bars"),
    "sankey": ChartKind("sankey", shows_totals=True),
    "chord": ChartKind("chord", shows_totals=True),
    "directed-chord": ChartKind("chord", "make_directed", shows_totals=True),
    "arc-diagram": ChartKind("node_link", "make_arcs", shows_totals=True),
    "force-directed": ChartKind("node_link", "make_force", shows_totals=True),
    "edge-bundling": ChartKind("node_link", "make_bundles", shows_totals=True),
    "parallel-sets": ChartKind("parallel_sets"),
    "parallel-coords": ChartKind("parallel_coords"),
    "table": ChartKind("table", shows_totals=True),
    "value": ChartKind("value"),
    "vega-lite": ChartKind("vega_lite"),
}
