"""The rows that an expression is running on, and how a function of single values runs on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import NoneType
from typing import Any, NamedTuple

import numpy as np

from glass.errors import BlockError
from glass.expressions.values import OperandError, Value, to_number
from glass.expressions.vectors import Coded, Dense, RowIndices, Vector, combinations, numbers
from glass.limits import Limits
from glass.table import Table
from glass.table.arrays import Floats

type Conversion = Callable[[Value], Any]


class SizeEstimate(NamedTuple):
    """How many bytes a function's result will take, estimated from its arguments."""

    estimate: Callable[..., float]
    is_for_every_row: bool = True
    """Text is copied to each row of a column. An array is only ever shared between them."""


@dataclass(frozen=True)
class EvaluationScope:
    table: Table
    limits: Limits
    vectors: dict[str, Vector]
    """The columns read or derived so far, whole."""
    count: int
    rows: RowIndices | None = None
    """The rows' positions in the table, unless they are all of it."""
    held: int = 0
    """The bytes of text held by enclosing operations while this result is worked out."""

    def within(self, rows: RowIndices) -> EvaluationScope:
        if len(rows) == self.count:
            return self
        return replace(self, count=len(rows), rows=rows if self.rows is None else self.rows[rows])

    def holding(self, vector: Vector) -> EvaluationScope:
        if not vector.text_size:
            return self
        self.check_text_size(vector.text_size)
        return replace(self, held=self.held + vector.text_size)

    def check_text_size(self, size: float) -> None:
        self.limits.enforce("text_bytes", self.held + size, "it would build {} bytes of text")

    def check_column_size(self, codes: RowIndices, sizes: Sequence[float]) -> None:
        """Checks a column of text against the limit before it is built. `sizes` has one for each code."""
        uses = max(self.count, 1) if len(codes) == 1 else np.bincount(codes)
        # Arrow also keeps an offset of 8 bytes for each.
        self.check_text_size(float((uses * (np.array(sizes, dtype=np.float64) + 8)).sum()))

    def run(self, function: Callable[..., Any], codes: RowIndices, arguments: list[list[Any]]) -> list[Any]:
        """`function` for each code. If a value is unfit, the error says which row has it."""
        results = []
        try:
            for result in map(function, *arguments, strict=False):
                results.append(result)
        except OperandError as error:
            row = int(np.argmax(codes == len(results)))
            place = self.table.place(row if self.rows is None else int(self.rows[row]))
            where = f" in {place}" if len(codes) == self.count else ""
            raise BlockError(f"{error.shown}{where} {error.problem}") from None
        return results

    def convert(self, conversion: Conversion, vector: Vector) -> Coded:
        """Missing stays missing."""
        coded = vector.coded
        function = _unless_missing(conversion) if NoneType in coded.types else conversion
        return Coded(coded.codes, self.run(function, coded.codes, [coded.values]))

    def floats(self, vector: Vector) -> Floats:
        """A vector used in arithmetic."""
        if isinstance(vector, Dense) and vector.type != "date":
            return vector.instants()
        converted = self.convert(to_number, vector)
        return np.array(converted.values, dtype=np.float64)[converted.codes]

    def apply(
        self,
        function: Callable[..., Value],
        vectors: Sequence[Vector],
        size: SizeEstimate | None = None,
        takes_missing: bool = False,
    ) -> Vector:
        """Run `function` once for each distinct set of arguments."""
        codes, arguments = combinations(vectors)
        skips = not takes_missing and any(NoneType in vector.coded.types for vector in vectors)
        if size:
            sizes = self.run(_unless_missing(size.estimate, 0) if skips else size.estimate, codes, arguments)
            if size.is_for_every_row:
                self.check_column_size(codes, sizes)
            else:
                self.check_text_size(sum(sizes))
        function = _unless_missing(function) if skips else function
        return Coded(codes, self.run(function, codes, arguments)).simplified()


class Function(NamedTuple):
    """An operator, function or method. `run` takes a scope and vectors; a method's receiver comes first."""

    run: Callable[..., Vector]
    least: int
    most: float


def on_values(
    function: Callable[..., Value],
    *conversions: Conversion,
    optional: int = 0,
    size: SizeEstimate | None = None,
) -> Function:
    """A function of single values, each converted first. A missing argument gives missing."""

    def run(scope: EvaluationScope, *vectors: Vector) -> Vector:
        return scope.apply(function, list(map(scope.convert, conversions, vectors, strict=False)), size)

    return Function(run, len(conversions) - optional, len(conversions))


def on_floats(function: Callable[..., Floats], least: int = 1, most: float | None = None) -> Function:
    """A function of whole arrays of numbers."""
    return Function(
        lambda scope, *vectors: numbers(function(*map(scope.floats, vectors))), least, most or least
    )


def _unless_missing(function: Callable[..., Any], instead: Any = None) -> Callable[..., Any]:
    return lambda *values: instead if None in values else function(*values)
