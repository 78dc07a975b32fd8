"""Which function runs which step."""

from collections.abc import Callable
from typing import Any

from glass.block import steps
from glass.sources.context import SourceContext
from glass.steps import (
    aggregate,
    derive,
    explode,
    filter,
    join,
    limit,
    pivot,
    rename,
    select,
    sort,
    sql,
    top,
    unpivot,
    window,
)
from glass.table import Table

RUNNERS: dict[type[steps.Step], Callable[[Any, Table, SourceContext], Table]] = {
    steps.Filter: filter.run,
    steps.Derive: derive.run,
    steps.Aggregate: aggregate.run,
    steps.Sort: sort.run,
    steps.Select: select.run,
    steps.Rename: rename.run,
    steps.Limit: limit.run,
    steps.Join: join.run,
    steps.Pivot: pivot.run,
    steps.Unpivot: unpivot.run,
    steps.Window: window.run,
    steps.Top: top.run,
    steps.Explode: explode.run,
    steps.SqlStep: sql.run,
}


def run_step(step: steps.Step, table: Table, context: SourceContext) -> Table:
    # A source with no rows, such as `[]`, may not know its columns. Naming one is then no mistake.
    if not table.info and not _makes_rows_from_none(step):
        return table
    return RUNNERS[type(step)](step, table, context)


def _makes_rows_from_none(step: steps.Step) -> bool:
    match step:
        case steps.SqlStep() | steps.Join(how="full"):
            return True
    return step == steps.Aggregate(count=True)
