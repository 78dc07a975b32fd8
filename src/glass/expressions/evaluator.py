"""Runs a parsed expression on a table."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from glass.block.section import Expression, Text
from glass.errors import BlockError, located, quoted
from glass.expressions import dates
from glass.expressions.amounts import in_chosen_currencies, with_unit
from glass.expressions.columns import to_column, to_vector
from glass.expressions.literals import read_beside
from glass.expressions.mistakes import likely_mistakes, near_misses
from glass.expressions.operators import INFIX, ORDERINGS
from glass.expressions.references import resolved, unit_named
from glass.expressions.scope import EvaluationScope, Function
from glass.expressions.spellings import (
    LOOSE_EQUALITIES,
    as_levels,
    looks_at_spaces,
    respells,
    spelt_like,
    texts_in,
)
from glass.expressions.tree import Chain, ChainedCall, Choice, Constant, Name, Term, names_in
from glass.expressions.units import unit_of
from glass.expressions.values import from_utf16
from glass.expressions.vectors import Coded, RowIndices, Vector, booleans, constant, for_all, merged
from glass.limits import Limits
from glass.table import Column, Table
from glass.table.arrays import Mask
from glass.table.look_alikes import normalized, with_one_spelling
from glass.table.meaning import dates_among
lazy from glass.expressions.parser import parse

type Warn = Callable[[str, int | None], None]

_FOR_DATES = {dates.NEW_DATE, *dates.METHODS.values()}


def derive(
    expressions: Mapping[Text, Expression], table: Table, limits: Limits, warn: Warn | None = None
) -> Table:
    """The table with a column for each expression. Later ones see earlier results, even arrays."""
    vectors: dict[str, Vector] = {}
    for name, expression in expressions.items():
        scope = EvaluationScope(table, limits, vectors, len(table))
        with _running(expression, scope, warn, is_tested=False) as tree:
            if isinstance(tree, Name) and not resolved(tree.text, table)[1]:
                column = replace(table[table.name(tree.text)], is_sort_key=False)
                vector = vectors.get(table.name(tree.text))
            else:
                vector = _evaluate_respelt(tree, scope)
                column = to_column(vector, scope)
                if column.kind == "number":
                    column = with_unit(column, tree, name, table.view())
                    column, vector = in_chosen_currencies(column, tree, scope, _evaluate_respelt), None
                elif column.kind == "boolean":
                    unit_of(tree, name, partial(unit_named, table.view()))
        vectors.pop(name, None)
        if vector is not None and column.kind == "text":
            vectors[name] = vector
        table = table.assign({name: column})
    return table


def holds(
    expression: Expression,
    table: Table,
    limits: Limits,
    rows: RowIndices | None = None,
    warn: Warn | None = None,
) -> Mask:
    """Whether the expression is truthy, for each of `rows`. Other rows are not evaluated."""
    scope = EvaluationScope(table, limits, {}, len(table))
    scope = scope if rows is None else scope.within(rows)
    with _running(expression, scope, warn, is_tested=True) as tree:
        unit_of(tree, "", partial(unit_named, table))  # Refuses units that do not go together.
        return (
            for_all(_evaluate_respelt(tree, scope).truthy(), scope.count)
            if scope.count
            else np.zeros(0, bool)
        )


def is_product(expression: Expression, limits: Limits) -> bool:
    """Whether it starts by multiplying one column by another."""
    match parse(str(expression), limits):
        case Chain(Name(), [ChainedCall(function, [Name()]), *_]):
            return function is INFIX["*"]
    return False


def why_never(expression: Expression, table: Table, limits: Limits) -> str:
    """A likely reason that the expression holds for no row, if there is one."""
    return next(near_misses(parse(str(expression), limits), table), "")


@contextmanager
def _running(
    expression: Expression, scope: EvaluationScope, warn: Warn | None, is_tested: bool
) -> Iterator[Term]:
    with located(expression.line, f"in {quoted(expression)}"), np.errstate(all="ignore"):
        try:
            tree = parse(str(expression), scope.limits)
            # A misspelt column is an error even in a branch that no row takes today.
            for name in dict.fromkeys(names_in(tree)):
                resolved(name, scope.table)
            if warn and (mistake := next(likely_mistakes(tree, scope.table, is_tested), "")):
                warn(f"in {quoted(expression)}: {mistake}", expression.line)
            yield tree
        except RecursionError:
            raise BlockError("it is nested too deep to work out; split it into several columns") from None


def _evaluate(node: Term, scope: EvaluationScope) -> Vector:
    match node:
        case Constant(value):
            return constant(value)
        case Name(text):
            return _column(text, scope)
        case Chain(Name(name), [ChainedCall(function, [Constant(str(text))])]):
            if function in LOOSE_EQUALITIES and (is_equal := _equal_cells(name, text, scope)) is not None:
                return booleans(is_equal if function is INFIX["=="] else ~is_equal)
            return function.run(scope, *_column_and_text(function, name, text, scope))
        case Chain(Constant(str(text)), [ChainedCall(function, [Name(name)])]):
            return function.run(scope, *reversed(_column_and_text(function, name, text, scope)))
        case Chain(Name(left), [ChainedCall(function, [Name(right)])]):
            return function.run(scope, *_two_columns(function, [left, right], scope))
        case Chain(first, links):
            own_scope = scope
            if isinstance(first, Name) and links[0].function in _FOR_DATES:
                own_scope = _with_dates(first.text, scope, allows_words=links[0].function is dates.NEW_DATE)
            result = _evaluate(first, own_scope)
            for function, arguments in links:
                vectors, waiting = [result], scope
                for argument in arguments:
                    waiting = waiting.holding(vectors[-1])
                    vectors.append(_evaluate(argument, waiting))
                result = function.run(scope, *vectors)
            return result
        case Choice():
            return _choose(node, scope)


def _column(reference: str, scope: EvaluationScope) -> Vector:
    name, asked = resolved(reference, scope.table)
    if name in scope.vectors:
        vector = scope.vectors[name]
    else:
        vector = to_vector(scope.table.view(), name)
        # Numbers are not kept: they are quick to read again, and large once expanded.
        if isinstance(vector, Coded) or vector.type != "number":
            scope.vectors[name] = vector
    vector = vector if scope.rows is None else vector.take(scope.rows)
    return asked.run(scope, vector) if asked else vector


def _equal_cells(reference: str, text: str, scope: EvaluationScope) -> Mask | None:
    """For a column of plain text, which pandas compares without a Python string for each cell."""
    (name, asked), table = resolved(reference, scope.table), scope.table
    is_plain = table.kind(name) == "text" and not (table[name].was_number or table.means_numbers(name))
    if asked or not is_plain or name in scope.vectors or not respells(INFIX["=="], text, table[name]):
        return None
    cells = spelt_like(text, table[name]).cells
    return np.asarray(
        pd.Series(cells if scope.rows is None else cells.take(scope.rows)).isin([from_utf16(text)])
    )


def _with_dates(reference: str, scope: EvaluationScope, allows_words: bool = False) -> EvaluationScope:
    """Where a word such as `pending` has made a column text, its dates are read in the column's order."""
    name, asked = resolved(reference, scope.table)
    if asked or scope.table.kind(name) != "text" or not (read := dates_among(scope.table, name)):
        return scope
    is_word = np.asarray(read.cells.isna() & ~scope.table[name].cells.isna())
    if not allows_words and is_word[slice(None) if scope.rows is None else scope.rows].any():
        return scope
    # As text, `2026-07` and `2026-06-01 (est.)` still have their place among ISO dates.
    if scope.table[name].values[is_word].str.match(r"\d{4}").any():
        return scope
    return _respelt([reference], scope, lambda _: read)


