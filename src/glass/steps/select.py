"""`select`: some of the columns."""

from glass.block.steps import Select
from glass.errors import BlockError
from glass.sources.context import SourceContext
from glass.table import Table


def run(step: Select, table: Table, context: SourceContext) -> Table:
    if step.columns is None and step.exclude is None:
        raise BlockError("name the columns to keep with `columns`, or those to drop with `exclude`")
    wanted = table.info if step.columns is None else map(table.name, step.columns)
    unwanted = set(map(table.name, step.exclude or []))
    names = [name for name in wanted if name not in unwanted]
    if not names:
        raise BlockError("no column is left; keep at least one")
    return table.select(names)
