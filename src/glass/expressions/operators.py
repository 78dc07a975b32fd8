"""The operators that evaluate both their sides."""

import operator
from collections.abc import Callable
from types import NoneType
from typing import Any

import numpy as np

from glass.expressions import dates
from glass.expressions.scope import EvaluationScope, Function, SizeEstimate, on_floats
from glass.expressions.texts import byte_size
from glass.expressions.values import (
    CellText,
    DateText,
    NumericText,
    OperandError,
    TotalLabel,
    Value,
    convert_to_number,
    finite,
    to_number,
    to_text,
)
from glass.expressions.vectors import Coded, Dense, Vector, booleans, numbers
from glass.table.arrays import Floats
from glass.table.cells import read_number
from glass.table.cells.durations import read_duration
from glass.table.order import places_in_time
from glass.table.units import is_duration, read_amount

_PLAIN_NUMBERS = (float, bool)
_NUMBERS = (*_PLAIN_NUMBERS, NumericText)


def _is_numbers(vector: Vector) -> bool:
    return isinstance(vector, Dense) and not vector.is_date


def _add(scope: EvaluationScope, left: Vector, right: Vector) -> Vector:
    if _is_numbers(left) and _is_numbers(right):
        return numbers(scope.floats(left) + scope.floats(right))
    return scope.apply(_add_or_join, [left, right], SizeEstimate(lambda a, b: byte_size(a) + byte_size(b)))


def _add_or_join(left: Value, right: Value) -> Value:
    if isinstance(left, _NUMBERS) and isinstance(right, _NUMBERS):
        return finite(to_number(left) + to_number(right))
    if _are_times(left, right):
        return _measured(left, right) + _measured(right, left)
    return to_text(left) + to_text(right)


def _are_times(*values: Value) -> bool:
    """Whether one is a cell with a length of time, and the other spells one."""
    return any(map(_is_duration_cell, values)) and all(
        isinstance(each, str) and read_duration(each) for each in values
    )


def _is_duration_cell(value: Value) -> bool:
    return isinstance(value, NumericText) and is_duration(value.unit)


def _subtract(scope: EvaluationScope, left: Vector, right: Vector) -> Vector:
    if both := dates.paired(left, right):
        return numbers(both[0].instants() - both[1].instants())
    if (
        isinstance(left, Coded)
        and isinstance(right, Coded)
        and (any(map(_is_duration_cell, left.values + right.values)))
    ):
        return scope.apply(_difference, [left, right])
    return numbers(scope.floats(left) - scope.floats(right))


def _difference(left: Value, right: Value) -> Value:
    if _are_times(left, right):
        return _measured(left, right) - _measured(right, left)
    return finite(to_number(left) - to_number(right))


def _power(base: Floats, exponent: Floats) -> Floats:
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, np.power(base, exponent))


def _ordering(compare: Callable[[Any, Any], Any]) -> Function:
    def of_values(left: Value, right: Value) -> Value:
        if left is None or right is None or isinstance(left, TotalLabel) or isinstance(right, TotalLabel):
            return False
        if isinstance(left, _PLAIN_NUMBERS) or isinstance(right, _PLAIN_NUMBERS) or _are_numeric(left, right):
            return bool(compare(_measured(left, right), _measured(right, left)))
        return bool(compare(*(_as_times(left, right) or (to_text(left), to_text(right)))))

    def run(scope: EvaluationScope, left: Vector, right: Vector) -> Vector:
        if both := dates.paired(left, right):
            return booleans(compare(*dates.on_one_clock(*both)))
        if isinstance(left, Dense) and isinstance(right, Dense):
            return booleans(compare(scope.floats(left), scope.floats(right)))
        if places := _as_periods(left.coded, right.coded):
            return booleans(compare(*places))
        return scope.apply(of_values, [left, right], takes_missing=True)

    return Function(run, 2, 2)


def _are_numeric(left: Value, right: Value) -> bool:
    """Whether one side is `NumericText`, and the other is too or spells a number."""
    if isinstance(left, NumericText):
        return isinstance(right, NumericText) or _spells_number(right)
    return isinstance(right, NumericText) and _spells_number(left)


