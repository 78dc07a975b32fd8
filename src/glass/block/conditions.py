"""A filter's `where`: tests on columns and expressions, nested with `and`, `or` and `not`."""

from dataclasses import dataclass
from typing import Literal

from glass.block.section import Expression, Text
from glass.yamltree import Scalar

# How many values each operator takes; None is any number.
OPERATORS: dict[str, int | None] = {
    "eq": 1,
    "ne": 1,
    "gt": 1,
    "gte": 1,
    "lt": 1,
    "lte": 1,
    "in": None,
    "notIn": None,
    "between": 2,
    "contains": 1,
    "startsWith": 1,
    "endsWith": 1,
    "isNull": 1,
}


@dataclass(frozen=True)
class Comparison:
    column: Text
    operator: str
    operands: list[Scalar]


@dataclass(frozen=True)
class Condition:
    """`not` holds where its parts do not all hold."""

    joiner: Literal["and", "or", "not"]
    parts: list[Condition | Comparison | Expression]
