"""The rows that an expression is running on, and how a function of single values runs on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from glass.errors import BlockError
from glass.expressions.values import Unfit, Value, to_number
from glass.expressions.vectors import Coded, Dense, Floats, Rows, Vector, combinations, numbers
from glass.limits import Limits
from glass.table import Table

Conversion: TypeAlias = Callable[[Value], Any]

# Arrow keeps an offset for every cell.
CELL_BYTES = 8


@dataclass(frozen=True)
class Scope:
    table: Table
    limits: Limits
    vectors: dict[str, Vector]
    """The columns read or derived so far, whole."""
    count: int
    rows: Rows | None = None
    """The rows' positions in the table, unless they are all of it."""
    held: int = 0
    """The size of the text that is waiting for this result."""

    def within(self, rows: Rows) -> "Scope":
        if len(rows) == self.count:
            return self
        return replace(self, count=len(rows), rows=rows if self.rows is None else self.rows[rows])

    def holding(self, vector: Vector) -> "Scope":
        if not vector.text_size:
            return self
        self.allow_text(vector.text_size)
        return replace(self, held=self.held + vector.text_size)

    def allow_text(self, size: float) -> None:
        self.limits.enforce("text_bytes", self.held + size, "it would build {} bytes of text")

    def allow_cells(self, codes: Rows, sizes: Sequence[float], count: int) -> None:
        """Refuse `count` rows of text before they are built, given the size that goes with each code."""
        total = float((np.bincount(codes) * np.array(sizes, dtype=np.float64)).sum())
        self.allow_text(total * (count if len(codes) == 1 else 1) + count * CELL_BYTES)

    def run(self, function: Callable[..., Any], codes: Rows, arguments: list[list[Any]]) -> list[Any]:
        """`function` for each code. If a value is unfit, the error says which row has it."""
        results = []
        try:
            for result in map(function, *arguments):
                results.append(result)
        except Unfit as unfit:
            row = int(np.argmax(codes == len(results)))
            place = self.table.place(row if self.rows is None else int(self.rows[row]))
            where = f" in {place}" if len(codes) == self.count else ""
            raise BlockError(f"{unfit.shown}{where} {unfit.problem}") from None
        return results

    def convert(self, conversion: Conversion, vector: Vector) -> Coded:
        """Missing stays missing."""
        coded = vector.coded
        function = _unless_missing(conversion) if None in coded.values else conversion
        return Coded(coded.codes, self.run(function, coded.codes, [coded.values]))

    def floats(self, vector: Vector) -> Floats:
        """A vector used in arithmetic."""
        if isinstance(vector, Dense) and vector.type != "date":
            return vector.values
        converted = self.convert(to_number, vector)
        return np.array(converted.values, dtype=np.float64)[converted.codes]

    def apply(
        self,
        function: Callable[..., Value],
        vectors: Sequence[Vector],
        size: Callable[..., float] | None = None,
        takes_missing: bool = False,
    ) -> Vector:
        """Run `function` once for each distinct set of arguments. `size` foretells its result's bytes."""
        codes, arguments = combinations(vectors)
        if not takes_missing and any(None in vector.coded.values for vector in vectors):
            function, size = _unless_missing(function), size and _unless_missing(size, 0)
        if size:
            self.allow_cells(codes, self.run(size, codes, arguments), len(codes))
        return Coded(codes, self.run(function, codes, arguments)).simplified()


class Function(NamedTuple):
    """An operator, function or method. `run` takes a scope and vectors; a method's first is its owner."""

    run: Callable[..., Vector]
    least: int
    most: float


def on_values(
    function: Callable[..., Value],
    *conversions: Conversion,
    optional: int = 0,
    size: Callable[..., float] | None = None,
) -> Function:
    """A function of single values, each converted first. A missing argument gives missing."""

    def run(scope: Scope, *vectors: Vector) -> Vector:
        return scope.apply(function, list(map(scope.convert, conversions, vectors)), size)

    return Function(run, len(conversions) - optional, len(conversions))


def on_floats(function: Callable[..., Floats], least: int = 1, most: float | None = None) -> Function:
    """A function of whole arrays of numbers."""
    return Function(
        lambda scope, *vectors: numbers(function(*map(scope.floats, vectors))), least, most or least
    )


def _unless_missing(function: Callable[..., Any], instead: Any = None) -> Callable[..., Any]:
    return lambda *values: instead if None in values else function(*values)
