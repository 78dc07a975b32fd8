"""`window`: a new column from each row's neighbours, in the rows' present order."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.indexers import BaseIndexer

from glass.block.steps import Window
from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of
from glass.expressions.vectors import RowIndices
from glass.sources.context import SourceContext
from glass.steps.groups import Groups
from glass.steps.kinds import as_booleans
from glass.steps.time_order import backwards_message, newest_first, shuffled_days
from glass.table import Column, Table
from glass.table.arrays import Floats
from glass.table.meaning import meant
from glass.table.order import sort_keys
from glass.table.units import MIXED, as_stored, in_currencies


def run(step: Window, table: Table, context: SourceContext) -> Table:
    operation = _OPERATIONS[step.op]
    if step.size is None and step.op == "rollingAvg":
        raise BlockError("rollingAvg needs `size`, the number of rows to average", step.line_of("op"))
    if step.size is not None and not operation.takes_size:
        raise BlockError(f"{step.op} takes no `size`; remove it", step.line_of("size"))
    rows = table.without_totals()
    column, groups = _input(step, rows), Groups.by(rows, step.group_by)
    if operation.looks_back:
        # Sorting by the groups' own keys leaves the rows within each group as they were.
        keys = set(map(rows.name, step.group_by))
        names = [each for each in rows.info if each not in keys]
        if backwards := newest_first(rows, names, groups):
            raise BlockError(backwards_message(backwards, f"{step.op} would run backwards"))
        if name := shuffled_days(rows, names, groups):
            problem = f"the rows are not in order of {quoted(name)}, so {step.op} would jump about in time"
            raise BlockError(f"{problem}; put `- sort: [{quoted(name)}]` before it")
    with np.errstate(all="ignore"):
        results = operation.run(sort_keys(column), groups, min(step.size or 1, len(rows) + 1))
    result = column_of(
        np.asarray(results), "number", column.unit if operation.unit is None else operation.unit
    )
    if column.unit == MIXED and step.op != "streak":
        currencies = groups.currencies(column, step.column).take(groups.codes)
        result = in_currencies(result, currencies) if result.unit else result
    if rows is not table:
        is_counted = table.counted_mask()
        result = result.take(np.where(is_counted, np.cumsum(is_counted) - 1, -1), allow_fill=True)
    return table.assign({step.as_ or f"{table.name(step.column)}_{step.op}": as_stored(result)})


def _input(step: Window, table: Table) -> Column:
    if step.op == "rank" and (dates := meant(table, step.column)).kind == "date":
        return dates
    booleans = as_booleans(table.column(step.column)) if step.op == "streak" else None
    return booleans or table.numbers(step.column)


class _Windows(BaseIndexer):
    """Windows that stop at their group's start. pandas' own grouped rolling takes a Python call a group."""

    starts: RowIndices

    def get_window_bounds(
        self,
        num_values: int = 0,
        min_periods: Any = None,
        center: Any = None,
        closed: Any = None,
        step: Any = None,
    ) -> tuple[RowIndices, RowIndices]:
        return self.starts, np.arange(1, num_values + 1)


def _rolling_average(numbers: Floats, groups: Groups, size: int) -> Floats:
    # The smaller the type of the codes, the faster they sort.
    order = np.argsort(groups.codes.astype(np.min_scalar_type(groups.total)), kind="stable")
    sizes = groups.sizes()
    starts = np.maximum(np.arange(len(order)) - size + 1, np.repeat(np.cumsum(sizes) - sizes, sizes))
    averages = np.empty(len(order))
    averages[order] = pd.Series(numbers[order]).rolling(_Windows(starts=starts), min_periods=1).mean()
    return averages


def _relative_change(numbers: Floats, groups: Groups, size: int) -> ArrayLike:
    """Divides by the earlier value's magnitude, so that a shrinking loss is a rise."""
    earlier: Floats = groups.over(numbers).shift(size).to_numpy()
    return (numbers - earlier) / np.abs(earlier)


def _streak(numbers: Floats, groups: Groups, size: int) -> ArrayLike:
    is_true = np.abs(numbers) > 0
    so_far = groups.over(is_true.astype(np.float64)).cumsum()
    return so_far - groups.over(so_far.mask(is_true, 0)).cummax()


class _Operation(NamedTuple):
    run: Callable[[Floats, Groups, int], ArrayLike]
    takes_size: bool = False
    unit: str | None = None
    """None keeps the column's unit."""
    looks_back: bool = True


_OPERATIONS = {
    "cumsum": _Operation(lambda numbers, groups, size: groups.over(numbers).cumsum()),
    "rollingAvg": _Operation(_rolling_average, takes_size=True),
    "diff": _Operation(lambda numbers, groups, size: groups.over(numbers).diff(size), takes_size=True),
    "pctChange": _Operation(_relative_change, takes_size=True, unit="%"),
    "streak": _Operation(_streak, unit=""),
    "rank": _Operation(
        lambda numbers, groups, size: groups.over(numbers).rank("min", ascending=False),
        unit="",
        looks_back=False,
    ),
    "share": _Operation(
        lambda numbers, groups, size: numbers / groups.over(numbers).sum().to_numpy()[groups.codes],
        unit="%",
        looks_back=False,
    ),
}
