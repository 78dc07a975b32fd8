"""`Math`, and turning numbers into text and back."""

import math
import re
import string
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, reduce

import numpy as np

from glass.expressions.operators import INFIX
from glass.expressions.scope import EvaluationScope, Function, on_floats, on_values
from glass.expressions.values import (
    DECIMAL,
    SPACES,
    OperandError,
    Value,
    convert_to_number,
    finite,
    to_integer,
    to_number,
    to_text,
)
from glass.expressions.vectors import Dense, Vector, booleans
from glass.table.arrays import Floats

_DIGITS = string.digits + string.ascii_lowercase


def _round(numbers: Floats) -> Floats:
    """Halves go up. Adding a half first would also send 0.49999999999999994 up."""
    floors: Floats = np.floor(numbers)
    return np.where(numbers - floors >= 0.5, floors + 1, floors)


def _number(scope: EvaluationScope, vector: Vector) -> Vector:
    if isinstance(vector, Dense) and vector.type != "date":
        return Dense(vector.instants())
    return scope.apply(convert_to_number, [vector])


def _parse_float(text: str) -> float | None:
    match = DECIMAL.match(text.lstrip(SPACES))
    return finite(float(match[0])) if match else None


def _parse_int(text: str, radix: int = 0) -> float | None:
    match = (radix == 0 or 2 <= radix <= 36) and _integer_pattern(radix).match(text.lstrip(SPACES))
    if not match:
        return None
    try:
        return float(int(match["sign"] + match["digits"], 16 if match["prefix"] else radix or 10))
    # Too many digits for a number.
    except OverflowError, ValueError:
        return None


@cache
def _integer_pattern(radix: int) -> re.Pattern[str]:
    prefix = "0x" if radix in (0, 16) else "(?!)"
    digits = f"(?(prefix)[{_DIGITS[:16]}]+|[{_DIGITS[: radix or 10]}]+)"
    return re.compile(
        f"(?P<sign>[-+]?)(?P<prefix>{prefix})?+0*(?P<digits>{digits})", re.IGNORECASE | re.ASCII
    )


def _to_fixed(number: float, digits: int = 0) -> Value:
    if not 0 <= digits <= 100:
        raise OperandError(float(digits), "is not a number of digits for toFixed; use 0 to 100")
    if abs(number) >= 1e21:
        return to_text(number)
    exact = Context(prec=125, rounding=ROUND_HALF_UP)
    return f"{exact.quantize(Decimal(number + 0.0), Decimal(f'1e-{digits}')):f}"


def _to_string(value: Value, radix: int = 10) -> str:
    if radix == 10 or not isinstance(value, float):
        return str(to_text(value))
    if not 2 <= radix <= 36:
        raise OperandError(float(radix), "is not a base for toString; use 2 to 36")
    if not value.is_integer():
        raise OperandError(value, f"is not whole, so toString cannot write it in base {radix}")
    return np.base_repr(int(value), radix).lower()


CONSTANTS = {"Math.PI": math.pi, "Math.E": math.e}

FUNCTIONS = {
    "Math.floor": on_floats(np.floor),
    "Math.ceil": on_floats(np.ceil),
    "Math.round": on_floats(_round),
    "Math.trunc": on_floats(np.trunc),
    "Math.abs": on_floats(np.abs),
    "Math.sign": on_floats(np.sign),
    "Math.sqrt": on_floats(np.sqrt),
    "Math.pow": INFIX["**"],
    "Math.exp": on_floats(np.exp),
    "Math.log": on_floats(np.log),
    "Math.log10": on_floats(np.log10),
    "Math.log2": on_floats(np.log2),
    "Math.min": on_floats(lambda *numbers: reduce(np.minimum, numbers), 1, math.inf),
    "Math.max": on_floats(lambda *numbers: reduce(np.maximum, numbers), 1, math.inf),
    "Number": Function(_number, 1, 1),
    "String": on_values(str, to_text),
    "parseInt": on_values(_parse_int, to_text, to_integer, optional=1),
    "parseFloat": on_values(_parse_float, to_text),
    "isNaN": Function(lambda scope, vector: booleans(_number(scope, vector).missing()), 1, 1),
}

METHODS = {
    "toFixed": on_values(_to_fixed, to_number, to_integer, optional=1),
    "toString": on_values(_to_string, lambda value: value, to_integer, optional=1),
}
