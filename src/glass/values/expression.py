"""Works out what follows `dg:`, and writes it for a reader."""

import re
from dataclasses import replace
from functools import partial

from glass.block import Text, variables
from glass.errors import BlockError, quoted
from glass.formats import format_of
from glass.formats.base import one_line
from glass.formats.codes import holds_codes
from glass.steps import aggregate
from glass.table import Column, Table
from glass.table.cells.currencies import usual_sign
from glass.table.lookup import loose
from glass.table.meaning import meant
from glass.table.units import MIXED, currencies_of
from glass.values.columns import ReferenceOrigin, ResolvedColumn, named
from glass.vault.vault import limits

_VARIABLE = re.compile(r"(?P<name>\$\{[^{}]*\})(?:\s+as\s+(?P<format>.+))?")
_CALL = re.compile(r"(?P<function>\w+)\((?P<column>.*?)\)(?:\s+as\s+(?P<format>.+))?")
_FORMATTED = re.compile(r"(?P<column>.+)\sas\s+(?P<format>.+)")
_ARITHMETIC = re.compile(r" [-+*/] |\)[-+*/]|\*")
_FOR_ARITHMETIC = "work it out in a dataset, with `aggregate` and `derive`, and name the result"
_PICKING = ("min", "max", "first", "last", "median")
"""Functions whose result is the same sort of value as the column's, such as a year or a code."""


def evaluate(origin: ReferenceOrigin, expression: str, locale: str) -> str | None:
    """The span's text, or None for a missing value."""
    limits(origin.vault).enforce("expression_length", len(expression), "it is {} characters long")
    try:
        return _evaluate(origin, expression, locale)
    except BlockError as error:
        # Names may hold these signs too, so they are suspected only once nothing has that name.
        if "unknown" in error.message and _ARITHMETIC.search(expression):
            raise BlockError(f"a span does no arithmetic; {_FOR_ARITHMETIC} ({error})") from error
        raise


def _evaluate(origin: ReferenceOrigin, expression: str, locale: str) -> str | None:
    write = partial(_written, locale=locale)
    # Filled only after parsing, so that a variable's value cannot change the expression's form.
    fill = partial(variables.fill, kind=Text, value_of=partial(origin.scope.variable, origin.vault))
    if found := _VARIABLE.fullmatch(expression):
        cell = replace(Column.of([fill(found["name"])], "text"), is_guessed=True)
        return write(Table.of({found["name"]: cell}), found["name"], found["format"])
    if found := _CALL.fullmatch(expression):
        function = aggregate.function_called(found["function"])
        rows = named(origin, fill(found["column"]))
        name = rows.column if function in _PICKING else function
        return write(Table.of({name: _summary(function, rows)}), name, found["format"])
    rows, pattern = _column_and_format(named(origin, fill(expression)))
    return write(_one_row(rows), rows.column, pattern)


def _summary(function: str, rows: ResolvedColumn) -> Column:
    if not rows.column and function != "count":
        raise BlockError(f"name a column, as in {function}({rows.dataset}.{_a_column(rows.table)})")
    return aggregate.summary(function, rows.column, rows.table, is_unseen=True)


def _column_and_format(rows: ResolvedColumn) -> tuple[ResolvedColumn, str | None]:
    """A column may itself be called `sold as new`."""
    found = _FORMATTED.fullmatch(rows.column)
    if not found or loose(rows.column) in map(loose, rows.table.info):
        return rows, None
    return rows._replace(column=found["column"].strip()), found["format"]


def _one_row(rows: ResolvedColumn) -> Table:
    dataset, table, column = rows
    if not column:
        example = f"{dataset}.{_a_column(table)}"
        raise BlockError(f"name a column, as in {example}, or count the rows with count({dataset})")
    table = table.without_totals()
    column = table.name(column)
    if len(table) != 1:
        hint = f"take them together, as in sum({dataset}.{column}) or last({dataset}.{column})"
        hint = f"{hint}, or keep one with a `filter`" if len(table) else "check its filter"
        raise BlockError(f"{quoted(dataset)} has {len(table):,} rows, and a value needs one; {hint}")
    return table


def _a_column(table: Table) -> str:
    numbers = (name for name, column in table.columns.items() if column.kind == "number")
    return next(numbers, next(iter(table.info), "column"))


def _written(table: Table, name: str, pattern: str | None, locale: str) -> str | None:
    """The text of a column's only cell."""
    column = meant(table, name) if pattern else table.column(name)
    if not pattern and holds_codes(name, column):
        column = column.as_spelt()
    if column.cells.isna()[0]:
        return None
    if column.kind in ("text", "boolean"):
        if pattern:
            raise BlockError(f"{quoted(column.texts()[0])} is no number or date; remove `as {pattern}`")
        return one_line(column.texts()[0])
    if column.unit == MIXED:
        currency = currencies_of(column).cells[0]
        column = replace(column, unit=usual_sign(currency) if isinstance(currency, str) else "")
    pattern = pattern and re.sub(r"""^(["'])(.*)\1$""", r"\2", pattern)
    return format_of(column, locale, name=name, is_measure=True, pattern=pattern).cells(column.floats())[0]
