"""Respells a column's cells for an expression, so that they match the text that a reader would type."""

import re

from glass.expressions.arrays import LENGTH
from glass.expressions.library import METHODS
from glass.expressions.operators import INFIX, ORDERINGS
from glass.expressions.scope import Function
from glass.expressions.tree import Chain, Constant, Name, Term, parts_of
from glass.expressions.values import from_utf16
from glass.labels import clean
from glass.table import Column
from glass.table.look_alikes import with_one_spelling
from glass.table.names import as_names, as_period_names
from glass.table.periods import length_of, period_name, period_named

LOOSE_EQUALITIES = {INFIX["=="], INFIX["!="]}
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def _has_stray_space(text: str) -> bool:
    return clean(from_utf16(text)) != from_utf16(text)


def looks_at_spaces(node: Term) -> bool:
    """Whether an expression may be meant to tell `East` from `East `."""
    match node:
        case Name(text):
            return text.endswith(".length")
        case Constant(str(text)):
            return _has_stray_space(text)
        case Chain(_, links) if any(link.function in (METHODS["trim"], LENGTH) for link in links):
            return True
        case Chain(first, links):
            # Text that is only joined on, as in `first + ' ' + last`, tests nothing.
            uses = [(first, links[0]), *((each, link) for link in links for each in link.arguments)]
            return any(
                looks_at_spaces(part)
                for part, link in uses
                if not (isinstance(part, Constant) and link.function is INFIX["+"])
            )
    return any(map(looks_at_spaces, parts_of(node)))


def texts_in(node: Term) -> list[str]:
    """The texts that an expression has in quotes, without those that have stray spaces."""
    if isinstance(node, Constant):
        return (
            [from_utf16(node.value)]
            if isinstance(node.value, str) and not _has_stray_space(node.value)
            else []
        )
    return [text for part in parts_of(node) for text in texts_in(part)]


def respells(function: Function, text: str, column: Column) -> bool:
    """Whether a column that is compared with the text is to be `spelt_like` it."""
    if function in ORDERINGS:
        return column.kind == "date" and period_named(text) is not None
    return function in LOOSE_EQUALITIES and not _has_stray_space(text)


def as_levels(column: Column) -> Column:
    """Ordered categories as their places."""
    return Column.of(column.values.map({level: at for at, level in enumerate(column.levels)}), "number")


def spelt_like(text: str, column: Column) -> Column:
    """The column as it is compared with this text. The same column if it needs no change."""
    if column.kind == "date" and _DAY.fullmatch(text):
        return (
            Column.of(column.cells.to_numpy().astype("datetime64[D]"), "date")
            if column.has_times()
            else column
        )
    if column.kind == "date":
        named = period_named(text)
        if named and period_name(named.start_time, length_of(named)) == text:
            return as_period_names(column, length_of(named))
        return column
    if column.kind == "boolean":
        return column.as_text() if text in ("true", "false") else column
    names = as_names(column)
    return (
        column
        if names.is_guessed and column.kind == "number"
        else with_one_spelling(names, [from_utf16(text)])
    )
