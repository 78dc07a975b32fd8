"""Which group, and so which colour, each node has."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.ordering import Distinct, ranks
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.network.graph import NO_NODE, Links, Network
from glass.charts.network.settings import Settings
from glass.errors import BlockError, quoted
from glass.labels import clean
from glass.steps.groups import Groups
from glass.table.cells.numbers import read_number
from glass.table.lookup import loose


def most_colors(context: ChartContext) -> int:
    """The most colours to use by default. More cannot be told apart, and a grey theme must stay grey."""
    return len(context.theme.light.series) if context.theme.chart.patterns else 24


def read(
    context: ChartContext, settings: Settings, names: Categories, rows: Links, ends: RowIndices
) -> Categories:
    """Each node's group: from `node.group`, or else the `color` shared by all rows whose end is that node."""
    count = len(names.values)
    if settings.node.group and not settings.node.data and not keyword(context, settings):
        return _from_links(context, settings, names, rows)
    if not isinstance(rows.color, Categories):
        return Categories.unused(count).with_values(np.full(count, np.nan))
    if not rows.color.name:
        return Categories.unused(count)
    return rows.color.with_values(shared(rows.color.values, ends, count))


def keyword(context: ChartContext, settings: Settings) -> str | None:
    """The keyword in `node.group`, such as `name` or `depth`. A column of that name comes first."""
    group = settings.node.group
    keywords = ("name", "id", "depth") if (context.block.type or "").lower() == "sankey" else ("name", "id")
    is_keyword = len(group) == 1 and group[0] in keywords and not column(context, None, group[0], None)
    return group[0] if is_keyword else None


def by_name(context: ChartContext, settings: Settings, network: Network, unasked: bool = False) -> Network:
    """Give each node its own colour if the block asks for that.

    With `unasked`, do so too if the block sets no colours and the nodes are few.
    """
    is_asked = keyword(context, settings) in ("name", "id")
    if not is_asked and not (unasked and is_plain(settings) and len(network) <= most_colors(context)):
        return network
    context.limits.enforce("series", len(network), "the chart has {} colours", settings.node.line_of("group"))
    names = network.names
    group = in_order(context, names.name, names.texts(), settings.scales.color, names.other)
    return replace(network, group=group, has_legend=False)


def is_plain(settings: Settings) -> bool:
    """Whether the block leaves the colours to the kind."""
    return not settings.color and not settings.node.group


def column(context: ChartContext, given: Text | None, default: str, line: int | None) -> Text | None:
    """The column that the block gives, or else the one with the default name, if there is one."""
    is_there = loose(default) in map(loose, context.table.info)
    return given or (Text.at(default, line) if is_there else None)


def in_order(
    context: ChartContext, name: str, texts: list[str], scale: Scale, other: str | None = None
) -> Categories:
    """A row for each text. As in a legend, times and numbers ascend, and the scale's domain comes first."""
    codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    distinct = Distinct.of_texts(list(codes), context.words.blank, context.locale)
    numbers = [number for text in codes if (number := read_number(text)) is not None]
    places = distinct.places or (ranks(numbers) if len(numbers) == len(codes) else None)
    distinct = distinct._replace(places=places, other=other and clean(other))
    rows = np.array([codes[text] for text in texts], np.intp)
    return distinct.arranged(clean(name), rows, scale, context.words.blank, is_axis=False)


def shared(values: Floats, nodes: RowIndices, count: int) -> Floats:
    """For each node, the value that all of its rows have, or NaN."""
    grouped = Groups(nodes, count).where(nodes != NO_NODE).over(values[nodes != NO_NODE])
    return np.where(grouped.min() == grouped.max(), grouped.min(), np.nan)


def from_columns(context: ChartContext, settings: Settings) -> list[Categories]:
    """The columns of `node.group`, with the same categories. A blank is in no group."""
    references, scale = settings.node.group, settings.scales.color
    given = [columns.categories(context, each, Scale(), "series", is_axis=False) for each in references]
    texts = [text for each in given for text in each.labels if text != context.words.blank]
    if not texts:
        raise BlockError(
            f"{quoted(references[0])} is blank in every row, so it gives no groups", references[0].line
        )
    other = next((each.other for each in given if each.other), None)
    group = in_order(context, scale.label or given[0].name, texts, scale, other)
    return [group.with_values(each.placed_like(group)) for each in given]


def _from_links(context: ChartContext, settings: Settings, names: Categories, rows: Links) -> Categories:
    given = from_columns(context, settings)
    group, values = given[0], np.concatenate([each.values for each in given])
    nodes = np.concatenate([rows.sources, rows.targets])[: len(values)]
    nodes = np.where(np.isnan(values), NO_NODE, nodes)
    found = shared(values, nodes, len(names.values))
    for cell in np.flatnonzero((nodes != NO_NODE) & np.isnan(found[nodes]))[:1].tolist():
        rival = int(np.argmax((nodes == nodes[cell]) & (values != values[cell])))
        places = (
            f"{quoted(group.labels[int(values[each])])} in {context.table.place(each % len(rows))}"
            for each in (cell, rival)
        )
        raise _in_two_groups(names.texts()[nodes[cell]], " and ".join(places), settings.node.group[0])
    return group.with_values(found)


def _in_two_groups(name: str, places: str, reference: Text) -> BlockError:
    hint = f"mend one, or colour the links in place of the nodes with `color: {reference}`"
    return BlockError(f"a node has one group, but {quoted(name)} has {places}; {hint}", reference.line)
