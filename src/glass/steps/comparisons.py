"""A filter's operators. Each value is read as what its column holds: `02134` is a code among codes."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from glass.block.conditions import Comparison
from glass.errors import BlockError, located, quoted
from glass.expressions.columns import floats_of
from glass.expressions.dates import DAY, PERIOD, start_of
from glass.expressions.vectors import Mask
from glass.steps.kinds import is_blank, read_as, read_cell
from glass.table import Column, Kind, Table
from glass.table.cells import is_missing, read_date, read_number
from glass.yamltree import Scalar

_EXAMPLES = {"number": "a number", "date": "a date such as 2026-03-01", "boolean": "true or false"}


class Span(NamedTuple):
    """The least and greatest cell that a value stands for. A day stands for every time in it."""

    first: float | str
    last: float | str


_ORDERINGS: dict[str, Callable[..., Any]] = {
    "gt": lambda cells, span: cells > span.last,
    "gte": lambda cells, span: cells >= span.first,
    "lt": lambda cells, span: cells < span.first,
    "lte": lambda cells, span: cells <= span.last,
    "between": lambda cells, least, greatest: (cells >= least.first) & (cells <= greatest.last),
}
_SEARCHES: dict[str, Callable[..., Any]] = {
    "contains": lambda texts, part: texts.str.contains(part, regex=False),
    "startsWith": lambda texts, part: texts.str.startswith(part),
    "endsWith": lambda texts, part: texts.str.endswith(part),
}


def compare(test: Comparison, table: Table) -> Mask:
    column, operator, operands = table.column(test.column), test.operator, test.operands
    with located(operands[0].line if operands else test.column.line):
        if operator == "isNull":
            wanted = _required(operands[0], "boolean", "`isNull`").first
            return np.asarray(_is_among([Scalar(0, "null")], test, table) == wanted)
        if operator in _SEARCHES:
            return np.asarray(_SEARCHES[operator](column.texts(), operands[0].text), dtype=bool)
        if operator in _ORDERINGS:
            return _is_in_order(test, table)
        return np.asarray(_is_among(operands, test, table) == (operator in ("eq", "in")))


def _is_in_order(test: Comparison, table: Table) -> Mask:
    column = table.column(test.column)
    if any(operand.value is None for operand in test.operands):
        raise BlockError(f"`{test.operator}` needs a value; to find missing cells, use `isNull`")
    if is_blank(column):
        return np.zeros(len(table), dtype=bool)
    if column.kind == "text":
        if table.means_numbers(test.column) or all(map(_is_number, test.operands)):
            column = table.numbers(test.column)
        elif all(read_date(operand.text) is not None for operand in test.operands):
            column = _dates(test, table)
    what = f"`{test.operator}` on column {quoted(test.column)}"
    spans = [_required(operand, column.kind, what) for operand in test.operands]
    cells = column.cells if column.kind == "text" else floats_of(column)
    return np.asarray(_ORDERINGS[test.operator](cells, *spans), dtype=bool)


def _is_number(operand: Scalar) -> bool:
    return type(operand.value) in (int, float)


def _dates(test: Comparison, table: Table) -> Column:
    texts = table.column(test.column)
    dates = read_as("date", texts)
    for row in np.flatnonzero(dates.values.isna() & texts.values.notna()).tolist():
        if not is_missing(texts.values[row]):
            cell = f"{quoted(texts.values[row])} in {table.place(row)}"
            problem = f"column {quoted(test.column)} is compared with a date, but has {cell}"
            raise BlockError(f"{problem}; mend the cell, or filter its row out first")
    return dates


def _is_among(operands: list[Scalar], test: Comparison, table: Table) -> Mask:
    column = table.column(test.column)
    if column.kind != "text":
        return _matches(operands, column, f"column {quoted(test.column)}")
    texts = [operand.text for operand in operands if operand.value is not None]
    found: Mask = np.asarray(column.values.isin(texts))
    if any(operand.value in (None, "") for operand in operands):
        found = found | np.asarray(column.cells.isna())
    figures = [operand for operand in operands if read_number(operand.text) is not None]
    if figures and table.means_numbers(test.column):
        found = found | _matches(figures, read_as("number", column), "")
    dates = [operand for operand in operands if read_date(operand.text) is not None]
    if dates and column.is_guessed:
        found = found | _matches(dates, read_as("date", column), "")
    return found


def _matches(operands: list[Scalar], column: Column, what: str) -> Mask:
    cells = floats_of(column)
    filled = [operand for operand in operands if operand.value is not None and not is_missing(operand.text)]
    found = np.isnan(cells) & (len(filled) < len(operands))
    # A word matches nothing, so that `ne: unknown` goes on working once the last such cell is mended.
    figures = [each for each in filled if _is_meant_as(column.kind, each.text)]
    if not figures or is_blank(column):
        return found
    firsts, lasts = np.array(sorted(_required(figure, column.kind, what) for figure in figures)).T
    latest_begun = np.searchsorted(firsts, cells, side="right") - 1
    return found | ((latest_begun >= 0) & (cells <= np.maximum.accumulate(lasts)[latest_begun]))


def _is_meant_as(kind: Kind, text: str) -> bool:
    """A date that cannot be read, such as 01/02/2026, must not pass for a word."""
    return bool(_span(text, kind) or (kind == "date" and re.search("[0-9]", text)))


def _required(operand: Scalar, kind: Kind, what: str) -> Span:
    span = _span(operand.text, kind)
    if span is None:
        raise BlockError(f"{what} takes {_EXAMPLES[kind]}, not {quoted(operand.text)}", operand.line)
    return span


def _span(text: str, kind: Kind) -> Span | None:
    if kind == "text":
        return Span(text, text)
    start = start_of(text) if kind == "date" else read_cell(text, kind)
    if start is None:
        return None
    if kind != "date" or ":" in text:
        return Span(start, start)
    if PERIOD.fullmatch(text):
        following = np.datetime64(text) + np.timedelta64(1, "M" if "-" in text else "Y")
        return Span(start, float(following.astype("datetime64[ms]").astype(np.int64)) - 1)
    return Span(start, start + DAY - 1)
