"""`derive`: new columns from expressions."""

from glass import expressions
from glass.block.steps import Derive
from glass.sources.context import SourceContext
from glass.table import Table


def run(step: Derive, table: Table, context: SourceContext) -> Table:
    return expressions.derive(step.columns, table, context.limits, context.warn)
