"""Finding what an expression calls by name, or saying what was meant."""

from typing import TypeVar

from glass.errors import BlockError, quoted, unknown
from glass.expressions import arrays, dates, maths, texts
from glass.expressions.scope import Function

T = TypeVar("T")

METHODS = texts.METHODS | arrays.METHODS | maths.METHODS | dates.METHODS


def find_method(name: str) -> Function:
    if name == "length":
        raise BlockError("`length` is not a method; write it without ()")
    return _find("method", name, METHODS)


def find_property(name: str) -> Function:
    if name in METHODS:
        raise BlockError(f"{quoted(name)} is a method; write {name}()")
    return _find("property", name, {"length": arrays.LENGTH})


def find_function(name: str) -> Function:
    if name == "Date":
        raise BlockError("write `new Date(…)`")
    if name in METHODS:
        raise BlockError(f"{quoted(name)} is a method; write it after its value, as in `x.{name}(…)`")
    if f"Math.{name.lower()}" in maths.FUNCTIONS:
        raise BlockError(unknown("function", name, [f"Math.{name.lower()}"]))
    return _find("function", name, maths.FUNCTIONS)


def find_class(name: str) -> Function:
    return _find("class", name, {"Date": dates.NEW_DATE})


def find_constant(name: str) -> float:
    return _find("constant", name, maths.CONSTANTS)


def _find(what: str, name: str, known: dict[str, T]) -> T:
    if name not in known:
        raise BlockError(unknown(what, name, known))
    return known[name]
