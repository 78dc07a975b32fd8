"""`aggregate`: one row for each group."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from glass.block.section import Text, keys_of
from glass.block.steps import Aggregate
from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of
from glass.expressions.vectors import Mask
from glass.sources.context import Context
from glass.steps.groups import Groups
from glass.steps.ordering import comparable, sort_keys
from glass.table import Column, Table


def run(step: Aggregate, table: Table, context: Context) -> Table:
    if not step.lines:
        raise BlockError("say what to work out, such as `groupBy: [shop]` and `sum: [sales]`")
    groups = Groups.by(table, step.group_by)
    first_rows = groups.first_rows()
    columns = {table.name(key): table.column(key).take(first_rows) for key in step.group_by}
    keys = set(columns)
    for function in filter(_FUNCTIONS.__contains__, step.lines):
        results = _results(function, getattr(step, keys_of(Aggregate)[function].field), table, groups)
        for name in keys & results.keys():
            problem = f"the result {quoted(name)} has the name of a `groupBy` column"
            raise BlockError(f"{problem}; rename that first", step.line_of(function))
        columns |= results
    return Table(columns)


def _results(function: str, references: bool | list[Text], table: Table, groups: Groups) -> dict[str, Column]:
    if isinstance(references, bool):
        return {"count": Column.of(groups.sizes(), "number")} if references else {}
    return {
        f"{table.name(each)}_{function}": _FUNCTIONS[function](table, each, groups) for each in references
    }


def _statistic(method: str, table: Table, reference: str, groups: Groups, **options: int) -> Column:
    numbers = table.numbers(reference)
    results = getattr(groups.over(numbers.values), method)(**options)
    return replace(column_of(results.to_numpy(), "number"), unit=numbers.unit)


def _count(table: Table, reference: str, groups: Groups) -> Column:
    is_filled = _is_filled(table.columns[table.name(reference)])
    return Column.of(np.bincount(groups.codes[is_filled], minlength=groups.total), "number")


def _count_distinct(table: Table, reference: str, groups: Groups) -> Column:
    rows = groups.split(Groups.by(table, [reference])).first_rows()
    rows = rows[_is_filled(table.column(reference))[rows]]
    return Column.of(np.bincount(groups.codes[rows], minlength=groups.total), "number")


def _extreme(method: str, table: Table, reference: str, groups: Groups) -> Column:
    column = comparable(table, reference)
    keys = sort_keys(column)
    extremes = getattr(groups.over(pd.Series(keys, copy=False)), method)().to_numpy()
    return _picked("first", column, keys == extremes[groups.codes], groups)


def _end(method: str, table: Table, reference: str, groups: Groups) -> Column:
    column = table.columns[table.name(reference)]
    return _picked(method, column, _is_filled(column), groups)


def _picked(method: str, column: Column, is_candidate: Mask, groups: Groups) -> Column:
    """Each group's first or last candidate cell."""
    candidates = np.flatnonzero(is_candidate)
    grouped = Groups(groups.codes[candidates], groups.total).over(pd.Series(candidates, copy=False))
    return column.take(getattr(grouped, method)().to_numpy(np.intp, na_value=-1), allow_fill=True)


def _is_filled(column: Column) -> Mask:
    return ~np.asarray(column.values.array.isna())


_FUNCTIONS: dict[str, Callable[[Table, str, Groups], Column]] = {
    "sum": partial(_statistic, "sum", min_count=1),
    "avg": partial(_statistic, "mean"),
    "median": partial(_statistic, "median"),
    "std": partial(_statistic, "std"),
    "count": _count,
    "countDistinct": _count_distinct,
    "min": partial(_extreme, "min"),
    "max": partial(_extreme, "max"),
    "first": partial(_end, "first"),
    "last": partial(_end, "last"),
}
