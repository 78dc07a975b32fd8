"""The kinds of chart: a module and a line for each. A module is imported when a block first needs it."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from glass.block.section import Section
from glass.charts.chart import Chart, Specified, Written
from glass.charts.context import Context


class Kind(NamedTuple):
    module_name: str
    function_name: str = "make"
    settings_name: str = "Settings"
    shows_totals: bool = False
    """Whether its table keeps the rows that add up others, for it to show or to leave out itself."""

    @property
    def settings(self) -> type:
        """The keys that it takes beyond those of every block. One without a default is required."""
        settings: type = getattr(self._module(), self.settings_name)
        return settings

    def make(self, context: Context, settings: Section) -> Chart | Written | Specified:
        chart: Chart | Written | Specified = getattr(self._module(), self.function_name)(context, settings)
        return chart

    def _module(self) -> ModuleType:
        return import_module(f"{__name__}.{self.module_name}")


KINDS: dict[str, Kind] = {
    "bar": Kind("bar"),
    "line": Kind("line"),
    "area": Kind("area"),
    "scatter": Kind("scatter"),
    "brushable-scatter": Kind("brushable"),
    "pie": Kind("pie"),
    "donut": Kind("pie", "make_donut"),
    "histogram": Kind("histogram"),
    "boxplot": Kind("boxplot"),
    "violin": Kind("violin"),
    "ridgeline": Kind("violin", "make_ridgeline"),
    "beeswarm": Kind("beeswarm"),
    "contour": Kind("contour"),
    "heatmap": Kind("heatmap"),
    "calendar": Kind("calendar"),
    "map": Kind("geo_map"),
    "treemap": Kind("hierarchy", "treemap", shows_totals=True),
    "sunburst": Kind("hierarchy", "sunburst", shows_totals=True),
    "icicle": Kind("hierarchy", "icicle", shows_totals=True),
    "circle-packing": Kind("hierarchy", "circle_packing", shows_totals=True),
    "dendrogram": Kind("hierarchy", "dendrogram", shows_totals=True),
    "tidy-tree": Kind("hierarchy", "tidy_tree", shows_totals=True),
    "candlestick": Kind("candlestick"),
    "bollinger": Kind("bollinger"),
    "streamgraph": Kind("streamgraph"),
    "horizon": Kind("horizon"),
    "slope": Kind("slope"),
    "bar-race": Kind("bar_race"),
    "range": Kind("range_chart"),
    "waterfall": Kind("waterfall"),
    "funnel": Kind("funnel"),
    "radial-area": Kind("radial", "make_area", "AreaSettings"),
    "radial-bar": Kind("radial", "make_bars", "BarSettings"),
    "sankey": Kind("sankey", shows_totals=True),
    "chord": Kind("chord", shows_totals=True),
    "directed-chord": Kind("chord", "make_directed", shows_totals=True),
    "arc-diagram": Kind("node_link", "make_arcs", shows_totals=True),
    "force-directed": Kind("node_link", "make_force", shows_totals=True),
    "edge-bundling": Kind("node_link", "make_bundles", shows_totals=True),
    "parallel-sets": Kind("parallel_sets"),
    "parallel-coords": Kind("parallel_coords"),
    "table": Kind("table", shows_totals=True),
    "value": Kind("value"),
    "vega-lite": Kind("vega_lite"),
}
