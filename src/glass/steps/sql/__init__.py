"""`sql`: one DuckDB SELECT over the table `data`."""

from glass.block.steps import SqlStep
from glass.errors import located
from glass.sources.context import SourceContext
from glass.table import Table
lazy from glass.sources.databases.installing import needing


def run(step: SqlStep, table: Table, context: SourceContext) -> Table:
    with needing("duckdb"):
        from glass.steps.sql.database import answer
    with located(step.query.line):
        return answer(str(step.query), table.without_totals(), context)
