"""Reads a block's rows as a tree."""

import re
from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Scale
from glass.charts.channels import columns, gathering
from glass.charts.channels.categories import Categories
from glass.charts.channels.points import Points, check_rates, groups, refuse_stacked_rates, sums
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.hierarchy.coloring import by_branch, by_column, read_color
from glass.charts.hierarchy.links import TreeLinks, by_parent, by_path
from glass.charts.hierarchy.nested import CHILDREN, by_nesting, unnested
from glass.charts.hierarchy.settings import Settings
from glass.charts.hierarchy.tree import ROOT, Tree, depth_first, leaves_of
from glass.errors import BlockError, quoted
from glass.steps.groups import Groups
from glass.table.lookup import loose
from glass.table.sums import MOST_ROUNDING

_ROUNDING = 0.005
"""The share by which a total may differ from the sum of its rounded parts."""
_PAY = re.compile("salary|wage|pay", re.IGNORECASE)
"""A manager may well earn more than the team, which makes that no total."""


def read(context: ChartContext, settings: Settings) -> Tree:
    """The table still has its rows of totals, because a total that is a parent is a node."""
    hierarchy = settings.hierarchy
    value = columns.only(context, settings.y, settings.line_of("y")) if settings.y else hierarchy.value
    if hierarchy.path or settings.x:
        context = replace(context, table=context.table.without_totals())
        if value:
            context = _without_subtotals(context, settings, value)
        links = by_path(context, _levels(context, settings, value), gathering.facets(context, settings))
        return _tree(context, settings, links, value)
    if parent := hierarchy.parent or _column(context, "parent"):
        context, links = _by_parent(context, settings, parent)
    else:
        context, links = _by_nesting(context, settings)
    if not (value or hierarchy.parent):  # Where the block names the columns, no other reaches the page.
        value = _column(context, "value", "size")
    return _tree(context, settings, links, value)


def _column(context: ChartContext, *names: str) -> Text | None:
    """The first of these usual names that the table has."""
    present = set(map(loose, context.table.info))
    return next((Text.at(name, context.block.line_of("type")) for name in names if name in present), None)


def _without_subtotals(context: ChartContext, settings: Settings, value: Text) -> ChartContext:
    """Drop the rows whose path ends early and whose value is the sum of the other rows on that path.

    `table.subtotals` has to guess the label columns, so it insists on a subtotal in every group. Here the
    block names the path and the value, so the columns may have any order and a group may lack its subtotal.
    """
    table, path = context.table, settings.hierarchy.path
    for depth in reversed(range(1, len(path))):
        is_short = np.all([table.names(each).values.isna() for each in path[depth:]], axis=0)
        if is_short.any():
            grouped = Groups.by(table, [*filter(None, [settings.facet]), *path[:depth]])
            amounts, parts = table.numbers(value).floats(), grouped.where(~is_short)
            totals = parts.over(amounts[~is_short]).sum(min_count=1).to_numpy()
            has_parts = is_short & (totals[grouped.codes] > 0)
            is_total = has_parts & np.isclose(amounts, totals[grouped.codes], rtol=MOST_ROUNDING, atol=0)
            if (is_total != has_parts).any():  # Near misses count only where every such row is one.
                is_total &= np.isclose(amounts, totals[grouped.codes], rtol=1e-9, atol=0)
            if (parts.sizes()[grouped.codes[is_total]] > 1).any():  # To equal just one row may be chance.
                for row in np.flatnonzero(has_parts & ~is_total)[:1].tolist():
                    problem = f"{table.place(int(is_total.argmax()))} is left out as a subtotal"
                    hint = "fill in the blank names, or `filter` the subtotals out"
                    context.warn(f"{problem}, but {table.place(row)} is none; {hint}", value.line)
                table = table.take(np.flatnonzero(~is_total))
    return replace(context, table=table)


def _levels(context: ChartContext, settings: Settings, value: Text | None) -> list[Categories]:
    """If several series of `color` share a leaf, they make one more level, as they would stack in a bar."""
    path, scale = ([settings.x], settings.scales.x) if settings.x else (settings.hierarchy.path, Scale())
    levels = [
        columns.categories(context, each, scale, "nodes", is_axis=False, may_rank=True) for each in path
    ]
    color = read_color(context, settings, value)
    if isinstance(color, Categories) and color.name:
        keys = [each.values for each in (gathering.facets(context, settings), *levels)]
        if groups(*keys, color.values)[0].total > groups(*keys)[0].total:
            return [*levels, color]
    return levels


def _by_parent(context: ChartContext, settings: Settings, parent: Text) -> tuple[ChartContext, TreeLinks]:
    if not (id := settings.hierarchy.id or _column(context, "id", "name")):
        problem = "`parent` needs an `id` beside it: the column that holds each node's own id"
        raise BlockError(problem, parent.line)
    is_parent = np.isin(columns.names(context, id).texts(), columns.names(context, parent).texts())
    kept = np.flatnonzero(
        context.table.counted_mask() | (is_parent & context.table.column(id).values.notna())
    )
    context = replace(context, table=context.table.take(kept))
    name = settings.name or settings.hierarchy.id or _column(context, "name") or id
    return context, by_parent(context, id, parent, name, gathering.facets(context, settings))


