"""`limit`: consecutive rows, from an offset."""

import numpy as np

from glass.block.steps import Limit
from glass.sources.context import SourceContext
from glass.table import Table


def run(step: Limit, table: Table, context: SourceContext) -> Table:
    kept = range(len(table))[step.offset :][: step.count]
    return table if len(kept) == len(table) else table.take(np.arange(kept.start, kept.stop))
