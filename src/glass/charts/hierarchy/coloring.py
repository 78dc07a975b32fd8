"""The colours of a tree's nodes."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.charts.channels import gathering
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext
from glass.charts.hierarchy.links import named
from glass.charts.hierarchy.settings import Settings
from glass.charts.hierarchy.tree import ROOT, Tree, depth_first
from glass.formats import are_whole
from glass.steps.groups import Groups

_MOST_BRANCHES = 20


def read_color(context: ChartContext, settings: Settings, value: Text | None) -> Channel:
    """Numbers with a unit or a fraction get a colour ramp, even when they are few enough to be series."""
    amounts = [value] if value else []
    if settings.color and (column := context.table.names(settings.color)).kind == "number":
        amounts += [settings.color] if column.unit or not are_whole(column.floats()) else []
    return gathering.colors(context, settings, amounts)


def by_branch(context: ChartContext, settings: Settings, tree: Tree) -> Tree:
    """A colour for each main branch. If there are too many to tell apart, all nodes share one colour."""
    is_grey, scale = tree.branches == ROOT, settings.scales.color
    branches = tree.names.take(tree.branches[~is_grey]).texts()
    is_flat = tree.is_leaf[tree.branches[~is_grey]].all()
    if not 0 < len(set(branches)) <= (len(context.theme.light.series) if is_flat else _MOST_BRANCHES):
        return tree
    listed = [each.text for each in scale.domain or [] if each.text in branches]
    color = named(tree.names.name, listed + branches)
    values = np.zeros(len(tree))
    values[~is_grey] = color.values[len(listed) :]
    # A leaf that is all of its facet has no branch, but may be one in another facet.
    for node in np.flatnonzero(is_grey & tree.is_leaf).tolist():
        if (place := color.find(tree.names.labels[int(tree.names.values[node])])) is not None:
            values[node], is_grey[node] = place, False
    name = scale.label or color.name
    color = replace(color, name=name, values=values, scale=scale, other=tree.names.other)
    return replace(tree, color=color, is_grey=is_grey)


def by_column(
    context: ChartContext, settings: Settings, tree: Tree, rows: Groups, amount: Quantity, value: Text | None
) -> Tree:
    """`rows` groups the table's rows by node, and `amount` has each row's size."""
    color = read_color(context, settings, value)
    if isinstance(color, Categories):
        return _by_series(context, tree, color, rows)
    if context.is_same(settings.color, value):
        values = np.where(tree.is_leaf | (tree.own > 0), tree.own, np.nan)
    else:
        # A leaf's value is the mean of its rows, weighted by their sizes if those are above zero.
        weights = np.where(np.isnan(color.values), 0, np.nan_to_num(amount.values).clip(0))
        whole = rows.over(weights).sum().to_numpy()
        weighted = rows.over(color.values * weights).sum().to_numpy() / np.where(whole > 0, whole, 1)
        is_weighted = (whole > 0) & (rows.sizes() > 1)
        values = np.where(is_weighted, weighted, rows.over(color.values).mean().to_numpy())
    return replace(tree, color=color.with_values(values), is_grey=np.isnan(values) & ~tree.is_leaf)


def _by_series(context: ChartContext, tree: Tree, color: Categories, rows: Groups) -> Tree:
    """A parent without a series of its own takes the one that all its children share."""
    values = rows.over(color.values).first().to_numpy(copy=True)
    values[~tree.is_leaf & (values == color.find(context.words.blank))] = np.nan
    below: list[set[float | None]] = [set() for _ in range(len(tree) + 1)]
    for node in depth_first(tree.parents)[::-1].tolist():
        if np.isnan(values[node]) and len(below[node]) == 1:
            values[node] = below[node].pop()
        below[tree.parents[node]].add(None if np.isnan(values[node]) else values[node])
    return replace(tree, color=color.with_values(np.nan_to_num(values)), is_grey=np.isnan(values))
