"""The row of totals under a table."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glass.block import Text
from glass.charts.context import ChartContext
from glass.charts.report.cells import cell_texts, computed_texts
from glass.errors import located
from glass.steps import aggregate
from glass.table import Column, Table
from glass.table.sums import Sums
from glass.words import Words, fill

_PICKING = ("min", "max", "first", "last")


class Total(NamedTuple):
    text: str
    label: str
    """The function's name for readers, such as `Total` or `Average`."""


def without_stale_total(table: Table) -> Table:
    """Drops a source's only total if it no longer adds up, since a filter took some of its rows."""
    is_total = table.total_mask()
    if not table.is_filtered or is_total.sum() != 1 or len(table) == 1:
        return table
    numbers = [column.floats() for column in table.columns.values() if column.kind == "number"]
    is_stale = (
        numbers
        and not Sums(np.column_stack(numbers)).terms_in_group(is_total, np.zeros(len(table), np.intp))[0]
    )
    return table.without_totals() if is_stale else table


def total_of(context: ChartContext, name: str, written: Text, pattern: Text | None) -> Total:
    """`written` names one of `aggregate`'s functions, which leave out the source's own totals."""
    with located(written.line):
        function = aggregate.function_called(written)
        total = aggregate.summary(function, name, context.table)
    column = context.table.column(name)
    if function in aggregate.COUNTS:
        text = computed_texts(context, "", total, None)[0]
    elif function in _PICKING:
        text = _picked_text(context, name, total, pattern)
    elif column.kind == "number" and column.unit == total.unit:
        # Together with the column, so that it has as many decimals.
        together = Column.of(np.append(column.floats(), total.floats()), "number", total.unit)
        text = computed_texts(context, "", together, pattern, _written_decimals(column))[-1]
    else:
        text = computed_texts(context, "", total, pattern)[0]
    return Total(text, _label(context.words, function))


def _written_decimals(column: Column) -> int:
    """How many decimals the source gave its first cell, if that has closing zeros such as those of 12.50."""
    if not column.is_written or not len(rows := np.flatnonzero(~column.cells.isna())):
        return 0
    written = str(column.take(rows[:1]).as_spelt().cells[0])
    found = re.search(rf"\d{re.escape(column.decimal)}(\d?0)(?![\dKkMB])", written)
    return len(found[1]) if found else 0


def _picked_text(context: ChartContext, name: str, cell: Column, pattern: Text | None) -> str:
    """The text as it stands in its row, since one date alone does not show that the column holds months."""
    column = context.table.column(name)
    if column.kind == cell.kind and len(rows := np.flatnonzero(column.values.isin(cell.values.dropna()))):
        return cell_texts(context, name, pattern)[int(rows[0])]
    return cell_texts(replace(context, table=Table.of({name: cell})), name, pattern)[0]


def _label(words: Words, function: str) -> str:
    labels = {
        "sum": words.total,
        "avg": words.average,
        "median": words.median,
        "std": words.standard_deviation,
        "count": words.count,
        "countDistinct": words.distinct,
        "min": words.least,
        "max": words.greatest,
        "first": words.first,
        "last": words.last,
    }
    return labels.get(function) or fill(words.percentile, number=function[1:])


def footer(totals: list[Total | None]) -> list[Total]:
    """If the first cell is free, it holds the commonest label, and only other functions keep their own."""
    labels = [total.label for total in totals if total]
    if not labels:
        return []
    cells = [total or Total("", "") for total in totals]
    if totals[0]:
        return cells
    usual = max(labels, key=labels.count)
    return [
        Total(usual, ""),
        *(cell._replace(label="") if cell.label == usual else cell for cell in cells[1:]),
    ]
