"""`top`: the greatest values of a column keep their names, and the rest share one."""

from dataclasses import replace

import numpy as np
import pandas as pd

from glass.block.steps import Top
from glass.sources.context import SourceContext
from glass.steps.groups import Groups
from glass.table import Column, Table
from glass.vault.vault import words


def run(step: Top, table: Table, context: SourceContext) -> Table:
    other = str(step.other or words(context.vault).other)
    column = table.group_keys(step.column)
    groups = Groups.of([column], len(table))
    names = column.take(groups.first_rows()).texts()
    counted = table.without_totals()
    is_counted = table.counted_mask()
    candidates = groups.where(is_counted)
    if step.by:
        amounts = counted.numbers(step.by)
        Groups.of([], len(counted)).sums(amounts, step.by)  # Refuses to rank one currency against another.
        weights = candidates.sums(amounts, step.by).values
        if weights.max() <= 0:  # As spending is in a bank's export.
            weights = -weights
    else:
        weights = pd.Series(candidates.sizes())
    # A value that is already called "Other" joins the rest, and takes none of the top places.
    ranked = weights[(candidates.sizes() > 0) & (names != other)].sort_values(ascending=False, kind="stable")
    is_renamed = np.isin(groups.codes, ranked.index[step.count :]) & is_counted
    if not is_renamed.any():
        return table.assign({table.name(step.column): replace(column, other=other)})
    texts = Column.of([*names, other], "text").repeated(np.where(is_renamed, groups.total, groups.codes))
    return table.assign({table.name(step.column): replace(texts, other=other)})
