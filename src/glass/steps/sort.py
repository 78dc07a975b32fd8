"""`sort`: stable, with missing cells last in both directions."""

import numpy as np

from glass.block.steps import Sort
from glass.sources.context import Context
from glass.steps.ordering import comparable, sort_keys
from glass.table import Table


def run(step: Sort, table: Table, context: Context) -> Table:
    keys = [
        sort_keys(comparable(table, key.column)) * (-1 if key.direction == "desc" else 1) for key in step.by
    ]
    return table.take(np.lexsort(keys[::-1])) if keys else table
