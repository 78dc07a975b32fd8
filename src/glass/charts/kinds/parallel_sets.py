"""How the categories of several columns go together: a column of bars for each, and ribbons between."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import Categories, columns, gathering
from glass.charts.channels.dimensions import check_dimensions
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, NoData
from glass.charts.network import grouping, reading
from glass.charts.network.graph import Links, Network
from glass.charts.network.sets import Sets
from glass.charts.network.settings import FlowSettings


@dataclass(frozen=True, kw_only=True)
class Settings(FlowSettings):
    dimensions: Annotated[list[Text], "Two columns of categories or more"]
    y: Annotated[Text | None, "A column of amounts; without one, rows are counted"] = None


def make(context: ChartContext, settings: Settings) -> Chart:
    check_dimensions(context, settings.dimensions)
    dimensions = [columns.categories(context, each, Scale(), is_axis=False) for each in settings.dimensions]
    counts = [len(each.labels) for each in dimensions]
    reading.limit_nodes(context, sum(counts))
    amount = reading.amounts(context, settings.y, settings.scales.y)
    facet = gathering.facets(context, settings)
    context.warn_of_missing(amount.values, amount.name, settings.line_of("y"))
    by = settings.color or (settings.dimensions[0] if counts[0] <= grouping.most_colors(context) else None)
    color = gathering.colors(context, replace(settings, color=by))
    assert isinstance(color, Categories)

    rows = np.flatnonzero(amount.values > 0)
    if not len(rows):
        raise NoData
    # Each row's node in each column. A row adds to a link between every two neighbouring columns.
    nodes = np.array([each.codes[rows] for each in dimensions]) + (np.cumsum(counts) - counts)[:, None]
    steps = np.tile(rows, len(dimensions) - 1)
    links = Links(
        sources=nodes[:-1].ravel(),
        targets=nodes[1:].ravel(),
        amount=amount.take(steps),
        color=color.take(steps),
        facet=facet.take(steps),
        rows=steps,
    )
    is_present = np.zeros((len(facet.labels), sum(counts)), bool)
    is_present[facet.codes[rows], nodes] = True
    texts = [label for each in dimensions for label in each.labels]
    places = np.repeat(np.arange(len(counts)), counts)
    # Only the bars of the column that gives the colours have one.
    is_colored = np.array([context.is_same(each, by) or not by for each in settings.dimensions])[places]
    shared = grouping.shared(np.tile(color.values[rows], len(counts)), nodes.ravel(), len(texts))
    network = Network(
        names=grouping.in_order(context, context.words.node, texts, Scale()),
        group=color.with_values(np.where(is_colored, shared, np.nan)),
        links=reading.summed(context, links),
        is_present=is_present,
        place=context.table.place,
    )
    titles = [each.name for each in dimensions]
    diagram = Sets(context, settings, network, np.tile(places, (len(facet.labels), 1)), titles)
    return Chart(context.words.parallel_sets, diagram.marks())
