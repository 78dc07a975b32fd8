"""How much runs between each two nodes of a circle, both ways together or each way apart."""

from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.network import grouping, listing, reading
from glass.charts.network.chord import Chord
from glass.charts.network.graph import Network
from glass.charts.network.settings import Settings as Settings


def make(context: ChartContext, settings: Settings) -> Chart:
    settings = listing.with_own_nodes(context, settings)
    diagram = Chord(context, settings, _read(context, settings).both_ways(), is_directed=False)
    return Chart(context.words.chord_diagram, diagram.marks())


def make_directed(context: ChartContext, settings: Settings) -> Chart:
    settings = listing.with_own_nodes(context, settings)
    diagram = Chord(context, settings, _read(context, settings), is_directed=True)
    return Chart(context.words.chord_diagram, diagram.marks())


def _read(context: ChartContext, settings: Settings) -> Network:
    return grouping.by_name(context, settings, reading.read(context, settings), unasked=True)
