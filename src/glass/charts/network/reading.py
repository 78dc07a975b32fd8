"""A network from a table with a row for each link."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import columns, gathering
from glass.charts.channels.categories import Categories
from glass.charts.channels.points import check_rates, sums
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext, Mask, NoData, RowIndices
from glass.charts.network import grouping, listing
from glass.charts.network.graph import NO_NODE, Links, Network
from glass.charts.network.listing import NodeList
from glass.charts.network.settings import Settings
from glass.errors import BlockError, quoted, unknown
from glass.table import Table
from glass.table.lookup import loose
from glass.table.sums import Sums
from glass.table.total_labels import is_total_label


def read(context: ChartContext, settings: Settings, *, shows_lone_nodes: bool = False) -> Network:
    """A row with one name, or with an amount of zero, gives nodes but no link."""
    source, target = _end_columns(context, settings)
    context = replace(context, table=_without_totals(context, source, target))
    value = grouping.column(context, settings.network.value, "value", line_of(context))
    if value:
        context = replace(context, table=_without_outflow_totals(context, source, target, value))
    elif not shows_lone_nodes:
        _warn_of_unused_amounts(context)
    amount, facet = amounts(context, value, settings.scales.y), gathering.facets(context, settings)
    nodes, ends = _nodes(context, settings, source, target)
    is_whole = (ends != NO_NODE).all(axis=0)
    if value:
        context.warn_of_missing(amount.values[is_whole], amount.name, value.line)
    if not shows_lone_nodes:
        _warn_of_loose_ends(context, ~is_whole & (amount.values > 0), source, target)
    is_link = is_whole & (amount.values > 0)
    if not is_link.any():
        raise NoData

    is_shown = (ends != NO_NODE) & (is_link | shows_lone_nodes)
    is_present = np.full((len(facet.labels), len(nodes.ids)), shows_lone_nodes and bool(settings.node.data))
    is_present[np.tile(facet.codes, (2, 1))[is_shown], ends[is_shown]] = True
    other = context.table.names(source).other or context.table.names(target).other
    names, order = _in_order(context, settings, nodes.names, np.flatnonzero(is_present.sum(axis=0)), other)
    # One more than there are nodes, so that indexing by `NO_NODE` gives `NO_NODE`.
    numbers = np.full(len(nodes.ids) + 1, NO_NODE)
    numbers[order] = np.arange(len(order))

    color = gathering.colors(context, settings, [value] if value else [])
    sources, targets = numbers[ends]
    every = np.arange(len(sources))
    rows = Links(sources=sources, targets=targets, amount=amount, color=color, facet=facet, rows=every)
    is_by_source, is_by_target = (context.is_same(settings.color, end) for end in (source, target))
    colored = targets if is_by_target else sources
    group = nodes.group.take(order) if nodes.group else grouping.read(context, settings, names, rows, colored)
    shades_amounts = isinstance(color, Quantity) and context.is_same(settings.color, value)
    return Network(
        names=names,
        group=group,
        links=summed(context, rows.take(np.flatnonzero(is_link)), shades_amounts),
        is_present=is_present[:, order],
        place=context.table.place,
        end_names=(context.table.name(source), context.table.name(target)),
        keeps_order=bool(names.is_ordered or settings.scales.x.domain or context.table.is_sorted),
        has_legend=bool(group.name and (settings.node.group or not (is_by_source or is_by_target))),
    )


def amounts(context: ChartContext, reference: Text | None, scale: Scale) -> Quantity:
    """What each row adds to its link. Without a column, each row counts as one."""
    for key in [key for key in scale.lines if key not in ("label", "format", "prefix", "suffix", "shared")]:
        context.warn(f"`{key}` does nothing for the widths of links; remove it", scale.lines[key])
    if not reference:
        return columns.counts(context, np.ones(len(context.table)), scale)
    amount = columns.measure(context, [reference], scale)
    for row in np.flatnonzero(amount.values < 0)[:1].tolist():
        [text] = amount.take(np.array([row])).texts()
        problem = f"{quoted(reference)} is {text} in {context.table.place(row)}"
        hint = "filter the row out, or give its size with `Math.abs` in a `derive` step"
        raise BlockError(f"{problem}, but a link's width cannot be below zero; {hint}", reference.line)
    return amount


def summed(context: ChartContext, links: Links, shades_amounts: bool = False) -> Links:
    """One link for all that join the same nodes in the same facet and colour."""
    grouped, firsts = (replace(links, color=links.facet) if shades_amounts else links).grouped()
    what = "the chart would have {} links (a `filter` step gives fewer)"
    context.limits.enforce("links", len(firsts), what, line_of(context))
    totals = sums(links.amount, grouped)
    check_rates(context, links.amount, grouped, totals, line_of(context))
    whole = replace(links.take(firsts), amount=links.amount.with_values(totals))
    return replace(whole, color=whole.color.with_values(totals)) if shades_amounts else whole


def limit_nodes(context: ChartContext, count: int) -> None:
    what = "the network has {} nodes or more (a `filter` or `top` step gives fewer)"
    context.limits.enforce("nodes", count, what, line_of(context))


def line_of(context: ChartContext) -> int:
    """Where a problem with the network as a whole is reported."""
    return context.block.lines.get("network", context.block.line_of("type"))


def _end_columns(context: ChartContext, settings: Settings) -> tuple[Text, Text]:
    given, line = settings.network, line_of(context)
    source, target = (
        grouping.column(context, getattr(given, key), key, line) for key in ("source", "target")
    )
    if not (source and target):
        problem = f"there is no column {quoted('target' if source else 'source')}"
        hint = "name the columns of a link's two ends, as in `network: {source: from, target: to}`"
        known = ", ".join(map(quoted, list(context.table.info)[:12]))
        raise BlockError(f"{problem}; {hint}. The columns are {known}", line)
    if context.is_same(source, target):
        raise BlockError(f"`source` and `target` are both {quoted(source)}; name two columns", target.line)
    return source, target


def _without_totals(context: ChartContext, source: Text, target: Text) -> Table:
    """Drop the rows of totals, but keep `Total income → Spending` if other links have that node too."""
    table = context.table
    is_kept = table.counted_mask()
    if is_kept.all():
        return table
    ends = np.array([columns.names(context, reference).texts() for reference in (source, target)], object)
    nodes = set(ends[:, is_kept].ravel())
    for row in np.flatnonzero(~is_kept).tolist():
        labels = set(filter(is_total_label, ends[:, row]))
        is_kept[row] = all(ends[:, row]) and bool(labels & nodes)
    return table.take(np.flatnonzero(is_kept))


def _without_outflow_totals(context: ChartContext, source: Text, target: Text, value: Text) -> Table:
    """Drops `Budget → Total` if it leads no further, and adds up the other links from `Budget`."""
    table, starts, ends = context.table, columns.names(context, source), columns.names(context, target)
    is_labelled = ends.among([each for each in {*ends.labels} - {*starts.labels} if is_total_label(each)])
    if not is_labelled.any():
        return table
    adds_up = Sums(table.numbers(value).floats()[:, np.newaxis]).terms_in_group(is_labelled, starts.codes) > 1
    return table.take(np.delete(np.arange(len(table)), np.flatnonzero(is_labelled)[adds_up]))


def _warn_of_unused_amounts(context: ChartContext) -> None:
    for name in context.table.info:
        if loose(name) in ("amount", "weight", "flow", "count") and context.table.kind(name) == "number":
            hint = "to draw its amounts, give it as `value` under `network`; or drop it with `select`"
            context.warn(f"links count their rows, and {quoted(name)} is not used; {hint}", line_of(context))


def _nodes(
    context: ChartContext, settings: Settings, source: Text, target: Text
) -> tuple[NodeList, RowIndices]:
    """The nodes, and the indices of each row's source and target. Those that `node.data` lists come first."""
    for reference in (source, target):
        limit_nodes(context, context.table.names(reference).values.nunique())
    ends = [columns.names(context, reference) for reference in (source, target)]
    texts = [text for text in ends[0].labels + ends[1].labels if text]
    data = settings.node.data
    listed = listing.load(context, settings, data, texts) if data else NodeList([], [], None)
    ids = list(dict.fromkeys(listed.ids + texts))
    limit_nodes(context, len(ids))
    unlisted, group = ids[len(listed.ids) :], listed.group
    group = group and group.with_values(np.append(group.values, np.full(len(unlisted), np.nan)))
    numbers = {text: number for number, text in enumerate(ids)} | {"": NO_NODE}
    pairs = np.array([np.array([numbers[text] for text in end.labels])[end.codes] for end in ends])
    return NodeList(ids, listed.names + unlisted, group), pairs


def _in_order(
    context: ChartContext, settings: Settings, texts: list[str], drawn: RowIndices, other: str | None
) -> tuple[Categories, RowIndices]:
    """The names of the nodes that are `drawn`, and their positions among all."""
    scale = settings.scales.x
    title = scale.label or context.words.node
    names = grouping.in_order(context, title, [texts[node] for node in drawn.tolist()], scale, other)
    for listed in scale.domain or ():
        if not names.among([listed.text]).any():
            context.warn(unknown("node", listed.text, texts), listed.line)
    order = np.argsort(names.values, kind="stable")
    return names.take(order), drawn[order]


def _warn_of_loose_ends(context: ChartContext, is_loose: Mask, source: Text, target: Text) -> None:
    if count := np.count_nonzero(is_loose):
        rows = context.table.place(int(is_loose.argmax())) + (f" and {count - 1:,} more" if count > 1 else "")
        problem = f"a link without its {quoted(source)} or its {quoted(target)} is not drawn ({rows})"
        context.warn(f"{problem}; fill in the name, or drop such rows with a `filter` step", source.line)
