"""What a query asks for, read from DuckDB's own parse of it."""

import json
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection, tokenize

from glass.errors import BlockError, quoted

# The others read files, or tell of the machine that builds the site.
_TABLE_FUNCTIONS = {"range", "generate_series", "unnest", "repeat", "json_each", "json_tree"}
_SYSTEM_NAMES = ("duckdb_", "pg_", "pragma_", "current_setting", "getenv")
_ON_NUMBERS = {"min", "max", "sum", "avg", "median", "+", "-", "*", "/"}


class Statement(NamedTuple):
    """Names are in lower case, since SQL ignores case."""

    text: str
    """Without the closing semicolon, so that it can stand within another query."""
    columns: set[str]
    ordered: set[str]
    """The columns that are put in order or calculated with, as they are."""
    aliases: set[str]
    tables: set[str]


def read_statement(query: str, connection: DuckDBPyConnection) -> Statement:
    """Refuses anything but one SELECT that keeps to its data."""
    statements = connection.extract_statements(query)
    [(parsed,)] = connection.execute("SELECT json_serialize_sql(?)", [query]).fetchall()
    nodes: list[dict[str, Any]] = []
    json.loads(parsed, object_hook=lambda node: nodes.append(node) or node)  # type: ignore[func-returns-value]
    if len(statements) != 1 or nodes[-1]["error"]:
        raise BlockError(
            "the query must be one SELECT, such as `SELECT * FROM data`; to pivot, use the `pivot` step"
        )

    statement = Statement(_without_semicolon(statements[0].query), set(), set(), set(), set())
    for node in nodes:
        _refuse_outside(node)
        statement.columns.update(_column_names([node]))
        statement.tables.add(node.get("table_name", "").lower())
        statement.aliases.add(node.get("alias", "").lower())
        statement.ordered.update(_column_names(node.get("orders", [])))
        if node.get("function_name") in _ON_NUMBERS:
            statement.ordered.update(_column_names(node.get("arguments") or node.get("children", [])))
    return statement


def _without_semicolon(query: str) -> str:
    encoded = query.encode()
    ends = (start for start, _ in tokenize(query) if encoded.startswith(b";", start))
    return encoded[: next(ends, None)].decode()


def _column_names(nodes: list[dict[str, Any]]) -> list[str]:
    expressions = [node.get("expression") or node for node in nodes]
    return [each["column_names"][-1].lower() for each in expressions if each.get("class") == "COLUMN_REF"]


def _refuse_outside(node: dict[str, Any]) -> None:
    is_table_function = node.get("type") == "TABLE_FUNCTION"
    named = node["function"] if is_table_function else node
    name = (named.get("function_name") or named.get("table_name") or "").lower()
    if name.startswith(_SYSTEM_NAMES) or (is_table_function and name not in _TABLE_FUNCTIONS):
        raise BlockError(
            f"the query can read only the table `data`, not {quoted(name)}; add other rows with a `join` step"
        )
