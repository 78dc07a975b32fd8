"""Finding what an expression calls by name, or saying what was meant."""

import re

from glass.errors import BlockError, quoted, unknown
from glass.expressions import arrays, dates, maths, texts
from glass.expressions.scope import Function

METHODS = texts.METHODS | arrays.METHODS | maths.METHODS | dates.METHODS
# What SQL, spreadsheets and Python call things, and how they are written here.
_FOREIGN = {
    "if|iif|ifs": "write `test ? a : b`",
    "coalesce|ifnull|nvl|fillna": "write `x ?? 0`",
    "isnull|isblank|isna": "write `x == null`",
    "sum|avg|average|mean|median|count": "an expression sees one row, so use an `aggregate` or `window` step",
    "year": "write `day.getFullYear()`",
    "month|date_trunc|strftime|format|tolocaledatestring": "a date's month is `day.slice(0, 7)`",
    "day|weekday|dayofweek": "write `day.getDate()`, or `day.getDay()` for the day of the week",
    "now|today": "there is no clock; pass the date with --var, and write new Date('${TODAY}')",
    "contains|match|test": "write `x.includes('a')`",
    "lower|upper": "write `x.toLowerCase()` or `x.toUpperCase()`",
    "len": "write `x.length`",
    "concat": "join text with +",
    "left|right|substr": "write `x.slice(start, end)`",
}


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


def _find[T](what: str, name: str, known: dict[str, T]) -> T:
    if name not in known:
        for pattern, hint in _FOREIGN.items():
            if re.fullmatch(pattern, name.lower()):
                raise BlockError(f"unknown {what} {quoted(name)}; {hint}")
        raise BlockError(unknown(what, name, known))
    return known[name]
