"""`sort`: stable, with missing cells last in both directions."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from glass.block.steps import Sort
from glass.sources.context import SourceContext
from glass.table import Column, Table
from glass.table.meaning import meant
from glass.table.order import sort_keys


def run(step: Sort, table: Table, context: SourceContext) -> Table:
    if not step.by:
        return table
    # Totals stay below the rows that they add up, and the rest of a `top` below the values that it kept.
    keys: list[tuple[Any, bool]] = [] if table.is_total is None else [(table.is_total, True)]
    for key in step.by:
        column = meant(table, key.column)
        if column.other and column.kind == "text":
            keys.append(((column.values == column.other).to_numpy(), True))
        keys.append((_keys(column), key.direction == "asc"))
    frame = pd.DataFrame({place: values for place, (values, _) in enumerate(keys)}, copy=False)
    ascending = [is_ascending for _, is_ascending in keys]
    rows = frame.sort_values(frame.columns.tolist(), ascending=ascending, kind="stable").index.to_numpy()
    named = {table.name(key.column) for key in step.by}
    info = {
        name: replace(each, is_sort_key=True) if name in named else each for name, each in table.info.items()
    }
    return replace(table.take(rows), info=info, is_sorted=True)


def _keys(column: Column) -> Any:
    keys = sort_keys(column)
    if column.kind != "text":
        return keys
    # The keys of text are whole numbers, which pandas sorts much faster as categories.
    codes: Any = np.nan_to_num(keys, nan=-1).astype(np.intp)
    return pd.Categorical.from_codes(codes, pd.RangeIndex(codes.max(initial=0) + 1), ordered=True)