def _by_nesting(context: ChartContext, settings: Settings) -> tuple[ChartContext, TreeLinks]:
    table = context.table
    name = settings.name or settings.hierarchy.id or _column(context, "name")
    if not name or not (_column(context, CHILDREN, "value") or (table.origin and table.origin.parent)):
        ways = "`hierarchy: {path: [region, shop], value: net}` or `{id: name, parent: boss}`, or `x` and `y`"
        known = ", ".join(map(quoted, list(table.info)[:12]))
        problem = f"a {context.block.type} chart needs {ways}; the columns are {known}"
        raise BlockError(problem, settings.lines.get("hierarchy", context.block.line_of("type")))
    if not _column(context, CHILDREN):
        context = replace(context, table=table.without_totals())
    table, parents = unnested(context, [each for each in (settings.color, settings.facet) if each])
    context = replace(context, table=table)
    return context, by_nesting(context, parents, name, gathering.facets(context, settings))


def _tree(context: ChartContext, settings: Settings, links: TreeLinks, value: Text | None) -> Tree:
    """Without a `value`, a node's size is the number of rows in its leaves."""
    grouped, is_leaf = Groups(links.nodes, len(links.parents)), leaves_of(links.parents)
    if value:
        amount = columns.measure(context, [value], settings.scales.y)
        given = sums(amount, grouped)
        _check_sizes(context, links, amount, given, value)
    else:
        amount = columns.counts(context, np.ones(len(links.nodes)), settings.scales.y)
        given = np.where(is_leaf, grouped.sizes(), np.nan)
    order = depth_first(links.parents)
    sizes, own = _sizes(context, settings, links, order, given)
    facet = gathering.facets(context, settings).with_values(links.facets)
    plain = Categories.unused(len(own))
    if amount.unit == "%":
        parts = Points(plain, amount.with_values(own), plain, facet)
        refuse_stacked_rates(context, parts.take(np.argsort(facet.values, kind="stable")))
    tree = Tree(
        links.parents, links.names, amount.with_values(sizes), own, plain, plain.values > 0, facet, links.keys
    )
    if settings.color:
        return by_column(context, settings, tree, grouped, amount, value).take(order)
    return by_branch(context, settings, tree.take(order))


def _check_sizes(
    context: ChartContext, links: TreeLinks, amount: Quantity, given: Floats, value: Text
) -> None:
    """A row may be negative, such as a refund, as long as its leaf's sum is not."""
    for row in np.flatnonzero((given[links.nodes] < 0) & (amount.values < 0))[:1].tolist():
        node = links.nodes[row : row + 1]
        [name], [size] = links.keys[0].take(node).texts(), amount.format.exact(given[node])
        problem = f"{quoted(name)} has a {quoted(amount.name)} of {size} (see {context.table.place(row)})"
        hint = "drop it with a `filter` step, or use a bar chart"
        raise BlockError(f"{problem}, but a size cannot be below zero; {hint}", value.line)
    check_rates(context, amount, Groups(links.nodes, len(given)), given, value.line or 0)
    problem = f"of {quoted(amount.name)} missing, so counted as 0; a `filter` step can drop such rows"
    context.warn_of(np.isnan(given) & leaves_of(links.parents), problem, value.line)


def _sizes(
    context: ChartContext, settings: Settings, links: TreeLinks, order: RowIndices, given: Floats
) -> tuple[Floats, Floats]:
    """Each node's size including its descendants, and its own size without them.

    Parents' values are taken for totals if none is less than the sum of its children, and some equal it
    or several exceed it, as folders do in a listing of their sizes.
    """
    hierarchy, parents = settings.hierarchy, links.parents
    below = _sums_below(parents, order, given, are_totals=True)
    excess = np.where(below > 0, given / np.where(below > 0, below, 1) - 1, np.nan)
    is_sum, is_short = np.abs(excess) <= _ROUNDING, excess < -_ROUNDING
    forks = np.bincount(parents + 1, minlength=len(parents) + 1)[1:] > 1
    if is_short.any():
        problem = f"{quoted(links.names.texts()[is_short.argmax()])} is less than the sum of its children"
        if hierarchy.totals:
            raise BlockError(f"{problem}; mend it, or remove `totals`", hierarchy.line_of("totals"))
        if hierarchy.totals is None and (is_sum & forks).sum() >= is_short.sum():
            result = "so no parent's value is taken for a total, though some look like one"
            hint = "mend it, or set `totals: false` under `hierarchy`"
            context.warn(f"{problem}, {result}; {hint}", context.block.line_of("hierarchy"))
    exceed = np.count_nonzero(forks & (excess > 0)) > 1 and not _PAY.search(hierarchy.value or "")
    seem_totals = not is_short.any() and (is_sum.any() or exceed)
    if not (seem_totals if hierarchy.totals is None else hierarchy.totals):
        own = np.nan_to_num(given)
        return own + _sums_below(parents, order, given, are_totals=False), own
    own = np.where(is_sum, 0, np.nan_to_num(given - below))
    return np.where(np.isnan(given), below, given), own


def _sums_below(parents: RowIndices, order: RowIndices, given: Floats, are_totals: bool) -> Floats:
    """The sum of each node's children."""
    below = np.zeros(len(parents) + 1)
    for node in order[::-1].tolist():
        if np.isnan(given[node]):
            below[parents[node]] += below[node]
        else:
            below[parents[node]] += given[node] if are_totals else given[node] + below[node]
    return below[:ROOT]
