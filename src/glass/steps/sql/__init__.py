"""`sql`: one DuckDB SELECT over the table `data`."""

from glass.block.steps import Query
from glass.errors import BlockError, located
from glass.sources.context import Context
from glass.table import Table


def run(step: Query, table: Table, context: Context) -> Table:
    try:
        from glass.steps.sql.database import answer
    except ModuleNotFoundError as error:
        if error.name != "duckdb":
            raise
        commands = '`pip install ".[sql]"` in the checkout of glass, or `pipx inject data-glass duckdb`'
        raise BlockError(f"it needs DuckDB; install it with {commands}") from None
    with located(step.query.line):
        return answer(str(step.query), table.without_totals(), context)
