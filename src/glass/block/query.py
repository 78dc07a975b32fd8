"""What a block asks of a database."""

from typing import NamedTuple

from glass.block.section import Text

Bindings = tuple[tuple[str, str], ...]


class BoundSql(Text):
    """SQL as it was written. Its variables' values are sent beside it, and never become part of it."""

    values: Bindings = ()


class Query(NamedTuple):
    """Blocks with equal queries share one result. An empty query asks for the database's only table."""

    sql: str = ""
    values: Bindings = ()
    table: str = ""
