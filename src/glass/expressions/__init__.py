"""JavaScript's expressions, parsed by glass and run on whole columns."""

from glass.expressions.evaluator import derive, holds, is_product, why_never

__all__ = ["derive", "holds", "is_product", "why_never"]
