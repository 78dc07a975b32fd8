"""`aggregate`: one row for each group."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from glass.block.section import Text, keys_of
from glass.block.steps import Aggregate
from glass.errors import BlockError, quoted
from glass.expressions.columns import column_of, floats_of
from glass.expressions.vectors import Floats, Mask
from glass.sources.context import Context
from glass.steps.groups import Groups
from glass.steps.ordering import comparable, sort_keys
from glass.table import Column, Table

_TOTAL = re.compile(
    r"((grand )?total(s|e|t)?|totaal|sum(me|ma)?|gesamt\w*|合計|合计|итого):?$", re.IGNORECASE
)


def run(step: Aggregate, table: Table, context: Context) -> Table:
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
    if not columns:
        raise BlockError("say what to work out, such as `groupBy: [shop]` and `sum: [sales]`")
    return Table.of(columns)


def _results(function: str, references: bool | list[Text], table: Table, groups: Groups) -> dict[str, Column]:
    if isinstance(references, bool):
        return {"count": Column.of(groups.sizes(), "number")} if references else {}
    return {
        f"{table.name(each)}_{function}": _FUNCTIONS[function](table, each, groups) for each in references
    }


def _statistic(
    work: Callable[[Floats, Groups], ArrayLike], table: Table, reference: str, groups: Groups
) -> Column:
    numbers = table.numbers(reference)
    with np.errstate(all="ignore"):
        if groups.total == 1:
            _refuse_totals_row(table, floats_of(numbers))
        return column_of(np.asarray(work(floats_of(numbers), groups)), "number", numbers.unit)


def _refuse_totals_row(table: Table, numbers: Floats) -> None:
    """A spreadsheet's last line would be counted along with the lines that it adds up."""
    if len(numbers) < 3:
        return
    for row in np.flatnonzero(np.isclose(2 * numbers, np.nansum(numbers), rtol=1e-3, atol=0))[:3].tolist():
        for name, column in table.columns.items():
            label = column.cells[row]
            if isinstance(label, str) and _TOTAL.match(label.strip()):
                problem = f"{table.place(row)} is a total of the others, and would be counted with them"
                raise BlockError(
                    f"{problem}; first `filter` out the row whose {quoted(name)} is {quoted(label)}"
                )


def _sum(numbers: Floats, groups: Groups) -> Floats:
    return np.where(groups.counts(~np.isnan(numbers)), groups.sums(numbers), np.nan)


def _mean(table: Table, reference: str, groups: Groups) -> Column:
    """That of true and false is the share that is true."""
    mean = _statistic(_average, table, reference, groups)
    return Column(mean.cells, unit="%") if table.column(reference).kind == "boolean" else mean


def _average(numbers: Floats, groups: Groups) -> Floats:
    return groups.sums(numbers) / groups.counts(~np.isnan(numbers))


def _count(table: Table, reference: str, groups: Groups) -> Column:
    return Column.of(groups.counts(_is_filled(table.columns[table.name(reference)])), "number")


def _count_distinct(table: Table, reference: str, groups: Groups) -> Column:
    rows = groups.split(Groups.by(table, [reference])).first_rows()
    rows = rows[_is_filled(table.column(reference))[rows]]
    return Column.of(np.bincount(groups.codes[rows], minlength=groups.total), "number")


def _extreme(method: str, table: Table, reference: str, groups: Groups) -> Column:
    column = comparable(table, reference)
    keys = sort_keys(column)
    extremes = getattr(groups.over(keys), method)().to_numpy()
    return _picked("first", column, keys == extremes[groups.codes], groups)


def _end(method: str, table: Table, reference: str, groups: Groups) -> Column:
    column = table.columns[table.name(reference)]
    return _picked(method, column, _is_filled(column), groups)


def _picked(method: str, column: Column, is_candidate: Mask, groups: Groups) -> Column:
    """Each group's first or last candidate cell."""
    candidates = np.flatnonzero(is_candidate)
    grouped = Groups(groups.codes[candidates], groups.total).over(candidates)
    return column.take(getattr(grouped, method)().to_numpy(np.intp, na_value=-1), allow_fill=True)


def _is_filled(column: Column) -> Mask:
    return ~np.asarray(column.cells.isna())


_FUNCTIONS: dict[str, Callable[[Table, str, Groups], Column]] = {
    "sum": partial(_statistic, _sum),
    "avg": _mean,
    "median": partial(_statistic, lambda numbers, groups: groups.over(numbers).median()),
    "std": partial(_statistic, lambda numbers, groups: groups.over(numbers).std()),
    "count": _count,
    "countDistinct": _count_distinct,
    "min": partial(_extreme, "min"),
    "max": partial(_extreme, "max"),
    "first": partial(_end, "first"),
    "last": partial(_end, "last"),
}
