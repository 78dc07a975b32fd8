"""`aggregate`: one row for each group."""

import re
from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from glass.block.section import Text
from glass.block.steps import Aggregate
from glass.errors import BlockError, located, quoted, unknown
from glass.formats.codes import as_versions
from glass.sources.context import SourceContext
from glass.steps import periods
from glass.steps.groups import Groups
from glass.steps.time_order import about_ends, about_midnight, newest_first
from glass.table import Column, Table
from glass.table.arrays import Mask
from glass.table.meaning import meant
from glass.table.order import sort_keys
from glass.table.rules.draft import sample_of
from glass.table.summaries import with_summaries_as_totals
from glass.table.units import MIXED, as_stored, is_duration

COUNTS = ("count", "countDistinct")
_AVERAGES = ("avg", "median")
_OPPOSITES = {"first": "last", "last": "first"}
_NUMBER_LIST = re.compile(r"-?[\d.]+(, -?[\d.]+)*")
_PERCENTILE = re.compile("p[1-9][0-9]?")


def run(step: Aggregate, table: Table, context: SourceContext) -> Table:
    table = table.without_totals()
    by_period = [table.name(reference) for reference, period in step.groupings() if period]
    keys = _keys(step, table)
    groups = Groups.of(keys.values(), len(table))
    first_rows = groups.first_rows() if keys else np.arange(0)
    columns = {name: replace(key.take(first_rows), merged=None) for name, key in keys.items()}
    # Within a period, `first` and `last` mean the earliest and the latest.
    is_backwards = bool((step.first or step.last) and newest_first(table, by_period, groups))
    fills: dict[str, float | None] = {}
    for function, references in step.functions():
        if not is_backwards and (problem := _backwards(function, references, table, keys, groups)):
            context.warn(problem, step.line_of(function))
        if function in _AVERAGES and not isinstance(references, bool):
            _warn_of_midnight(references, table, context)
        is_by_time = function in _OPPOSITES and by_period and not table.is_sorted
        ordered = _in_time_order(table, groups, by_period[0], is_backwards) if is_by_time else (table, groups)
        for name, column in _results(function, references, *ordered, is_backwards).items():
            if name in keys:
                problem = f"the result {quoted(name)} has the name of a `groupBy` column"
                raise BlockError(f"{problem}; rename that first", step.line_of(function))
            columns[name] = column
            fills[name] = 0 if function in COUNTS else None if step.fill == "blank" else step.fill
    if not columns:
        raise BlockError("say what to work out, such as `groupBy: [shop]` and `sum: [sales]`")
    result = Table.of(columns)
    if step.fill is not None:
        with located(step.line_of("fill")):
            result = periods.with_empty_periods(result, by_period, fills, context.limits)
    if by_period:
        result = result.take(result.frame.sort_values(by_period, kind="stable").index.to_numpy())
    durations = {name: as_stored(result[name]) for name in fills if is_duration(result.info[name].unit)}
    result = result.assign(durations) if durations else result
    # Groups keep the order of their first rows, so an earlier `sort` still shows.
    return replace(result, is_sorted=table.is_sorted and not by_period)


def _in_time_order(table: Table, groups: Groups, name: str, is_backwards: bool) -> tuple[Table, Groups]:
    """Rows of one time keep their order."""
    times = sort_keys(meant(table, name))
    rows = np.argsort(-times if is_backwards else times, kind="stable")
    return table.take(rows), groups._replace(codes=groups.codes[rows])


def _warn_of_midnight(references: list[Text], table: Table, context: SourceContext) -> None:
    for each in references:
        column = table.column(each)
        if column.kind == "text" and (problem := about_midnight(each, table.numbers(each))):
            context.warn(f"{quoted(each)} {problem}", each.line)


def function_called(name: str) -> str:
    """The function's usual name, given that name in any letter case."""
    known = {each.lower(): each for each in FUNCTIONS}
    if name.lower() in known or _PERCENTILE.fullmatch(name.lower()):
        return known.get(name.lower(), name.lower())
    if name.lower() in ("mean", "average"):
        raise BlockError(f"unknown function {quoted(name)}; did you mean 'avg'?")
    raise BlockError(unknown("function", name, [*known.values(), "p95"]))


def summary(function: str, reference: str, table: Table, is_unseen: bool = False) -> Column:
    """One function over all the rows, as one cell. With no `reference`, the rows are counted.

    If the reader does not see the rows, `first` and `last` are refused where they would mislead.
    """
    table = with_summaries_as_totals(table).without_totals()
    groups = Groups.of((), len(table))
    references = [Text(reference)] if reference else True
    if is_unseen and not table.is_sorted and (problem := _backwards(function, references, table, (), groups)):
        raise BlockError(problem)
    [column] = _results(function, references, table, groups).values()
    return column


