"""JavaScript's expressions, parsed by glass and run on whole columns."""

from glass.expressions.evaluator import derive, holds, why_never

__all__ = ["derive", "holds", "why_never"]
