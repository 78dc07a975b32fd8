"""Finds each node's parent, from a path of columns or from a column of parents."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glass.block import Text
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.points import groups
from glass.charts.context import ChartContext, Floats, Mask, RowIndices
from glass.charts.hierarchy.tree import ROOT, depth_first
from glass.errors import BlockError, nearest, quoted

_SEPARATOR = " › "


class TreeLinks(NamedTuple):
    """Every field except `nodes` has a value for each node."""

    parents: RowIndices
    names: Categories
    keys: list[Categories]
    facets: Floats
    nodes: RowIndices
    """The node that each row of the table belongs to."""


def limit_nodes(context: ChartContext, count: int) -> None:
    what = "the tree has {} nodes or more (a `filter` or `top` step gives fewer)"
    context.limits.enforce("nodes", count, what, context.block.line_of("hierarchy"))


def named(title: str, texts: list[str]) -> Categories:
    codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    return Categories.of(title, np.array([codes[text] for text in texts]), list(codes))


def by_path(context: ChartContext, levels: list[Categories], facet: Categories) -> TreeLinks:
    """A node for each distinct prefix of a path. Blanks at the end of a path end it early."""
    grouped, rows = groups(facet.values)
    nodes, parents, names, paths = grouped.codes, [ROOT] * len(rows), [""] * len(rows), [""] * len(rows)
    for depth, level in enumerate(levels, 1):
        grouped, firsts = groups(nodes.astype(float), level.values)
        above, texts = nodes[firsts], level.take(firsts).texts()
        is_kept = (np.array(texts, object) != context.words.blank) | (np.bincount(above)[above] > 1)
        is_kept |= (depth == 1) | _continues(context, levels[depth:], grouped.codes)
        limit_nodes(context, len(parents) + int(is_kept.sum()))
        nodes = np.where(is_kept, len(parents) + np.cumsum(is_kept) - 1, above)[grouped.codes]
        rows = np.append(rows, firsts[is_kept])
        for group in np.flatnonzero(is_kept).tolist():
            parent, text = int(above[group]), texts[group]
            parents.append(parent)
            names.append(text)
            paths.append(paths[parent] + _SEPARATOR + text if paths[parent] else text)
    title = _SEPARATOR.join(level.name for level in levels)
    other = next((level.other for level in levels if level.other), None)
    key = named(title, [path or context.words.total for path in paths])
    return TreeLinks(
        np.array(parents), replace(named(title, names), other=other), [key], facet.values[rows], nodes
    )


def _continues(context: ChartContext, levels: list[Categories], codes: RowIndices) -> Mask:
    """For each group of rows, whether any has a name at one of these levels."""
    is_filled = np.zeros(len(codes), bool)
    for level in levels:
        is_filled |= ~level.among([context.words.blank])
    return np.bincount(codes, is_filled) > 0


def by_parent(context: ChartContext, id: Text, parent: Text, name: Text, facet: Categories) -> TreeLinks:
    """A node for each row."""
    table = context.table
    limit_nodes(context, len(table))
    ids, parent_ids, facets = (
        columns.names(context, id).texts(),
        columns.names(context, parent),
        facet.codes.tolist(),
    )
    rows: dict[tuple[int, str], int] = {}
    for row, key in enumerate(zip(facets, ids, strict=True)):
        if not ids[row]:
            raise BlockError(f"{table.place(row)} has no {quoted(id)}; fill it in, or filter it out", id.line)
        if rows.setdefault(key, row) != row:
            problem = f"{quoted(ids[row])} is in both {table.place(rows[key])} and {table.place(row)}"
            raise BlockError(f"{problem}; a node has one row, so give each its own {quoted(id)}", id.line)
    parents = np.full(len(table), ROOT)
    for row, above in enumerate(parent_ids.texts()):
        if above and (facets[row], above) not in rows:
            match = nearest(above, [known for place, known in rows if place == facets[row]])
            hint = f"did you mean {quoted(match)}?" if match else "add one, or leave the root's cell blank"
            problem = f"{quoted(above)}, the {quoted(parent)} of {quoted(ids[row])} in {table.place(row)}"
            raise BlockError(f"{problem}, has no row of its own; {hint}", parent.line)
        parents[row] = rows.get((facets[row], above), ROOT)
    _refuse_cycles(context, parents, ids, parent)
    _refuse_second_roots(context, parents, ids, facets, parent)
    names = columns.names(context, name)
    texts = [text or code for text, code in zip(names.texts(), ids, strict=True)]
    return linked(parents, named(names.name, texts), parent_ids.name, facet.values, np.arange(len(table)))


def linked(
    parents: RowIndices, names: Categories, parents_title: str, facets: Floats, nodes: RowIndices
) -> TreeLinks:
    """Nodes that a read-out identifies by their own names and their parents' names."""
    texts = [*names.texts(), ""]
    above = named(parents_title, [texts[parent] for parent in parents.tolist()])
    return TreeLinks(parents, names, [names, above], facets, nodes)


def _refuse_cycles(context: ChartContext, parents: RowIndices, ids: list[str], parent: Text) -> None:
    for node in np.setdiff1d(np.arange(len(parents)), depth_first(parents))[:1].tolist():
        steps: dict[int, int] = {}
        while node not in steps:
            steps[node] = len(steps)
            node = int(parents[node])
        cycle = [quoted(ids[each]) for each in list(steps)[steps[node] :]]
        shown = " → ".join([*cycle[:6], *(["…"] if cycle[6:] else []), cycle[0]])
        problem = f"{cycle[0]} in {context.table.place(node)} is its own ancestor ({shown})"
        raise BlockError(
            f"{problem}; mend its {quoted(parent)}, or leave that blank for the root", parent.line
        )


def _refuse_second_roots(
    context: ChartContext, parents: RowIndices, ids: list[str], facets: list[int], parent: Text
) -> None:
    roots: dict[int, int] = {}
    for row in np.flatnonzero(parents == ROOT).tolist():
        if (first := roots.setdefault(facets[row], row)) != row:
            both = " and ".join(
                f"{quoted(ids[each])} in {context.table.place(each)}" for each in (first, row)
            )
            hint = f"give all but one a {quoted(parent)}, or add a row above them"
            raise BlockError(f"a tree has one root, but {both} have no parent; {hint}", parent.line)
