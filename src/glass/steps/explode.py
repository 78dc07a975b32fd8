"""`explode`: a row for each item of a list."""

import csv
import json
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from glass.block.steps import Explode
from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.sources.formats.records import columns_of
from glass.sources.options import SourceOptions
from glass.table import Origin, Table
from glass.table.raw import RawTable
from glass.table.rules import Overrides, apply_rules


def run(step: Explode, table: Table, context: SourceContext) -> Table:
    name = table.name(step.column)
    if table[name].kind != "text" or not len(table):
        return table
    codes, distinct = table[name].cells.factorize(use_na_sentinel=False)
    # A row with no items stays, with a missing cell.
    lists = [(_items(text) if isinstance(text, str) else []) or [None] for text in distinct.tolist()]
    lengths = np.array([len(items) for items in lists])
    context.limits.enforce("rows", lengths[codes].sum(), "it would give {} rows")

    # Each different list is read once, and pandas explodes the positions of its items.
    numbers = pa.LargeListArray.from_arrays(np.append(0, lengths.cumsum()), np.arange(lengths.sum()))
    exploded = pd.Series(pd.arrays.ArrowExtensionArray(numbers.take(codes))).explode()
    result = table.take(exploded.index.to_numpy())
    first_rows = np.unique(codes, return_index=True)[1].repeat(lengths)
    items = _typed(name, [item for each in lists for item in each], table.take(first_rows), context)
    if taken := min((items.info.keys() & table.info.keys()) - {name}, default=None):
        raise BlockError(
            f"the items would make a second column called {quoted(taken)}; rename the other first"
        )
    names = [each for old in table.info for each in (items.info if old == name else [old])]
    return result.assign(items.take(exploded.to_numpy(np.intp)).columns).select(names)


def _items(text: str) -> list[object]:
    """From a JSON list, or from text such as `a, b`, where an item with a comma is in quotes."""
    if text.startswith("["):
        with suppress(ValueError, RecursionError):
            items: list[object] = json.loads(text)
            return items
    parts = text.split(",")
    if '"' in text:
        with suppress(csv.Error):
            parts = next(csv.reader([text], skipinitialspace=True, strict=True))
    return [item for part in parts if (item := part.strip())]


def _typed(name: str, items: list[object], rows: Table, context: SourceContext) -> Table:
    """Typed as a source's cells are. Objects give a column for each key, such as `tags.name`."""
    cells = columns_of([{name: item} for item in items], quoted(name), SourceOptions(context.limits))
    origin = rows.origin or Origin(quoted(name), np.zeros(len(rows), np.intp))
    typed = apply_rules(RawTable(cells, origin), Overrides())
    return replace(typed, origin=None, is_total=None) if typed.info else rows.select([name])