def _keys(step: Aggregate, table: Table) -> dict[str, Column]:
    keys: dict[str, Column] = {}
    for reference, period in step.groupings():
        name = table.name(reference)
        if name in keys and (period or keys[name].period):
            hint = "copy it to another column with `derive` first"
            raise BlockError(f"`groupBy` has {quoted(name)} twice; {hint}", reference.line)
        keys[name] = periods.starts(table, reference, period) if period else table.group_keys(reference)
    return keys


def _backwards(
    function: str, references: bool | list[Text], table: Table, keys: Container[str], groups: Groups
) -> str:
    """A message if `first` or `last` may give another value because the source runs newest first."""
    if function not in _OPPOSITES or not (problem := about_ends(function, table, keys, groups)):
        return ""
    given, opposite = (_results(function, references, table, groups, each) for each in (False, True))
    return "" if all(given[name].values.equals(opposite[name].values) for name in given) else problem


def _results(
    function: str, references: bool | list[Text], table: Table, groups: Groups, is_backwards: bool = False
) -> dict[str, Column]:
    if isinstance(references, bool):
        return {"count": Column.of(groups.sizes(), "number")} if references else {}
    method = _OPPOSITES.get(function, function) if is_backwards else function
    work = FUNCTIONS.get(method) or partial(_statistic, "quantile", q=int(function[1:]) / 100)
    return {f"{table.name(each)}_{function}": work(table.view(), each, groups) for each in references}


def _sum(table: Table, reference: str, groups: Groups) -> Column:
    return groups.sums(table.numbers(reference), reference)


def _statistic(method: str, table: Table, reference: str, groups: Groups, **arguments: Any) -> Column:
    numbers = table.numbers(reference)
    return groups.amounts(getattr(groups.over(numbers.cells), method)(**arguments), numbers, reference)


def _mean(table: Table, reference: str, groups: Groups) -> Column:
    """The mean of a boolean column is the share of true cells."""
    numbers = table.numbers(reference)
    means = groups.sums(numbers, reference).floats() / groups.over(numbers.cells).count().to_numpy()
    mean = groups.amounts(means, numbers, reference)
    return replace(mean, unit="%") if table.column(reference).kind == "boolean" else mean


def _count(table: Table, reference: str, groups: Groups) -> Column:
    return Column.of(groups.over(table[table.name(reference)].counted_once().cells).count(), "number")


def _count_distinct(table: Table, reference: str, groups: Groups) -> Column:
    return Column.of(groups.over(table.group_keys(reference).cells).nunique(), "number")


def _extreme(method: str, table: Table, reference: str, groups: Groups) -> Column:
    column = meant(table, reference)
    if column.kind == "text" and table.origin and table.origin.is_notes and _are_number_lists(column):
        column = table.numbers(reference)
    if column.unit == MIXED:
        groups.currencies(column, reference)
    keys = sort_keys(as_versions(reference, column))
    is_extreme = keys == getattr(groups.over(keys), method)().to_numpy()[groups.codes]
    return _picked("first", column, is_extreme, groups)


def _are_number_lists(column: Column) -> bool:
    """Whether the cells are like `5, 12`, as a field that a note has twice is."""
    sample = sample_of(column.stored_texts())
    return any(", " in text for text in sample) and all(map(_NUMBER_LIST.fullmatch, sample))


def _end(method: str, table: Table, reference: str, groups: Groups) -> Column:
    column = table[table.name(reference)]
    return _picked(method, column, ~np.asarray(column.cells.isna()), groups)


def _picked(method: str, column: Column, is_candidate: Mask, groups: Groups) -> Column:
    """The first or last cell of each group, among the rows that are candidates."""
    rows = getattr(groups.where(is_candidate).over(np.flatnonzero(is_candidate)), method)()
    picked = column.take(rows.to_numpy(np.intp, na_value=-1), allow_fill=True)
    return replace(picked, is_sort_key=False)


FUNCTIONS: dict[str, Callable[[Table, str, Groups], Column]] = {
    "sum": _sum,
    "avg": _mean,
    "median": partial(_statistic, "median"),
    "std": partial(_statistic, "std"),
    "count": _count,
    "countDistinct": _count_distinct,
    "min": partial(_extreme, "min"),
    "max": partial(_extreme, "max"),
    "first": partial(_end, "first"),
    "last": partial(_end, "last"),
}
