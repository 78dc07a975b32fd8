"""`derive`: new columns from expressions."""

import numpy as np

from glass import expressions
from glass.block.steps import Derive
from glass.sources.context import SourceContext
from glass.table import Column, Table
from glass.table.arrays import Mask

_WELL_ABOVE = 1.25
"""A total times a rounded rate may be a little more than the sum."""


def run(step: Derive, table: Table, context: SourceContext) -> Table:
    table = expressions.derive(step.columns, table, context.limits, context.warn)
    if table.is_total is None or table.is_total.all() or table.is_filtered:
        return table
    products = (name for name, each in step.columns.items() if expressions.is_product(each, context.limits))
    amounts = (name for name in products if table.kind(name) == "number")
    return table.assign({name: _without_false_totals(table[name], table.is_total) for name in amounts})


def _without_false_totals(column: Column, is_total: Mask) -> Column:
    """The product of two totals is neither the sum of the rows' products, nor a rate among them."""
    sizes = np.abs(column.floats())
    is_false = is_total & (sizes > _WELL_ABOVE * np.nansum(sizes[~is_total]))
    if not is_false.any() or np.isnan(sizes[~is_total]).any():
        return column
    return column.take(np.where(is_false, -1, np.arange(len(sizes))), allow_fill=True)
