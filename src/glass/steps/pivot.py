"""`pivot`: a column's values become columns."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from glass.block.steps import Pivot
from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.steps.groups import Groups, key_at
from glass.table import Table


def run(step: Pivot, table: Table, context: SourceContext) -> Table:
    keys = {table.name(key): table.group_keys(key) for key in step.index}
    heading_keys = table.group_keys(step.columns)
    rows, headings = Groups.of(keys.values(), len(table)), Groups.of([heading_keys], len(table))
    values = replace(table[table.name(step.values)].counted_once(), is_sort_key=False)
    # With no rows the new columns are unknown, so later steps and the chart may name any.
    if not len(table):
        return Table.of({})
    shape = f"{rows.total:,} rows by {headings.total:,} columns"
    context.limits.enforce("rows", rows.total * headings.total, f"it would give {shape}, or {{}} cells")
    # The rows' positions are pivoted, so that each cell keeps its spelling and offset.
    levels: Any = [range(rows.total), range(headings.total)]
    codes: Any = [rows.codes, headings.codes]
    cells = pd.MultiIndex(levels, codes, verify_integrity=False)
    try:
        positions = pd.Series(np.arange(len(table)), cells).unstack(fill_value=-1).to_numpy()
    except ValueError:
        row = int(cells.duplicated().argmax())
        key = key_at(table, [*step.index, step.columns], row)
        hint = "combine them with an `aggregate` step first"
        raise BlockError(f"several rows have {key} ({table.place(row)} is one); {hint}") from None

    first_rows = rows.first_rows()
    columns = {name: column.take(first_rows) for name, column in keys.items()}
    names = heading_keys.take(headings.first_rows()).as_exported().values
    for name, found in zip(names.fillna("(blank)").tolist(), positions.T, strict=True):
        if name in columns:
            problem = f"the value {quoted(name)} would make a second column of that name"
            raise BlockError(f"{problem}; rename the other first", step.line_of("columns"))
        columns[name] = values.take(found, allow_fill=True)
    is_total = None if table.is_total is None else rows.over(table.is_total).all().to_numpy()
    return replace(Table.of(columns, is_total=is_total), is_sorted=table.is_sorted)
