"""Arrays, and the methods that text shares with them."""

import math
from collections.abc import Callable

from glass.expressions.operators import is_same
from glass.expressions.scope import EvaluationScope, Function, SizeEstimate, on_values
from glass.expressions.texts import byte_size, find
from glass.expressions.values import OperandError, Value, to_integer, to_number, to_text
from glass.expressions.vectors import Vector

type Items = str | tuple[Value, ...]


def _to_items(value: Value) -> Items:
    return value if isinstance(value, (tuple, str)) else to_text(value)


def _to_array(value: Value) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise OperandError(value, "is not an array, so it cannot be joined; split it first")
    return value


def _array(scope: EvaluationScope, *items: Vector) -> Vector:
    return scope.apply(
        lambda *values: values,
        items,
        SizeEstimate(lambda *values: byte_size(values), is_for_every_row=False),
        takes_missing=True,
    )


def _item(items: Items, position: float) -> Value:
    return items[int(position)] if position.is_integer() and 0 <= position < len(items) else None


def _at(items: Items, position: int) -> Value:
    return items[position] if -len(items) <= position < len(items) else None


def _join(items: tuple[Value, ...], separator: str = ",") -> Value:
    return None if None in items else separator.join(map(to_text, items))


def _joined_size(items: tuple[Value, ...], separator: str = ",") -> int:
    """Only the separators count, since the items were checked against the limit already."""
    return len(items) * byte_size(separator)


def _searching(answer: Callable[[int], Value]) -> Function:
    """An array can be searched for a missing value; text cannot."""

    def search(items: Items | None, wanted: Value, start: int | None = 0) -> Value:
        if items is None or start is None:
            return None
        if isinstance(items, str):
            return None if wanted is None else answer(find(items, to_text(wanted), start))
        return answer(next((at for at in range(len(items))[start:] if is_same(items[at], wanted)), -1))

    def run(scope: EvaluationScope, items: Vector, wanted: Vector, *start: Vector) -> Vector:
        vectors = [scope.convert(_to_items, items), wanted, *(scope.convert(to_integer, at) for at in start)]
        return scope.apply(search, vectors, takes_missing=True)

    return Function(run, 2, 3)


ARRAY = Function(_array, 1, math.inf)
INDEX = on_values(_item, _to_items, to_number)
LENGTH = on_values(lambda items: float(len(items)), _to_items)

METHODS = {
    "at": on_values(_at, _to_items, to_integer),
    "slice": on_values(
        lambda items, start=0, end=None: items[start:end], _to_items, to_integer, to_integer, optional=2
    ),
    "join": on_values(_join, _to_array, to_text, optional=1, size=SizeEstimate(_joined_size)),
    "includes": _searching(lambda position: position >= 0),
    "indexOf": _searching(float),
}
