"""`filter`: the rows for which a condition holds."""

import numpy as np

from glass.block.conditions import Comparison, Condition
from glass.block.section import Expression
from glass.block.steps import Filter
from glass.expressions import holds
from glass.expressions.vectors import Mask, Rows
from glass.limits import Limits
from glass.sources.context import Context
from glass.steps.comparisons import compare
from glass.table import Table


def run(step: Filter, table: Table, context: Context) -> Table:
    kept = _holds(step.where, table, np.arange(len(table)), context.limits)
    return table if kept.all() else table.take(np.flatnonzero(kept))


def _holds(test: Condition | Comparison | Expression, table: Table, rows: Rows, limits: Limits) -> Mask:
    if isinstance(test, Expression):
        return holds(test, table, limits, rows)
    if isinstance(test, Comparison):
        tested = Table({table.name(test.column): table.column(test.column)}, table.origin)
        return compare(test, tested if len(rows) == len(table) else tested.take(rows))
    # A part sees only the rows that earlier parts left open, so `{ne: unknown, gt: 5}` cannot fail.
    is_open = np.ones(len(rows), dtype=bool)
    for part in test.parts:
        outcome = _holds(part, table, rows if is_open.all() else rows[is_open], limits)
        is_open[is_open] = ~outcome if test.joiner == "or" else outcome
    return is_open if test.joiner == "and" else ~is_open
