"""`derive`: new columns from expressions."""

from glass import expressions
from glass.block.steps import Derive
from glass.sources.context import Context
from glass.table import Table


def run(step: Derive, table: Table, context: Context) -> Table:
    return expressions.derive(step.columns, table, context.limits, context.warn)
