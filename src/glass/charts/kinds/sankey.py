"""Amounts that flow from left to right through a network without cycles."""

from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import numpy as np

from glass.charts.chart import Chart
from glass.charts.context import ChartContext, RowIndices
from glass.charts.network import grouping, listing, reading, settings
from glass.charts.network.graph import Network
from glass.charts.network.sankey import Sankey
from glass.errors import BlockError, quoted


@dataclass(frozen=True, kw_only=True)
class Settings(settings.Settings, settings.FlowSettings):
    pass


def make(context: ChartContext, settings: Settings) -> Chart:
    settings = listing.with_own_nodes(context, settings)
    network = grouping.by_name(context, settings, reading.read(context, settings), unasked=True)
    columns = np.array([_columns(context, network, facet) for facet in range(len(network.is_present))])
    is_uncolored = grouping.is_plain(settings) and not network.group.name
    if is_uncolored or grouping.keyword(context, settings) == "depth":
        depths = [
            str(column % len(context.theme.light.series) + 1) for column in columns.max(axis=0).tolist()
        ]
        group = grouping.in_order(context, "depth", depths, settings.scales.color)
        network = replace(network, group=group, has_legend=False)
    return Chart(context.words.sankey_diagram, Sankey(context, settings, network, columns).marks())


def _columns(context: ChartContext, network: Network, facet: int) -> RowIndices:
    """A node stands right after the last that feeds it, or if none does, right before the first it feeds."""
    links = network.links.take(network.links_in(facet))
    feeders: dict[int, dict[int, int]] = {}
    for source, target, row in np.transpose([links.sources, links.targets, links.rows]).tolist():
        feeders.setdefault(target, {})[source] = row
    columns = np.zeros(len(network), np.intp)
    try:
        for node in TopologicalSorter(feeders).static_order():
            columns[node] = max((columns[feeder] + 1 for feeder in feeders.get(node, ())), default=0)
    except CycleError as error:
        cycle = error.args[1]
        raise _cycle(
            context, network, cycle, [feeders[after][node] for node, after in pairwise(cycle)]
        ) from None
    nearest = np.full(len(network), len(network))
    np.minimum.at(nearest, links.sources, columns[links.targets] - 1)
    return np.where((columns == 0) & (nearest < len(network)), nearest, columns)


def _cycle(context: ChartContext, network: Network, nodes: list[int], rows: list[int]) -> BlockError:
    names = [quoted(name) for name in network.names.take(np.array(nodes)).texts()]
    way = " → ".join(names if len(names) <= 8 else [*names[:6], "…", names[-1]])
    problem = f"a sankey cannot flow in a cycle, but {network.place(max(rows))} closes one ({way})"
    hint = "remove a link, or use `directed-chord`, or `parallel-sets` for the same names on both sides"
    return BlockError(f"{problem}; {hint}", reading.line_of(context))
