"""`sort`: stable, with missing cells last in both directions."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from glass.block.steps import Sort
from glass.errors import quoted
from glass.formats.codes import as_versions
from glass.sources.context import SourceContext
from glass.steps.time_order import has_backward_ties
from glass.table import Column, Table
from glass.table.look_alikes import with_one_spelling
from glass.table.meaning import meant
from glass.table.order import sort_keys
from glass.table.units import MIXED


def run(step: Sort, table: Table, context: SourceContext) -> Table:
    if not step.by:
        return table
    if table.column(first := step.by[0].column).unit == MIXED:
        problem = f"{quoted(first)} has several currencies, and is sorted by its numbers alone"
        context.warn(f"{problem}; convert them with `derive`", first.line)
    # Totals stay below the rows that they add up, and a `top` step's "Other" below the values that it kept.
    keys: list[tuple[ExtensionArray, bool]] = (
        [] if table.is_total is None else [(pd.array(table.is_total), True)]
    )
    for key in step.by:
        column = with_one_spelling(as_versions(key.column, meant(table, key.column)))
        if column.other and column.kind == "text":
            keys.append(((column.values == column.other).array, True))
        keys.append((_keys(column), key.direction == "asc"))
    # Each sort is stable, so the first key, which is applied last, has the most weight.
    rows = np.arange(len(table))
    for values, is_ascending in reversed(keys):
        rows = rows[values.take(rows).argsort(ascending=is_ascending, kind="stable")]
    named = [table.name(key.column) for key in step.by]
    info = {name: replace(table.info[name], is_sort_key=True, has_backward_ties=False) for name in named}
    if step.by[-1].direction == "asc" and has_backward_ties(table, named):
        info[named[-1]] = replace(info[named[-1]], has_backward_ties=True)
    return replace(table.with_info(info).take(rows), is_sorted=True)


def _keys(column: Column) -> ExtensionArray:
    keys = sort_keys(column)
    if column.kind != "text":
        return pd.arrays.NumpyExtensionArray(keys)
    # The keys of text are whole numbers, which pandas sorts much faster as categories.
    codes: Any = np.where(np.isnan(keys), -1, keys).astype(np.intp)
    return pd.Categorical.from_codes(codes, pd.RangeIndex(codes.max(initial=0) + 1), ordered=True)
