"""`rename`: all at once, so two columns can swap."""

from glass.block.section import Text
from glass.block.steps import Rename
from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.table import Table


def run(step: Rename, table: Table, context: SourceContext) -> Table:
    new_names: dict[str, Text] = {}
    for reference, new in step.mapping.items():
        old = table.name(reference)
        if old in new_names:
            raise BlockError(f"column {quoted(old)} is renamed twice; keep one", new.line)
        new_names[old] = new
    taken = table.info.keys() - new_names.keys()
    for new in new_names.values():
        if new in taken:
            problem = f"two columns would be called {quoted(new)}"
            raise BlockError(f"{problem}; choose another name, or rename or drop the other", new.line)
        taken.add(new)
    return table.rename(new_names)
