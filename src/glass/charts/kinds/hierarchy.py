"""Six ways to show a tree."""

from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.hierarchy.branches import Branches
from glass.charts.hierarchy.circles import Pack
from glass.charts.hierarchy.reading import read
from glass.charts.hierarchy.rings import Sunburst
from glass.charts.hierarchy.settings import Settings
from glass.charts.hierarchy.tiles import Icicle, Treemap


def treemap(context: ChartContext, settings: Settings) -> Chart:
    return Chart(context.words.treemap, [Treemap.of(context, settings, read(context, settings))])


def sunburst(context: ChartContext, settings: Settings) -> Chart:
    return Chart(context.words.sunburst, [Sunburst.of(context, settings, read(context, settings))])


def icicle(context: ChartContext, settings: Settings) -> Chart:
    return Chart(context.words.icicle_chart, [Icicle.of(context, settings, read(context, settings))])


def circle_packing(context: ChartContext, settings: Settings) -> Chart:
    return Chart(context.words.packed_circles, [Pack.of(context, settings, read(context, settings))])


def dendrogram(context: ChartContext, settings: Settings) -> Chart:
    nodes = Branches.of(context, settings, read(context, settings), method="cluster")
    return Chart(context.words.dendrogram, [nodes])


def tidy_tree(context: ChartContext, settings: Settings) -> Chart:
    nodes = Branches.of(context, settings, read(context, settings), method="tidy")
    return Chart(context.words.tree_diagram, [nodes])
