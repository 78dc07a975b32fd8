"""A filter's operators. A value is read as its column's kind: in a column of text, `02134` is text."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from glass.block.conditions import Comparison
from glass.errors import BlockError, located, quoted
from glass.expressions.dates import DAY, PERIOD, offset_in, start_of
from glass.formats.codes import as_versions
from glass.steps.kinds import as_dates, concatenated, is_blank, read_as, read_cell
from glass.table import Column, Table
from glass.table.arrays import Floats, Mask
from glass.table.cells import is_missing, read_date, read_number
from glass.table.cells.numbers import read_numbers
from glass.table.look_alikes import normalized
from glass.table.meaning import dates_among, meant
from glass.table.names import as_days_of_periods, as_names
from glass.table.order import places_in_time, sort_keys
from glass.table.periods import period_named
from glass.table.units import duration_texts, is_duration, read_amount
from glass.yamltree import Scalar

_NUMBERED_NAME = re.compile(r"[^\W\d]\W*\d|\d\.\d")
_EXAMPLES = {"number": "a number", "date": "a date such as 2026-03-01", "boolean": "true or false"}


class ValueRange(NamedTuple):
    """The range of cells that equal a value. A day, for one, equals every time within it."""

    first: float
    last: float


_ORDERINGS: dict[str, Callable[..., Any]] = {
    "gt": lambda cells, bounds: cells > bounds.last,
    "gte": lambda cells, bounds: cells >= bounds.first,
    "lt": lambda cells, bounds: cells < bounds.first,
    "lte": lambda cells, bounds: cells <= bounds.last,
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
            wanted = _required(operands[0], Column.of([], "boolean"), "`isNull`").first
            return np.asarray(_is_among([Scalar(0, "null")], test, table) == wanted)
        if operator in _SEARCHES:
            texts = as_names(column).as_exported().values
            return np.asarray(_SEARCHES[operator](texts, operands[0].text), dtype=bool)
        if operator in _ORDERINGS:
            return _is_in_order(test, table)
        return np.asarray(_is_among(operands, test, table) == (operator in ("eq", "in")))


def _is_in_order(test: Comparison, table: Table) -> Mask:
    if any(operand.value is None for operand in test.operands):
        raise BlockError(f"`{test.operator}` needs a value; to find missing cells, use `isNull`")
    if is_blank(table.column(test.column)):
        return np.zeros(len(table), dtype=bool)
    column = meant(table, test.column)
    if all(period_named(each.text) or read_date(each.text) is not None for each in test.operands):
        column = as_days_of_periods(column)
    if (versions := as_versions(test.column, column)) is not column:
        column, test = versions, replace(test, operands=list(map(_as_version, test.operands)))
    elif column.kind == "text":
        if all(map(_is_number, test.operands)):
            column = table.numbers(test.column)
        elif all(read_date(operand.text) is not None for operand in test.operands):
            column = as_dates(table, test.column, "is compared with a date")
    holds = _ORDERINGS[test.operator]
    if column.kind == "text":
        codes, distinct = column.cells.factorize()
        ranks, ranges = _ranked(column.with_cells(distinct), test.operands)
        # A missing cell's code is -1.
        outcome: Mask = np.append(holds(ranks, *ranges), False).take(codes)
        return outcome
    what = f"`{test.operator}` on column {quoted(test.column)}"
    ranges = [_required(operand, column, what) for operand in test.operands]
    return np.asarray(holds(_on_the_same_clock(column, test.operands).floats(), *ranges), dtype=bool)


def _ranked(texts: Column, operands: list[Scalar]) -> tuple[Floats, list[ValueRange]]:
    """Ranks the cells and the operands together. Periods and numbered names are ordered as by `sort`."""
    values = Column.of([operand.text for operand in operands], "text")
    both = replace(concatenated([values, texts]), levels=texts.levels)
    is_period = any(places_in_time([operand.text]) for operand in operands)
    if is_period and not texts.levels and (places := places_in_time(both.values.tolist(), is_one_run=False)):
        keys = np.array(places, np.float64)
    elif texts.levels or is_period or any(_NUMBERED_NAME.search(operand.text) for operand in operands):
        keys = sort_keys(both)
    else:
        keys = both.values.factorize(sort=True)[0].astype(np.float64)
    return keys[len(operands) :], [ValueRange(key, key) for key in keys[: len(operands)]]


def _as_version(operand: Scalar) -> Scalar:
    return Scalar(operand.line, f"{operand.text}.0") if operand.text.isdecimal() else operand


def _is_number(operand: Scalar) -> bool:
    return type(operand.value) in (int, float)


def _on_the_same_clock(column: Column, operands: list[Scalar]) -> Column:
    """Operands with an offset are compared with the cells in UTC, and others with the cells as written."""
    are_instants = column.offsets is not None and all(offset_in(each.text) is not None for each in operands)
    return column.in_utc() if are_instants else column


def _is_among(operands: list[Scalar], test: Comparison, table: Table) -> Mask:
    column = table.column(test.column)
    texts = [operand.text for operand in operands if operand.value is not None]
    if column.kind != "text":
        # In a column of version numbers, 3.1 must not match 3.10.
        if (names := as_names(column)).kind == "text" and not names.is_guessed:
            column = names
        else:
            found = _matches(operands, column, f"column {quoted(test.column)}")
            return found | np.asarray(column.labels().values.isin(texts)) if column.has_labels() else found
    found = np.asarray(pd.Series(column.cells, copy=False).isin(texts))
    shown, composed = normalized(column), [normalize("NFC", text) for text in texts]
    if shown is not column or composed != texts:
        found = found | np.asarray(pd.Series(shown.cells, copy=False).isin(composed))
    if any(operand.value in (None, "") for operand in operands):
        found = found | np.asarray(column.cells.isna())
    if not column.is_guessed:
        return found
    numeric = [operand for operand in operands if read_number(operand.text) is not None]
    if numeric and table.means_numbers(test.column):
        numbers = read_numbers(column.to_arrow(), column.decimal)
        found = found | _matches(numeric, Column.of(numbers.values, "number", numbers.unit), "")
    if dates := [operand for operand in operands if read_date(operand.text) is not None]:
        found = found | _matches(dates, dates_among(table, test.column) or read_as("date", column), "")
    return found


def _matches(operands: list[Scalar], column: Column, what: str) -> Mask:
    filled = [operand for operand in operands if operand.value is not None and not is_missing(operand.text)]
    found = np.asarray(column.cells.isna()) & (len(filled) < len(operands))
    # A word is no error among numbers, so that `ne: unknown` still works once no cell says so.
    readable = [each for each in filled if _is_meant_for(column, each.text)]
    if not readable or is_blank(column):
        return found
    cells = _on_the_same_clock(column, readable).floats()
    firsts, lasts = np.array(sorted(_required(each, column, what) for each in readable)).T
    latest_begun = np.searchsorted(firsts, cells, side="right") - 1
    is_within: Mask = found | ((latest_begun >= 0) & (cells <= np.maximum.accumulate(lasts)[latest_begun]))
    return is_within


def _is_meant_for(column: Column, text: str) -> bool:
    """An ambiguous date such as 01/02/2026 counts too, so that it is refused and not taken for a word."""
    return bool(
        _range_of(text, column) or (column.kind == "date" and re.match("[0-9]|[A-Za-z.]{3,9} [0-9]", text))
    )


def _required(operand: Scalar, column: Column, what: str) -> ValueRange:
    bounds = _range_of(operand.text, column)
    if bounds is None:
        wanted = _EXAMPLES[column.kind]
        if is_duration(column.unit):
            wanted = f"a length of time such as '{duration_texts([450], column.unit)[0]}'"
        raise BlockError(f"{what} takes {wanted}, not {quoted(operand.text)}", operand.line)
    return bounds


def _range_of(text: str, column: Column) -> ValueRange | None:
    if column.kind == "number":
        start = read_amount(text, column.unit)
    else:
        start = start_of(text) if column.kind == "date" else read_cell(text, column.kind)
    if column.kind == "date":
        # ISO's spellings are read for any year, and the others for recent ones.
        period = pd.Period(text) if start is not None and PERIOD.fullmatch(text) else period_named(text)
        if period is not None:
            first, following = (each.asfreq("D", "start").ordinal * DAY for each in (period, period + 1))
            return ValueRange(first, following - 1)
    if start is None:
        return None
    if column.kind != "date" or ":" in text:
        start -= (offset_in(text) or 0) if column.offsets is not None else 0
        return ValueRange(start, start)
    return ValueRange(start, start + DAY - 1)
