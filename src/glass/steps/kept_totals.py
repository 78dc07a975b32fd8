"""Finds a filter, such as `net > 70`, that by chance keeps only rows of totals. They would count as data."""

import re

import numpy as np

from glass.block.conditions import Comparison, Condition
from glass.block.section import Expression
from glass.expressions.spellings import texts_in
from glass.limits import Limits
from glass.table import Table
from glass.table.arrays import Mask
from glass.table.total_labels import is_total_label
lazy from glass.expressions.parser import parse

_SEEKS_BLANK = re.compile(r"\bnull\b|!(?!=)|\bnot\b")


def keeps_only_totals(
    test: Condition | Comparison | Expression, table: Table, kept: Mask, limits: Limits
) -> bool:
    """Whether the test keeps totals alone, without having asked for them."""
    if table.is_total is None or not kept.any() or (kept & table.counted_mask()).any():
        return False
    return not _asks_for_totals(test, _labels(table.take(np.flatnonzero(kept))), limits)


def _asks_for_totals(test: Condition | Comparison | Expression, labels: list[str], limits: Limits) -> bool:
    """Whether a test has part of one of these labels, or seeks the blank one."""
    if isinstance(test, Condition):
        return any(_asks_for_totals(part, labels, limits) for part in test.parts)
    if isinstance(test, Expression):
        texts = texts_in(parse(str(test), limits)) + ([""] if _SEEKS_BLANK.search(test) else [])
    else:
        is_null = test.operator == "isNull"
        texts = ["" if is_null or each.value is None else each.text for each in test.operands]
    return any(
        text.casefold() in label.casefold() if text else not label for text in texts for label in labels
    )


def _labels(totals: Table) -> list[str]:
    """The cells that have a word for "total", and an empty text if some row has none."""
    rows = zip(*(column.as_exported().values.fillna("") for column in totals.columns.values()), strict=True)
    return list({label for row in rows for label in [*filter(is_total_label, row)] or [""]})