def _column_and_text(function: Function, reference: str, text: str, scope: EvaluationScope) -> list[Vector]:
    """The two sides of an operator, in the form in which they are compared."""
    name, asked = resolved(reference, scope.table)
    if function in ORDERINGS and not asked and text in (levels := scope.table.info[name].levels):
        places = _respelt([reference], scope, as_levels)
        return [_column(reference, places), constant(float(levels.index(text)))]
    if asked or function not in ORDERINGS | LOOSE_EQUALITIES:
        return [_column(reference, scope), constant(text)]
    if function in ORDERINGS and dates.start_of(text) is not None:
        scope = _with_dates(reference, scope, allows_words=True)
    table = scope.table.view()
    unit = unit_named(table, name).sign if table.means_numbers(name) else None
    column, literal = read_beside(table[name], unit, text, function in ORDERINGS)
    if isinstance(literal, str) and respells(function, literal, column):
        column = spelt_like(literal, column)
    if column is not table[name]:
        scope = _respelt([reference], scope, lambda _: column)
    return [_column(reference, scope), constant(literal)]


def _two_columns(function: Function, references: list[str], scope: EvaluationScope) -> list[Vector]:
    if function in LOOSE_EQUALITIES:
        scope = _respelt(references, scope, normalized)
    elif function in ORDERINGS:
        left, right = (scope.table.info[resolved(each, scope.table)[0]].levels for each in references)
        scope = _respelt(references, scope, as_levels) if left and left == right else scope
    first = _column(references[0], scope)
    return [first, _column(references[1], scope.holding(first))]


def _evaluate_respelt(tree: Term, scope: EvaluationScope) -> Vector:
    """Look-alikes take one spelling, as they would have in a clean file."""
    names = [] if looks_at_spaces(tree) else names_in(tree)
    texts = [name for name in names if scope.table.kind(resolved(name, scope.table)[0]) == "text"]
    return _evaluate(tree, _respelt(texts, scope, partial(with_one_spelling, written=texts_in(tree))))


def _respelt(
    references: list[str], scope: EvaluationScope, respell: Callable[[Column], Column]
) -> EvaluationScope:
    table, changed = scope.table.view(), {}
    for name, asked in {resolved(reference, table) for reference in references}:
        derived = scope.vectors.get(name)
        is_array = isinstance(derived, Coded) and tuple in derived.types
        if not (asked or is_array) and (column := respell(table[name])) is not table[name]:
            changed[name] = column
    vectors = {name: vector for name, vector in scope.vectors.items() if name not in changed}
    return replace(scope, table=scope.table.assign(changed), vectors=vectors) if changed else scope


def _choose(choice: Choice, scope: EvaluationScope) -> Vector:
    """Each part is evaluated only on the rows that reach it."""
    count = scope.count
    undecided = np.arange(count)
    parts: list[tuple[RowIndices, Vector]] = []
    for test, is_taken, result in choice.branches:
        if not scope.count:
            break
        tested = _evaluate(test, scope)
        mask = for_all(is_taken(tested), scope.count)
        if mask.any():
            taken, left = np.flatnonzero(mask), np.flatnonzero(~mask)
            part = tested.take(taken) if result is None else _evaluate(result, scope.within(taken))
            parts.append((undecided[taken], part))
            undecided, scope = undecided[left], scope.within(left).holding(part)
    if scope.count:
        parts.append((undecided, _evaluate(choice.otherwise, scope)))
    return merged(parts, count)
