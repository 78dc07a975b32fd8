"""What a query asks for, read from DuckDB's own parse of it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection, tokenize

from glass.errors import BlockError, quoted

# The allowed table functions. The others read files, or reveal details of the machine.
_TABLE_FUNCTIONS = {"range", "generate_series", "unnest", "repeat", "json_each", "json_tree"}
_SYSTEM_NAMES = ("duckdb_", "pg_", "pragma_", "current_setting", "getenv", "getvariable", "get_block_size")
# This function plans a query that is given as text, which would hide the names above from the check.
_PLANNER = "json_serialize_plan"
# Some can be written without brackets, and are then parsed as columns.
CLOCKS = {
    "age", "ago", "now", "today", "current_date", "current_time", "current_timestamp", "current_localtime",
    "current_localtimestamp", "localtime", "localtimestamp", "get_current_time", "get_current_timestamp",
    "transaction_timestamp", "uuidv7",
}  # fmt: skip

type SqlNode = dict[str, Any]


@dataclass
class Statement:
    """Names are in lower case, since SQL ignores case."""

    text: str
    """Without the closing semicolon, so that it can stand within another query."""
    has_order_by: bool
    nodes: list[SqlNode]
    columns: set[str] = field(default_factory=set)
    tables: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)

    @property
    def reads_clock(self) -> bool:
        bare = {name for name in self.columns if name.startswith(("current_", "local"))}
        return not CLOCKS.isdisjoint(self.functions | bare)


def read_statement(query: str, connection: DuckDBPyConnection, not_select: str, readable: str) -> Statement:
    """Refuses anything but one SELECT, saying `not_select`, and one that reads more than `readable`."""
    statements = connection.extract_statements(query)
    [(parsed,)] = connection.execute("SELECT json_serialize_sql(?)", [query]).fetchall()
    nodes: list[SqlNode] = []
    json.loads(parsed, object_hook=lambda node: nodes.append(node) or node)  # type: ignore[func-returns-value]
    if len(statements) != 1 or nodes[-1]["error"]:
        raise BlockError(not_select)

    has_order_by = any(node.get("type") == "ORDER_MODIFIER" for node in nodes)
    statement = Statement(_without_semicolon(statements[0].query), has_order_by, nodes)
    for node in nodes:
        _refuse_outside(node, readable)
        statement.columns.update(column_names([node]))
        statement.tables.add(node.get("table_name", "").lower())
        statement.functions.add(node.get("function_name", "").lower())
    return statement


def _without_semicolon(query: str) -> str:
    encoded = query.encode()
    ends = (start for start, _ in tokenize(query) if encoded.startswith(b";", start))
    return encoded[: next(ends, None)].decode()


def column_names(nodes: Iterable[SqlNode]) -> list[str]:
    expressions = [node.get("expression") or node for node in nodes]
    return [each["column_names"][-1].lower() for each in expressions if each.get("class") == "COLUMN_REF"]


def _refuse_outside(node: SqlNode, readable: str) -> None:
    is_table_function = node.get("type") == "TABLE_FUNCTION"
    named = node["function"] if is_table_function else node
    name = (named.get("function_name") or named.get("table_name") or "").lower()
    if name.startswith((*_SYSTEM_NAMES, _PLANNER)) or (is_table_function and name not in _TABLE_FUNCTIONS):
        raise BlockError(
            f"the query can read only {readable}, not {quoted(name)}; add other rows with a `join` step"
        )
