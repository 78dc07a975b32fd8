"""A network from a table with a row for each link."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import columns, gathering
from glass.charts.channels.categories import Categories
from glass.charts.channels.points import check_rates, sums
from glass.charts.channels.quantity import Quantity
from glass.charts.context import Context, Mask, NoData, Rows
from glass.charts.network import grouping
from glass.charts.network.graph import Links, Network
from glass.charts.network.settings import Settings
from glass.errors import BlockError, quoted, unknown

_NONE = -1


def read(context: Context, settings: Settings, *, shows_lone_nodes: bool = False) -> Network:
    """A row with one name, or with an amount of zero, gives nodes but no link."""
    source, target = (_end(context, settings, key) for key in ("source", "target"))
    if context.is_same(source, target):
        raise BlockError(f"`source` and `target` are both {quoted(source)}; name two columns", target.line)
    value = settings.network.value or _default(context, settings, "value")
    amount, facet = amounts(context, value, settings.scales.y), gathering.facets(context, settings)
    texts, ends = _nodes(context, source, target)
    is_whole = (ends != _NONE).all(axis=0)
    if value:
        context.warn_of_missing(amount.values[is_whole], amount.name, value.line)
    is_link = is_whole & (amount.values > 0)
    is_drawn = (ends != _NONE) & (is_link | shows_lone_nodes)
    if not shows_lone_nodes:
        _warn_of_loose_ends(context, ~is_whole & (amount.values > 0), source, target)
    if not is_drawn.any():
        raise NoData

    drawn = np.unique(ends[is_drawn])
    names = _names(context, settings, [texts[node] for node in drawn.tolist()], source, target)
    order = np.argsort(names.values)
    numbers = np.full(len(texts) + 1, _NONE)
    numbers[drawn[order]] = np.arange(len(drawn))
    ends, names = numbers[ends], names.take(order)
    is_present = np.zeros((len(facet.labels), len(drawn)), bool)
    is_present[np.tile(facet.codes, (2, 1))[is_drawn], ends[is_drawn]] = True

    color = gathering.colors(context, settings, [value] if value else [])
    rows = Links(
        sources=ends[0],
        targets=ends[1],
        amount=amount,
        color=color,
        facet=facet,
        rows=np.arange(ends.shape[1]),
    )
    if not is_link.any():
        raise NoData
    shades_amounts = isinstance(color, Quantity) and context.is_same(settings.color, value)
    group = grouping.read(context, settings, names, rows)
    return Network(
        names=names,
        group=group,
        links=summed(context, rows.take(np.flatnonzero(is_link)), shades_amounts),
        is_present=is_present,
        end_names=(context.table.name(source), context.table.name(target)),
        keeps_order=bool(names.is_ordered or settings.scales.x.domain or context.table.is_sorted),
        has_legend=bool(group.name),
    )


def amounts(context: Context, reference: Text | None, scale: Scale) -> Quantity:
    """What each row adds to its link. Without a column, that is one."""
    for key in [key for key in scale.lines if key not in ("label", "format", "prefix", "suffix", "shared")]:
        context.warn(f"`{key}` does nothing for the widths of links; remove it", scale.lines[key])
    if not reference:
        return columns.counts(context, len(context.table), scale)
    amount = columns.measure(context, [reference], scale)
    for row in np.flatnonzero(amount.values < 0)[:1].tolist():
        [text] = amount.take(np.array([row])).texts()
        problem = f"{quoted(reference)} is {text} in {context.table.place(row)}"
        advice = "filter the row out, or give its size with `Math.abs` in a `derive` step"
        raise BlockError(f"{problem}, but a link's width cannot be below zero; {advice}", reference.line)
    return amount


def summed(context: Context, links: Links, shades_amounts: bool = False) -> Links:
    """One link for all that join the same nodes in the same facet and colour."""
    grouped, firsts = (replace(links, color=links.facet) if shades_amounts else links).grouped()
    limit_links(context, len(firsts))
    totals = sums(links.amount, grouped)
    check_rates(context, links.amount, grouped, totals, context.block.line_of("network"))
    whole = replace(links.take(firsts), amount=links.amount.with_values(totals))
    return replace(whole, color=whole.color.with_values(totals)) if shades_amounts else whole


def limit_nodes(context: Context, count: int) -> None:
    what = "the network has {} nodes or more (a `filter` or `top` step gives fewer)"
    context.limits.enforce("nodes", count, what, context.block.line_of("network"))


def limit_links(context: Context, count: int) -> None:
    what = "the chart would have {} links (a `filter` step gives fewer)"
    context.limits.enforce("links", count, what, context.block.line_of("network"))


def _default(context: Context, settings: Settings, key: str) -> Text | None:
    return Text.at(key, context.block.line_of("network")) if grouping.has_column(context, key) else None


def _end(context: Context, settings: Settings, key: str) -> Text:
    reference: Text | None = getattr(settings.network, key) or _default(context, settings, key)
    if reference is None:
        known = ", ".join(map(quoted, list(context.table.info)[:12]))
        advice = "name the columns of a link's two ends, as in `network: {source: from, target: to}`"
        line = context.block.lines.get("network", context.block.line_of("type"))
        raise BlockError(f"there is no column {quoted(key)}; {advice}. The columns are {known}", line)
    return reference


def _nodes(context: Context, source: Text, target: Text) -> tuple[list[str], Rows]:
    """The different names, sources first, and the numbers of each row's two."""
    for reference in (source, target):
        limit_nodes(context, context.table.names(reference).values.nunique())
    ends = [columns.names(context, reference) for reference in (source, target)]
    texts = [text for text in dict.fromkeys(ends[0].labels + ends[1].labels) if text]
    limit_nodes(context, len(texts))
    numbers = {text: number for number, text in enumerate(texts)} | {"": _NONE}
    return texts, np.array([np.array([numbers[text] for text in end.labels])[end.codes] for end in ends])


def _names(context: Context, settings: Settings, texts: list[str], source: Text, target: Text) -> Categories:
    scale, table = settings.scales.x, context.table
    other = table.names(source).other or table.names(target).other
    names = grouping.in_order(context, scale.label or context.words.node, texts, scale, other)
    for listed in scale.domain or ():
        if not names.among([listed.text]).any():
            context.warn(unknown("node", listed.text, texts), listed.line)
    return names


def _warn_of_loose_ends(context: Context, is_loose: Mask, source: Text, target: Text) -> None:
    if count := np.count_nonzero(is_loose):
        rows = context.table.place(int(is_loose.argmax())) + (f" and {count - 1:,} more" if count > 1 else "")
        problem = f"a link without its {quoted(source)} or its {quoted(target)} is not drawn ({rows})"
        context.warn(f"{problem}; fill in the name, or drop such rows with a `filter` step", source.line)