def _spells_number(value: Value) -> bool:
    return convert_to_number(value) is not None or read_number(to_text(value)) is not None


def _measured(value: Value, other: Value) -> float:
    """`value` as a number to compare with `other`. If `other` is a duration, `value` is read as one."""
    if (
        not (isinstance(other, NumericText) and is_duration(other.unit))
        or isinstance(value, NumericText)
        or value == 0
    ):
        return to_number(value)
    amount = read_amount(value, other.unit) if isinstance(value, str) else None
    if amount is None:
        raise OperandError(
            other, "is a length of time; compare it with one that is written like it, in quotes"
        )
    return amount


def _as_periods(left: Coded, right: Coded) -> tuple[Floats, Floats] | None:
    """Both sides' places in time, if all are periods of one sort, such as `Jan 2026`."""
    if not (left.types | right.types) <= {str, CellText, NoneType}:
        return None
    values = left.values + right.values
    texts = [value for value in values if isinstance(value, str)]
    if not (places := places_in_time(texts[:1]) and places_in_time(texts, is_one_run=False)):
        return None
    by_text: dict[Value, int] = dict(zip(texts, places, strict=True))
    found = np.array([by_text.get(value) for value in values], dtype=np.float64)
    return found[left.codes], found[len(left.values) + right.codes]


def _as_times(left: Value, right: Value) -> tuple[float, float] | None:
    if not (isinstance(left, DateText) or isinstance(right, DateText)):
        return None
    left_time, right_time = dates.time_in(to_text(left)), dates.time_in(to_text(right))
    return None if left_time is None or right_time is None else (left_time, right_time)


def is_same(left: Value, right: Value) -> bool:
    """`===`. Two arrays are never the same one."""
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    if isinstance(left, NumericText) or isinstance(right, NumericText):
        return (type(left) is float or type(right) is float) and _is_equal(left, right)
    return type(left) is type(right) and not isinstance(left, tuple) and left == right


def _is_equal(left: Value, right: Value) -> bool:
    """`==`"""
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    if left is None or right is None:
        return left is right
    if isinstance(left, _PLAIN_NUMBERS) or isinstance(right, _PLAIN_NUMBERS):
        return convert_to_number(left) == convert_to_number(right)
    return not (isinstance(left, tuple) and isinstance(right, tuple)) and to_text(left) == to_text(right)


def _equality(is_strict: bool, wanted: bool) -> Function:
    def run(scope: EvaluationScope, left: Vector, right: Vector) -> Vector:
        if both := dates.paired(left, right):
            left, right = map(Dense, dates.on_one_clock(*both))
        if isinstance(left, Dense) and isinstance(right, Dense):
            can_match = left.type == right.type or not is_strict
            equal = ((left.values == right.values) & can_match) | (left.missing() & right.missing())
        else:
            equal = scope.apply(
                is_same if is_strict else _is_equal, [left, right], takes_missing=True
            ).truthy()
        return booleans(equal == wanted)

    return Function(run, 2, 2)


_NOT = Function(lambda scope, vector: booleans(~vector.truthy()), 1, 1)

PREFIX = {"-": on_floats(np.negative), "+": on_floats(np.positive), "!": _NOT, "not": _NOT}

INFIX = {
    "+": Function(_add, 2, 2),
    "-": Function(_subtract, 2, 2),
    "*": on_floats(np.multiply, 2),
    "/": on_floats(np.divide, 2),
    "%": on_floats(np.fmod, 2),
    "**": on_floats(_power, 2),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    **dict.fromkeys(["==", "="], _equality(is_strict=False, wanted=True)),
    **dict.fromkeys(["!=", "<>"], _equality(is_strict=False, wanted=False)),
    "===": _equality(is_strict=True, wanted=True),
    "!==": _equality(is_strict=True, wanted=False),
}
ORDERINGS = {INFIX[sign] for sign in ("<", "<=", ">", ">=")}
