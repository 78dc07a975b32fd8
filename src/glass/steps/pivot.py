"""`pivot`: a column's values become columns."""

import numpy as np

from glass.block.steps import Pivot
from glass.errors import BlockError, quoted
from glass.sources.context import Context
from glass.steps.groups import Groups, key_at
from glass.table import Table


def run(step: Pivot, table: Table, context: Context) -> Table:
    rows, headings = Groups.by(table, step.index), Groups.by(table, [step.columns])
    values = table.columns[table.name(step.values)]
    shape = f"{rows.total:,} rows by {headings.total:,} columns"
    context.limits.enforce("rows", rows.total * headings.total, f"it would give {shape}, or {{}} cells")
    for row in rows.split(headings).repeats()[:1].tolist():
        problem = (
            f"several rows have {key_at(table, [*step.index, step.columns], row)} ({table.place(row)} is one)"
        )
        raise BlockError(f"{problem}; combine them with an `aggregate` step first")

    first_rows = rows.first_rows()
    columns = {table.name(key): table.column(key).take(first_rows) for key in step.index}
    sources = np.full(headings.total * rows.total, -1)
    sources[headings.codes * rows.total + rows.codes] = np.arange(len(table))
    cells = values.cells.take(sources, allow_fill=True)
    names = table.column(step.columns).take(headings.first_rows()).texts()
    for position, name in enumerate(names.fillna("(blank)").tolist()):
        if name in columns:
            problem = f"the value {quoted(name)} would make a second column of that name"
            raise BlockError(f"{problem}; rename the other first", step.line_of("columns"))
        start = position * rows.total
        columns[name] = values.with_cells(cells[start : start + rows.total])
    # With no rows there are no headings, so whichever a later step or the chart names is no mistake.
    return Table.of(columns if len(table) else {})
