"""JavaScript's expressions, parsed by glass and run on whole columns."""

from glass.expressions.evaluator import derive, holds

__all__ = ["derive", "holds"]
