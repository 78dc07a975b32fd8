"""Networks as dots and lines: along a line, placed by forces, or round a circle. None shows direction."""

from dataclasses import replace
from itertools import takewhile

import numpy as np

from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.network import grouping, listing, reading
from glass.charts.network.arcs import Arcs
from glass.charts.network.bundles import Bundles, Path
from glass.charts.network.force import Force
from glass.charts.network.graph import Network
from glass.charts.network.settings import Settings as Settings


def make_arcs(context: ChartContext, settings: Settings) -> Chart:
    settings = listing.with_own_nodes(context, settings)
    return Chart(context.words.arc_diagram, Arcs(context, settings, _read(context, settings)).marks())


def make_force(context: ChartContext, settings: Settings) -> Chart:
    settings = listing.with_own_nodes(context, settings)
    return Chart(context.words.network_diagram, Force(context, settings, _read(context, settings)).marks())


def make_bundles(context: ChartContext, settings: Settings) -> Chart:
    settings = listing.with_own_nodes(context, settings)
    network = _read(context, settings)
    paths = _paths(network.names.texts())
    if network.has_legend:
        groups = np.nan_to_num(network.group.values, nan=-1).tolist()
        paths = [(str(group), *path) for group, path in zip(groups, paths, strict=True)]
    elif grouping.is_plain(settings) and any(path[1:] for path in paths):
        outermost = [path[0] if path[1:] else context.words.other for path in paths]
        if len(set(outermost)) <= grouping.most_colors(context):
            scale, words = settings.scales.color, context.words
            group = grouping.in_order(context, scale.label or words.group, outermost, scale, words.other)
            network = replace(network, group=group, has_legend=True)
    return Chart(context.words.network_diagram, Bundles(context, settings, network, paths).marks())


def _read(context: ChartContext, settings: Settings) -> Network:
    network = reading.read(context, settings, shows_lone_nodes=True)
    return grouping.by_name(context, settings, network).both_ways()


def _paths(names: list[str]) -> list[Path]:
    """Names such as `app/ui/menu` or `app.ui.menu` in their parts, without those that all start with."""
    for separator in "/.":
        paths = [tuple(name.split(separator)) for name in names]
        parents = {path[:-1] for path in paths}
        are_paths = all(path[-1][:1].strip() and not path[-1].isdigit() for path in paths if path[1:])
        if are_paths and any(parents) and len(parents) < len(names):
            shared = list(takewhile(lambda parts: len(set(parts)) == 1, zip(*parents, strict=False)))
            return [path[len(shared) :] for path in paths]
    return [(name,) for name in names]
