"""What a cell looks like, before its column is typed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import mode
from typing import Literal

from glass.table.cells import is_missing, read_number
from glass.table.cells.dates import date_meanings
from glass.table.cells.numbers import looks_like_number

CellKind = Literal["missing", "number", "date", "boolean", "measure", "text"]
"""A measure is a length of time or a number with a unit: `9:30`, `70 kg`."""

_DIGIT = re.compile(r"\d")
_MONTH = re.compile(r"\s*(19|20)\d\d(-|-?[MQW])\d\d?\s*")
_LONGEST_VALUE = 80


@lru_cache(maxsize=4096)
def kind_of(text: str | None) -> CellKind:
    if text is None or is_missing(text):
        return "missing"
    if text.strip().lower() in ("true", "false"):
        return "boolean"
    if len(text) > _LONGEST_VALUE or not _DIGIT.search(text):
        return "text"
    if looks_like_number(text):
        return "number"
    if _MONTH.fullmatch(text) or date_meanings(text):
        return "date"
    return "text" if read_number(text) is None else "measure"


def usual_kind(texts: Sequence[str | None]) -> CellKind:
    """The kind of more than half the filled cells, or else text."""
    kinds: list[CellKind] = []
    for kind in map(kind_of, texts):
        if kind != "missing":
            kinds.append(kind)
            if 2 * kinds.count(kind) > len(texts):
                return kind
    if not kinds:
        return "missing"
    usual = mode(kinds)
    return usual if 2 * kinds.count(usual) > len(kinds) else "text"


def is_value(kind: CellKind) -> bool:
    return kind not in ("missing", "text")
