"""A tree from nested JSON, whose first level is the table's rows. Their `children` are still JSON text."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from glass.block import Text
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.context import ChartContext, RowIndices
from glass.charts.hierarchy.links import TreeLinks, limit_nodes, linked, named
from glass.charts.hierarchy.tree import ROOT
from glass.errors import BlockError, quoted
from glass.labels import clean
from glass.sources.formats.records import columns_of
from glass.sources.options import SourceOptions
from glass.table import Column, Origin, Table
from glass.table.lookup import loose
from glass.table.raw import RawTable
from glass.table.rules import apply_rules

CHILDREN = "children"


def unnested(context: ChartContext, inherited: list[Text]) -> tuple[Table, RowIndices]:
    """A row for every node, and each node's parent. A node without an `inherited` key takes its parent's."""
    table, passed_on = context.table, set(map(loose, inherited))
    limit_nodes(context, len(table))
    cells = zip(*map(_cells, table.columns.values()), strict=True)
    records: list[dict[str, Any]] = [dict(zip(table.info, row, strict=True)) for row in cells]
    parents, tops = [ROOT] * len(records), list(range(len(records)))
    for node, record in enumerate(records):  # The list grows as children are found.
        children = _pop_children(context, record, tops[node])
        limit_nodes(context, len(records) + len(children))
        shared = {key: cell for key, cell in record.items() if loose(key) in passed_on}
        records += (shared | child for child in children)
        parents += [node] * len(children)
        tops += [tops[node]] * len(children)
    origin = table.take(np.array(tops)).origin or Origin("the data", np.array(tops) + 1)
    options = SourceOptions.of(context.block.data, context.source)
    raw = RawTable(columns_of(records, origin.source, options), origin)
    types = tuple(each for each in options.overrides.types if each[0] in raw.columns)
    return apply_rules(raw, options.overrides._replace(types=types)), np.array(parents)


def by_nesting(context: ChartContext, parents: RowIndices, name: Text, facet: Categories) -> TreeLinks:
    """Each facet gets an added root, unless the first level is a single node that can be the root."""
    names, origin = columns.names(context, name), context.table.origin
    texts = [text or context.words.blank for text in names.texts()]
    root, facets, is_top = clean(origin.parent if origin else ""), facet.values, parents == ROOT
    for node in np.flatnonzero(~is_top & (facets != facets[parents]))[:1].tolist():
        problem = f"{quoted(texts[node])} has another {quoted(facet.name)} than its parent"
        hint = "a facet holds whole branches, so give it on the first level only"
        raise BlockError(f"{problem}; {hint}", context.block.line_of("facet"))
    if root or np.count_nonzero(is_top) > 1:
        parents = np.append(np.where(is_top, len(texts) + facet.codes, parents), [ROOT] * len(facet.labels))
        texts, facets = texts + [root] * len(facet.labels), np.append(facets, facet.places)
    links = linked(parents, named(names.name, texts), context.words.part_of, facets, np.arange(len(is_top)))
    key = replace(links.names, labels=[label or context.words.total for label in links.names.labels])
    return links._replace(keys=[key, *links.keys[1:]])


def _cells(column: Column) -> list[object]:
    """The cells as they were written, so that they can be typed together with those of deeper levels."""
    is_plain = column.kind == "number" and column.spelling is None
    cells = column.values if is_plain else column.as_spelt().values
    return cells.astype(object).where(cells.notna(), None).tolist()


def _pop_children(context: ChartContext, record: dict[str, Any], row: int) -> list[dict[str, Any]]:
    """Remove the children from `record`, and return them."""
    children = record.pop(next((key for key in record if loose(key) == CHILDREN), CHILDREN), None) or []
    if isinstance(children, str):
        with suppress(ValueError, RecursionError):
            children = json.loads(children)
    if isinstance(children, list) and all(isinstance(child, dict) for child in children):
        return children
    problem = f"the `{CHILDREN}` under {context.table.place(row)} include {quoted(children)}"
    hint = 'write them as a list of objects, such as [{"name": "Quay", "value": 3}]'
    raise BlockError(f"{problem}; {hint}", context.block.line_of("data"))
