"""Gives a derived column of numbers its unit, or each row its currency."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from glass.errors import BlockError, quoted
from glass.expressions.columns import to_column
from glass.expressions.references import resolved, unit_named
from glass.expressions.scope import EvaluationScope
from glass.expressions.tree import Choice, Constant, Name, Term, names_in
from glass.expressions.units import unit_of
from glass.expressions.vectors import Vector
from glass.table import Column, Table
from glass.table.units import MIXED, as_stored, currencies_of, in_currencies


def with_unit(numbers: Column, tree: Term, name: str, table: Table) -> Column:
    """Gives derived numbers the unit and the merged ranges of their input columns, where those still hold."""
    numbers = replace(numbers, unit=unit_of(tree, name, partial(unit_named, table)))
    used = [resolved(each, table)[0] for each in dict.fromkeys(names_in(tree))]
    if numbers.unit == MIXED:
        numbers = in_currencies(numbers, _currency_of_each_row([table[each] for each in used], table))
    # A value derived from one merged cell alone is still counted once in sums.
    if len(used) == 1:
        numbers = replace(numbers, merged=table[used[0]].merged)
    return as_stored(numbers)


def in_chosen_currencies(
    numbers: Column, tree: Term, scope: EvaluationScope, evaluate: Callable[[Term, EvaluationScope], Vector]
) -> Column:
    """For a choice between columns of different currencies, as in `dollars ?? euros`."""
    if numbers.unit or not isinstance(tree, Choice):
        return numbers
    results = [*(each.test if each.result is None else each.result for each in tree.branches), tree.otherwise]
    currencies: dict[str, Column] = {}
    for place, result in enumerate(results):
        if isinstance(result, Name) and unit_named(scope.table, result.text).is_money:
            results[place] = Name(f"currency of branch {place}")
            currencies[f"currency of branch {place}"] = currencies_of(scope.table.numbers(result.text))
        elif isinstance(result, Constant):
            results[place] = Constant(None)
        else:
            return numbers
    if not currencies:
        return numbers
    branches = (each._replace(result=result) for each, result in zip(tree.branches, results, strict=False))
    scope = replace(scope, table=scope.table.assign(currencies), vectors=dict(scope.vectors))
    chosen = to_column(evaluate(Choice(tuple(branches), results[-1]), scope), scope)
    return in_currencies(numbers, chosen) if chosen.kind == "text" else numbers


def _currency_of_each_row(columns: list[Column], table: Table) -> Column:
    first, *others = (
        currencies_of(column).values.mask(column.cells.isna()) for column in columns if column.unit
    )
    for other in others:
        first = first.fillna(other)
        for row in np.flatnonzero((first != other) & other.notna())[:1].tolist():
            both = f"{quoted(first[row])} and {quoted(other[row])}"
            raise BlockError(f"{table.place(row)} has amounts in both {both}; convert one first")
    return Column(first.array)
