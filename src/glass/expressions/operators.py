"""The operators that evaluate both their sides."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from glass.expressions import dates
from glass.expressions.scope import Function, Scope, Size, on_floats
from glass.expressions.texts import byte_size
from glass.expressions.values import (
    DateText,
    Figure,
    Value,
    convert_to_number,
    finite,
    to_number,
    to_text,
)
from glass.expressions.vectors import Dense, Floats, Vector, booleans, numbers

_PLAIN_NUMBERS = (float, bool)
_NUMBERS = (*_PLAIN_NUMBERS, Figure)


def _is_numbers(vector: Vector) -> bool:
    return isinstance(vector, Dense) and not vector.is_date


def _add(scope: Scope, left: Vector, right: Vector) -> Vector:
    if _is_numbers(left) and _is_numbers(right):
        return numbers(scope.floats(left) + scope.floats(right))
    return scope.apply(_add_or_join, [left, right], Size(lambda a, b: byte_size(a) + byte_size(b)))


def _add_or_join(left: Value, right: Value) -> Value:
    if isinstance(left, _NUMBERS) and isinstance(right, _NUMBERS):
        return finite(to_number(left) + to_number(right))
    return to_text(left) + to_text(right)


def _subtract(scope: Scope, left: Vector, right: Vector) -> Vector:
    return numbers(np.subtract(*(dates.paired(left, right) or (scope.floats(left), scope.floats(right)))))


def _power(base: Floats, exponent: Floats) -> Floats:
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, np.power(base, exponent))


def _ordering(compare: Callable[[Any, Any], Any]) -> Function:
    def of_values(left: Value, right: Value) -> Value:
        if left is None or right is None:
            return False
        if isinstance(left, _PLAIN_NUMBERS) or isinstance(right, _PLAIN_NUMBERS) or _are_figures(left, right):
            return bool(compare(to_number(left), to_number(right)))
        return bool(compare(*(_as_times(left, right) or (to_text(left), to_text(right)))))

    def run(scope: Scope, left: Vector, right: Vector) -> Vector:
        if times := dates.paired(left, right):
            return booleans(compare(*times))
        if isinstance(left, Dense) and isinstance(right, Dense):
            return booleans(compare(scope.floats(left), scope.floats(right)))
        return scope.apply(of_values, [left, right], takes_missing=True)

    return Function(run, 2, 2)


def _are_figures(left: Value, right: Value) -> bool:
    """Whether one side is a cell meant as a number, and the other is too or spells one."""
    if isinstance(left, Figure):
        return isinstance(right, Figure) or convert_to_number(right) is not None
    return isinstance(right, Figure) and convert_to_number(left) is not None


def _as_times(left: Value, right: Value) -> tuple[float, float] | None:
    if not (isinstance(left, DateText) or isinstance(right, DateText)):
        return None
    left_time, right_time = dates.time_in(to_text(left)), dates.time_in(to_text(right))
    return None if left_time is None or right_time is None else (left_time, right_time)


def is_same(left: Value, right: Value) -> bool:
    """`===`. Two arrays are never the same one."""
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    if isinstance(left, Figure) or isinstance(right, Figure):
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
    def run(scope: Scope, left: Vector, right: Vector) -> Vector:
        if times := dates.paired(left, right):
            left, right = Dense(times[0]), Dense(times[1])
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
