"""`unpivot`: columns become rows, one column after another."""

import numpy as np
import pandas as pd

from glass.block.steps import Unpivot
from glass.errors import BlockError, quoted
from glass.sources.context import SourceContext
from glass.steps.kinds import concatenated
from glass.table import Column, Table


def run(step: Unpivot, table: Table, context: SourceContext) -> Table:
    names = ["key", "value"] if step.as_ is None else list(map(str, step.as_))
    if len(names) != 2 or names[0] == names[1]:
        raise BlockError("`as` takes two different names, such as [month, sales]", step.line_of("as"))
    folded = list(dict.fromkeys(map(table.name, step.columns)))
    if not folded:
        raise BlockError("`columns` needs the name of a column", step.line_of("columns"))
    kept = table.select(name for name in table.info if name not in folded)
    for name in filter(kept.info.__contains__, names):
        problem = f"there is already a column {quoted(name)}"
        raise BlockError(f"{problem}; name the new ones with `as: [month, sales]`", step.line_of("as"))
    context.limits.enforce("rows", len(table) * len(folded), "it would give {} rows")

    frame = pd.concat([kept.frame] * len(folded), ignore_index=True)
    repeated = kept.with_rows(frame, np.tile(np.arange(len(table)), len(folded)))
    keys = Column.of(folded, "text").repeated(np.repeat(np.arange(len(folded)), len(table)))
    return repeated.assign({names[0]: keys, names[1]: concatenated([table[name] for name in folded])})
