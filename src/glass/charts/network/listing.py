"""`node.data`: a second table, with a row for each node."""

from dataclasses import replace
from typing import NamedTuple

from glass import sources
from glass.block import Text
from glass.block.data import Data
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.context import ChartContext
from glass.charts.network import grouping
from glass.charts.network.settings import Settings
from glass.errors import BlockError, nearest, quoted


class NodeList(NamedTuple):
    ids: list[str]
    """What the links call each node."""
    names: list[str]
    group: Categories | None


def with_own_nodes[SomeSettings: Settings](context: ChartContext, settings: SomeSettings) -> SomeSettings:
    """JSON of `nodes` and `links` is its own `node.data`, and a `group` there colours the nodes."""
    node, data = settings.node, context.block.data
    if not node.data and context.nodes_path and data.key != "from":
        # The links' `types` name columns that the nodes do not have.
        data = replace(data, path=Text.at(context.nodes_path, data.line), types={})
        context = replace(context, table=sources.load(data, context.source))
        if grouping.is_plain(settings) and (group := grouping.column(context, None, "group", data.line)):
            node = replace(node, group=[group])
        return replace(settings, node=replace(node, data=data))
    if not node.data and (key := "id" if node.id else node.name and "name"):
        raise BlockError(
            f"`{key}` names a column of the nodes' own rows; give those as `data`", node.lines[key]
        )
    return settings


def load(context: ChartContext, settings: Settings, data: Data, ends: list[str]) -> NodeList:
    """`ends` are what the links call their nodes: ids, or else positions in the table, from 0."""
    context, node = replace(context, table=sources.load(data, context.source)), settings.node
    context.limits.enforce("nodes", len(context.table), "`node.data` has {} rows", data.line)
    id, name = (grouping.column(context, getattr(node, key), key, data.line) for key in ("id", "name"))
    id = id or name
    if not id or not len(context.table):
        hint = "it needs a row for each node, and `id` beside it names the column that the links refer to"
        raise BlockError(f"`node.data` has no rows with an 'id' or a 'name'; {hint}", data.line)
    ids = columns.names(context, id).texts()
    names = [text or code for text, code in zip(columns.names(context, name or id).texts(), ids, strict=True)]
    positions = list(map(str, range(len(ids))))
    if not node.id and set(ends).isdisjoint(ids) and set(ends) <= set(positions):
        ids = positions
    _check_ids(context, ids, id)
    if unmatched := list(dict.fromkeys(ends).keys() - set(ids)):
        _warn_of_unmatched(context, min(unmatched, key=ends.index), len(unmatched), ids, id)
    if len(node.group) > 1:
        raise BlockError("with `node.data`, `group` takes one of its columns", node.line_of("group"))
    has_groups = node.group and not grouping.keyword(context, settings)
    group = grouping.from_columns(context, settings)[0] if has_groups else None
    return NodeList(ids, [text or context.words.blank for text in names], group)


def _check_ids(context: ChartContext, ids: list[str], id: Text) -> None:
    rows: dict[str, int] = {}
    place = context.table.place
    for row, text in enumerate(ids):
        if not text:
            raise BlockError(f"{place(row)} has no {quoted(id)}; give each node one", id.line)
        if rows.setdefault(text, row) != row:
            problem = f"the node {quoted(text)} is in both {place(rows[text])} and {place(row)}"
            raise BlockError(f"{problem}; give each its own {quoted(id)}", id.line)


def _warn_of_unmatched(context: ChartContext, first: str, count: int, ids: list[str], id: Text) -> None:
    unmatched = quoted(first) + (f" and {count - 1:,} more" if count > 1 else "")
    match = nearest(first, ids)
    hint = f"did you mean {quoted(match)}?" if match else "add a row there, or mend the link"
    context.warn(f"the links name {unmatched}, which no {quoted(id)} in `node.data` matches; {hint}", id.line)
