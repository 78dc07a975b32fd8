"""`filter`: the rows for which a condition holds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from glass.block.conditions import Comparison, Condition
from glass.block.section import Expression
from glass.block.steps import Filter
from glass.expressions import holds, why_never
from glass.expressions.mistakes import other_case
from glass.expressions.vectors import RowIndices
from glass.limits import Limits
from glass.sources.context import SourceContext
from glass.steps.comparisons import compare
from glass.steps.kept_totals import keeps_only_totals
from glass.table import Table
from glass.table.arrays import Mask
from glass.table.meaning import kept_rows


def run(step: Filter, table: Table, context: SourceContext) -> Table:
    kept = _holds(step.where, table.view(), np.arange(len(table)), context)
    if keeps_only_totals(step.where, table, kept, context.limits):
        problem = "the filter keeps only totals, which are not counted"
        context.warn(f"{problem}; to keep one, test its label", step.line)
        return table.take(np.arange(0))
    if len(table) and not kept.any() and (reason := next(_reasons(step.where, table, context.limits), "")):
        context.warn(f"the filter keeps no row: {reason}", step.line)
    return table if kept.all() else replace(kept_rows(table, np.flatnonzero(kept)), is_filtered=True)


def _holds(
    test: Condition | Comparison | Expression, table: Table, rows: RowIndices, context: SourceContext
) -> Mask:
    if isinstance(test, Expression):
        return holds(test, table, context.limits, rows, context.warn)
    if isinstance(test, Comparison):
        is_whole = len(rows) == len(table)
        return compare(test, table if is_whole else table.select([table.name(test.column)]).take(rows))
    if len(test.parts) == 1 and test.joiner == "and":
        return _holds(test.parts[0], table, rows, context)
    # A part sees only the rows that earlier parts left undecided, so `{ne: unknown, gt: 5}` cannot fail.
    is_open = np.ones(len(rows), dtype=bool)
    for part in test.parts:
        outcome = _holds(part, table, rows if is_open.all() else rows[is_open], context)
        is_open[is_open] = ~outcome if test.joiner == "or" else outcome
    return is_open if test.joiner == "and" else ~is_open


def _reasons(test: Condition | Comparison | Expression, table: Table, limits: Limits) -> Iterator[str]:
    """Why a test may have held for no row."""
    if isinstance(test, Condition):
        for part in test.parts:
            yield from _reasons(part, table, limits)
    elif isinstance(test, Expression):
        yield from filter(None, [why_never(test, table, limits)])
    elif test.operator in ("eq", "in", "contains", "startsWith", "endsWith"):
        for operand in test.operands[:20]:
            yield from other_case(table, test.column, operand.text, is_whole=test.operator in ("eq", "in"))
