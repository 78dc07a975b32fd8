"""`window`: a new column from each row's neighbours, in the rows' present order."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.indexers import BaseIndexer

from glass.block.steps import Window
from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of, floats_of
from glass.expressions.vectors import Floats, Rows
from glass.sources.context import Context
from glass.steps.groups import Groups
from glass.table import Table


def run(step: Window, table: Table, context: Context) -> Table:
    operation = _OPERATIONS[step.op]
    if step.size is None and step.op == "rollingAvg":
        raise BlockError("rollingAvg needs `size`, the number of rows to average", step.line_of("op"))
    if step.size is not None and not operation.takes_size:
        raise BlockError(f"{step.op} takes no `size`; remove it", step.line_of("size"))
    ranks_dates = step.op == "rank" and table.column(step.column).kind == "date"
    column = table.column(step.column) if ranks_dates else table.numbers(step.column)
    if operation.looks_back and (dates := _newest_first(table)):
        problem = f"the rows run from the latest {quoted(dates)} to the earliest, so {step.op} runs backwards"
        context.warn(f"{problem}; put a `sort` step before it", step.line)
    size = min(step.size or 1, len(table) + 1)
    with np.errstate(all="ignore"):
        results = operation.run(floats_of(column), Groups.by(table, step.group_by), size)
    unit = column.unit if operation.unit is None else operation.unit
    name = str(step.as_ or f"{table.name(step.column)}_{step.op}")
    return Table.of(table.columns | {name: column_of(np.asarray(results), "number", unit)}, table.origin)


def _newest_first(table: Table) -> str | None:
    """The column of dates that runs backwards, as in most bank exports. A few rows may do so by chance."""
    if len(table) > 4:
        for name, column in table.columns.items():
            if column.kind == "date":
                dates = column.cells.to_numpy()
                return name if dates[0] > dates[-1] and not (dates[1:] > dates[:-1]).any() else None
    return None


class _Windows(BaseIndexer):
    """Windows that stop at their group's start. pandas' own grouped rolling takes a Python call a group."""

    starts: Rows

    def get_window_bounds(
        self,
        num_values: int = 0,
        min_periods: Any = None,
        center: Any = None,
        closed: Any = None,
        step: Any = None,
    ) -> tuple[Rows, Rows]:
        return self.starts, np.arange(1, num_values + 1)


def _rolling_average(numbers: Floats, groups: Groups, size: int) -> Floats:
    order, sizes = np.argsort(groups.codes, kind="stable"), groups.sizes()
    starts = np.maximum(np.arange(len(order)) - size + 1, np.repeat(np.cumsum(sizes) - sizes, sizes))
    averages = np.empty(len(order))
    averages[order] = pd.Series(numbers[order]).rolling(_Windows(starts=starts), min_periods=1).mean()
    return averages


def _change(numbers: Floats, groups: Groups, size: int) -> Floats:
    earlier: Floats = groups.over(numbers).shift(size).to_numpy()
    return (numbers - earlier) / earlier


class _Operation(NamedTuple):
    run: Callable[[Floats, Groups, int], ArrayLike]
    takes_size: bool = False
    unit: str | None = None
    """Without one, the column's own."""
    looks_back: bool = True


_OPERATIONS = {
    "cumsum": _Operation(lambda numbers, groups, size: groups.over(numbers).cumsum()),
    "rollingAvg": _Operation(_rolling_average, takes_size=True),
    "diff": _Operation(
        lambda numbers, groups, size: numbers - groups.over(numbers).shift(size), takes_size=True
    ),
    "pctChange": _Operation(_change, takes_size=True, unit="%"),
    "rank": _Operation(
        lambda numbers, groups, size: groups.over(numbers).rank("min", ascending=False),
        unit="",
        looks_back=False,
    ),
    "share": _Operation(
        lambda numbers, groups, size: numbers / groups.sums(numbers)[groups.codes], unit="%", looks_back=False
    ),
}
