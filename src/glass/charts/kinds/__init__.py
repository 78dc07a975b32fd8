"""The kinds of chart: a module and a line for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from glass.block.section import Section
from glass.charts.channels import distribution
from glass.charts.chart import Chart, Specified, Written
from glass.charts.context import Context
from glass.charts.geo.settings import Settings as MapSettings
from glass.charts.hierarchy.settings import Settings as TreeSettings
from glass.charts.kinds import (
    area,
    bar,
    bar_race,
    beeswarm,
    bollinger,
    boxplot,
    brushable,
    calendar,
    candlestick,
    chord,
    contour,
    funnel,
    geo_map,
    heatmap,
    hierarchy,
    histogram,
    horizon,
    line,
    node_link,
    parallel_coords,
    parallel_sets,
    pie,
    radial,
    range_chart,
    sankey,
    scatter,
    slope,
    streamgraph,
    table,
    value,
    vega_lite,
    violin,
    waterfall,
)

S = TypeVar("S", bound=Section)


@dataclass(frozen=True)
class Kind(Generic[S]):
    settings: type[S]
    """The keys that it takes beyond those of every block. One without a default is required."""
    make: Callable[[Context, S], Chart | Written | Specified]
    shows_totals: bool = False
    """Whether its table keeps the rows that add up others, for it to show or to leave out itself."""


KINDS: dict[str, Kind[Any]] = {
    "bar": Kind(bar.Settings, bar.make),
    "line": Kind(line.Settings, line.make),
    "area": Kind(area.Settings, area.make),
    "scatter": Kind(scatter.Settings, scatter.make),
    "brushable-scatter": Kind(scatter.Settings, brushable.make),
    "pie": Kind(pie.Settings, pie.make),
    "donut": Kind(pie.Settings, pie.make_donut),
    "histogram": Kind(histogram.Settings, histogram.make),
    "boxplot": Kind(distribution.Settings, boxplot.make),
    "violin": Kind(distribution.Settings, violin.make),
    "ridgeline": Kind(distribution.Settings, violin.make_ridgeline),
    "beeswarm": Kind(distribution.Settings, beeswarm.make),
    "contour": Kind(scatter.Settings, contour.make),
    "heatmap": Kind(heatmap.Settings, heatmap.make),
    "calendar": Kind(calendar.Settings, calendar.make),
    "map": Kind(MapSettings, geo_map.make),
    "treemap": Kind(TreeSettings, hierarchy.treemap, shows_totals=True),
    "sunburst": Kind(TreeSettings, hierarchy.sunburst, shows_totals=True),
    "icicle": Kind(TreeSettings, hierarchy.icicle, shows_totals=True),
    "circle-packing": Kind(TreeSettings, hierarchy.circle_packing, shows_totals=True),
    "dendrogram": Kind(TreeSettings, hierarchy.dendrogram, shows_totals=True),
    "tidy-tree": Kind(TreeSettings, hierarchy.tidy_tree, shows_totals=True),
    "candlestick": Kind(candlestick.Settings, candlestick.make),
    "bollinger": Kind(bollinger.Settings, bollinger.make),
    "streamgraph": Kind(streamgraph.Settings, streamgraph.make),
    "horizon": Kind(horizon.Settings, horizon.make),
    "slope": Kind(slope.Settings, slope.make),
    "bar-race": Kind(bar_race.Settings, bar_race.make),
    "range": Kind(range_chart.Settings, range_chart.make),
    "waterfall": Kind(waterfall.Settings, waterfall.make),
    "funnel": Kind(funnel.Settings, funnel.make),
    "radial-area": Kind(radial.AreaSettings, radial.make_area),
    "radial-bar": Kind(radial.BarSettings, radial.make_bars),
    "sankey": Kind(sankey.Settings, sankey.make, shows_totals=True),
    "chord": Kind(chord.Settings, chord.make, shows_totals=True),
    "directed-chord": Kind(chord.Settings, chord.make_directed, shows_totals=True),
    "arc-diagram": Kind(node_link.Settings, node_link.make_arcs, shows_totals=True),
    "force-directed": Kind(node_link.Settings, node_link.make_force, shows_totals=True),
    "edge-bundling": Kind(node_link.Settings, node_link.make_bundles, shows_totals=True),
    "parallel-sets": Kind(parallel_sets.Settings, parallel_sets.make),
    "parallel-coords": Kind(parallel_coords.Settings, parallel_coords.make),
    "table": Kind(table.Settings, table.make, shows_totals=True),
    "value": Kind(value.Settings, value.make),
    "vega-lite": Kind(vega_lite.Settings, vega_lite.make),
}
