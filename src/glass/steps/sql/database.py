"""A query over a table, in a DuckDB that can reach nothing else."""

import re
from dataclasses import replace

from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.sources.databases.duck import guarded
from glass.sources.databases.duck_statement import read_statement
from glass.steps.sql import columns
from glass.steps.sql.usage import Usage
from glass.table import Table
from glass.vault import expires_in

_NOT_SELECT = "the query must be one SELECT, such as `SELECT * FROM data`; to pivot, use the `pivot` step"


def answer(query: str, table: Table, context: SourceContext) -> Table:
    with guarded(context.limits, _with_hint) as session:
        connection = session.connection
        statement = read_statement(query, connection, _NOT_SELECT, "the table `data`")
        if statement.reads_clock:
            expires_in(context.vault, 0)
        usage = Usage.of(statement)
        given = columns.as_used(table, usage)
        if given:
            connection.register("data", columns.to_arrow(given))
        elif "data" in statement.tables:
            return table
        relation = connection.sql(statement.text)
        kinds, conversions = zip(
            *(columns.conversion(position, each.id) for position, each in enumerate(relation.types, 1)),
            strict=True,
        )
        result = session.fetch(relation.project(", ".join(conversions)))
        names = relation.columns
        intervals = {name for name, each in zip(names, relation.types, strict=True) if each.id == "interval"}
    for name in names:
        if names.count(name) > 1:
            raise BlockError(f"the result has two columns called {quoted(name)}; name them with AS")
    rows = Table.of(
        {
            name: columns.with_history(name, columns.from_arrow(cells, kind), given, usage)
            for name, cells, kind in zip(names, result.columns, kinds, strict=True)
        }
    )
    # As text, `1 day 02:30:00` would be less than `09:00:00`.
    rows = rows.assign({name: replace(rows[name], is_guessed=True) for name in intervals})
    return replace(columns.with_currencies(rows, given, usage), is_sorted=True)


def _with_hint(problem: str) -> str:
    if "Permission Error" in problem:
        return "the query can read only the table `data`, and no file; add other rows with a `join` step"
    if re.search(r"Could not convert string '\d+:\d\d", problem):
        return f"{problem}; compare lengths of time in a `filter` step"
    if "Table with name" in problem:
        return f"{problem.partition('!')[0]}; the rows are in the table `data`"
    return problem
