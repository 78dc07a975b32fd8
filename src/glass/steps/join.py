"""`join`: columns from another source, matched by key."""

import numpy as np

from glass import sources
from glass.block.section import Text
from glass.block.steps import Join
from glass.errors import BlockError, located, quoted
from glass.expressions.vectors import Rows
from glass.sources.context import Context
from glass.steps.groups import Groups, key_at
from glass.steps.kinds import is_blank, read_as, stacked
from glass.table import Column, Table

_HOLDS = {"number": "numbers", "text": "text", "date": "dates", "boolean": "true and false"}


def run(step: Join, table: Table, context: Context) -> Table:
    pairs = list(step.on.items()) if isinstance(step.on, dict) else [(name, name) for name in step.on]
    if not pairs:
        raise BlockError("`on` needs the name of a column", step.line_of("on"))
    other = sources.load(step.data, context)
    if not table.columns:
        return other
    if not other.columns:
        return table.take(np.arange(0)) if step.how == "inner" else table

    left_rows, right_rows = _matched_rows(step, *_key_codes(pairs, table, other), context)
    if len(table) and len(other) and not ((left_rows >= 0) & (right_rows >= 0)).any():
        left_keys, right_keys = zip(*pairs, strict=True)
        examples = f"one side has {key_at(table, left_keys, 0)}, the other {key_at(other, right_keys, 0)}"
        context.warn(f"the join matched no row: {examples}", step.line_of("on"))

    columns = {name: column.take(left_rows, allow_fill=True) for name, column in table.columns.items()}
    is_right_only = left_rows < 0
    if is_right_only.any():
        for left, right in pairs:
            parts = [
                table.column(left).take(left_rows[~is_right_only]),
                other.column(right).take(right_rows[is_right_only]),
            ]
            columns[table.name(left)] = stacked(parts)
    keys = {other.name(right) for _, right in pairs}
    for name, column in other.columns.items():
        if name not in keys:
            free = name
            while free in columns or (free != name and free in other.columns):
                free += "_right"
            columns[free] = column.take(right_rows, allow_fill=True)
    # A message about a stray word on the right must not send the reader to the left's file.
    has_strays = any(
        each.is_guessed and not each.doubt and other.means_numbers(name)
        for name, each in other.columns.items()
    )
    origin = None if is_right_only.any() or has_strays else table.origin
    return Table.of(columns, origin and origin._replace(rows=origin.rows[left_rows]))


def _key_codes(pairs: list[tuple[Text, Text]], table: Table, other: Table) -> tuple[Rows, Rows]:
    """A number for each row's key on each side. Missing keys get one that the other side lacks."""
    keys = [stacked(_of_one_kind(left, right, table, other)) for left, right in pairs]
    groups = Groups.of(keys, len(table) + len(other))
    is_missing = np.logical_or.reduce([key.values.isna().to_numpy() for key in keys])
    split = len(table)
    return (
        np.where(is_missing[:split], groups.total, groups.codes[:split]),
        np.where(is_missing[split:], groups.total + 1, groups.codes[split:]),
    )


def _of_one_kind(left_name: Text, right_name: Text, table: Table, other: Table) -> list[Column]:
    """Keys that a code or a stray word made text still match the numbers or dates that they spell."""
    left = table.column(left_name)
    with located(right_name.line, "in the joined data"):
        right = other.column(right_name)
    if left.kind == right.kind or is_blank(left) or is_blank(right):
        return [left, right]
    kind = right.kind if left.kind == "text" else left.kind
    sides = [read_as(kind, side) if side.kind == "text" else side for side in (left, right)]
    if any(side.kind != kind or is_blank(side) for side in sides):
        problem = (
            f"{quoted(left_name)} holds {_HOLDS[left.kind]}, "
            f"but the joined data's {quoted(right_name)} holds {_HOLDS[right.kind]}"
        )
        raise BlockError(
            f"{problem}, so no row can match; make them alike with `derive` or `types`", left_name.line
        )
    return sides


def _matched_rows(step: Join, left: Rows, right: Rows, context: Context) -> tuple[Rows, Rows]:
    """Each output row's position on both sides, or -1. They are in the left's order, then the right's."""
    right_sizes = np.bincount(right, minlength=left.max(initial=0) + 1)
    matches = right_sizes[left]
    copies = matches if step.how == "inner" else np.maximum(matches, 1)
    right_only = np.flatnonzero(~np.isin(right, left)) if step.how == "full" else np.arange(0)
    total = int(copies.sum())
    context.limits.enforce("rows", total + len(right_only), "it would give {} rows")

    left_rows = np.repeat(np.arange(len(left)), copies)
    # With the right's rows in order of key, each left row takes a run of them, or else the -1.
    by_key = np.append(np.argsort(right, kind="stable"), -1)
    run_starts = np.where(matches > 0, (np.cumsum(right_sizes) - right_sizes)[left], len(right))
    right_rows = by_key[np.arange(total) + np.repeat(run_starts - (np.cumsum(copies) - copies), copies)]
    return np.append(left_rows, np.full(len(right_only), -1)), np.append(right_rows, right_only)
