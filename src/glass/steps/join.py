"""`join`: columns from another source, matched by key."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from glass import sources
from glass.block.section import Text
from glass.block.steps import Join
from glass.errors import BlockError, located, quoted
from glass.expressions.vectors import RowIndices
from glass.formats import date_unit
from glass.sources.context import SourceContext
from glass.steps.groups import Groups, key_at
from glass.steps.kinds import as_periods, concatenated, is_blank, read_as
from glass.table import Column, Table
from glass.table.look_alikes import is_empty, normalized
from glass.table.names import as_names

_PERIODS = {"D": "day", "M": "month", "Y": "year"}
_HOLDS = {"number": "numbers", "text": "text", "date": "dates", "boolean": "true and false"}


def run(step: Join, table: Table, context: SourceContext) -> Table:
    pairs = list(step.on.items()) if isinstance(step.on, dict) else [(name, name) for name in step.on]
    if not pairs:
        raise BlockError("`on` needs the name of a column", step.line_of("on"))
    other = sources.load(step.data, context)
    if not table.info:
        return other
    if not other.info:
        return table.take(np.arange(0)) if step.how == "inner" else table

    left_rows, right_rows = _matched_rows(step, *_key_codes(pairs, table, other), context)
    if len(table) and len(other) and not ((left_rows >= 0) & (right_rows >= 0)).any():
        left_keys, right_keys = zip(*pairs, strict=True)
        examples = f"one side has {key_at(table, left_keys, 0)}, the other {key_at(other, right_keys, 0)}"
        context.warn(f"the join matched no row: {examples}", step.line_of("on"))
    elif problem := _about_unlike_periods(pairs, table, other):
        context.warn(problem, step.line_of("on"))

    if (left_rows < 0).any():
        joined = _with_unmatched(table, other, pairs, left_rows, right_rows)
    else:
        joined = table.take(left_rows)
    keys, added = {other.name(right) for _, right in pairs}, {}
    for name in other.info:
        if name not in keys:
            free = name
            while free in table.info or free in added or (free != name and free in other.info):
                free += "_right"
            added[free] = replace(other[name].take(right_rows, allow_fill=True), is_sort_key=False)
    if other.is_total is not None:
        joined = _with_totals_of(other, right_rows, joined)
    # Row origins name the left table's file, which would be wrong for a bad cell from the right table.
    if any(
        each.is_guessed and not each.ambiguity and other.means_numbers(name)
        for name, each in other.info.items()
    ):
        joined = replace(joined, origin=None)
    return joined.assign(added)


def _about_unlike_periods(pairs: list[tuple[Text, Text]], table: Table, other: Table) -> str:
    """A message if days are joined with months, say, so that only each month's first day can match."""
    for left, right in pairs:
        days, months = table.column(left), other.column(right)
        if days.kind == months.kind == "date" and months.values.nunique() > 1:
            own, others = (_PERIODS.get(date_unit(side.floats()), "time") for side in (days, months))
            # A list of holidays may have only firsts of months.
            steps = np.diff(np.unique(months.cells.dropna().to_numpy().astype("datetime64[M]"))).astype(int)
            is_monthly = others == "month" and bool((steps == 1).all())
            if (own, others) == ("time", "day") or (own in ("time", "day") and is_monthly):
                problem = f"{quoted(left)} holds {own}s and the joined data's {quoted(right)} whole {others}s"
                hint = f"`aggregate` by {others} first, or `derive` the {others} to join on"
                return f"{problem}, so only the start of each matches; {hint}"
    return ""


def _with_unmatched(
    table: Table, other: Table, pairs: list[tuple[Text, Text]], left_rows: RowIndices, right_rows: RowIndices
) -> Table:
    """The left table's columns for a full join. Rows found only on the right take their keys from there."""
    matched, unmatched = left_rows[left_rows >= 0], right_rows[left_rows < 0]
    columns = {name: table[name].take(left_rows, allow_fill=True) for name in table.info}
    for left, right in pairs:
        parts = [table.column(left).take(matched), other.column(right).take(unmatched)]
        columns[table.name(left)] = concatenated(parts)
    is_total = np.append(table.total_mask()[matched], other.total_mask()[unmatched])
    return Table.of(columns, is_total=is_total if is_total.any() else None)


def _with_totals_of(other: Table, right_rows: RowIndices, joined: Table) -> Table:
    """A row that was matched with a total is a total."""
    is_total = ~np.append(other.counted_mask(), True)[right_rows]
    return replace(joined, is_total=is_total | ~joined.counted_mask()) if is_total.any() else joined


def _key_codes(pairs: list[tuple[Text, Text]], table: Table, other: Table) -> tuple[RowIndices, RowIndices]:
    """A number for each row's key on each side. Missing keys get a number that matches nothing."""
    sides = (_of_one_kind(left, right, table, other) for left, right in pairs)
    keys = [concatenated([Column(side.cells) for side in both]) for both in sides]
    shown = [normalized(key) for key in keys]
    exact_left, exact_right = _codes(keys, len(table))
    if shown == keys:
        return exact_left, exact_right
    left, right = _codes(shown, len(table))
    is_matched = np.append(np.isin(left, right), np.isin(right, left))
    # A table of corrections lists each spelling on purpose.
    if (is_matched == np.append(np.isin(exact_left, exact_right), np.isin(exact_right, exact_left))).all():
        return exact_left, exact_right
    spellings = pd.Series(exact_right).groupby(right).transform("first").to_numpy()
    for row in np.flatnonzero((spellings != exact_right) & is_matched[len(table) :])[:1].tolist():
        names = [name for _, name in pairs]
        both = " and ".join(key_at(other, names, each) for each in (int(np.argmax(right == right[row])), row))
        hint = "mend the cells, or `derive` the key with `trim()` in a dataset and join that"
        raise BlockError(f"the joined data has both {both}, which look alike; {hint}", names[0].line)
    return left, right


def _codes(keys: list[Column], split: int) -> tuple[RowIndices, RowIndices]:
    """Each key has the left table's cells up to `split`, and then the right one's."""
    groups = Groups.of(keys, len(keys[0].cells))
    is_missing = np.logical_or.reduce([is_empty(key) for key in keys])
    return (
        np.where(is_missing[:split], groups.total, groups.codes[:split]),
        np.where(is_missing[split:], groups.total + 1, groups.codes[split:]),
    )


def _of_one_kind(left_name: Text, right_name: Text, table: Table, other: Table) -> list[Column]:
    """Both keys as one kind, so that text such as `02134` matches the number or date that it spells."""
    left = table.column(left_name)
    with located(right_name.line, "in the joined data"):
        right = other.column(right_name)
    if left.offsets is not None and right.offsets is not None:
        return [left.in_utc(), right.in_utc()]
    # The number 3.1 does not match the name 3.10, but 4.5 does match the price 4.50.
    named = [as_names(side) for side in (left, right)]
    if any(
        side.kind == "number" and name.kind == "text" and not name.is_guessed
        for side, name in zip((left, right), named, strict=True)
    ):
        return [left.as_spelt(), right.as_spelt()]
    if left.kind == right.kind or is_blank(left) or is_blank(right):
        return [left, right]
    kind = right.kind if left.kind == "text" else left.kind
    period = left.period or right.period
    read = partial(as_periods, period=period) if period else partial(read_as, kind)
    sides = [read(side) if side.kind == "text" else side for side in (left, right)]
    if any(side.kind != kind or is_blank(side) for side in sides):
        problem = (
            f"{quoted(left_name)} holds {_HOLDS[left.kind]}, "
            f"but the joined data's {quoted(right_name)} holds {_HOLDS[right.kind]}"
        )
        raise BlockError(
            f"{problem}, so no row can match; make them alike with `derive` or `types`", left_name.line
        )
    return sides


def _matched_rows(
    step: Join, left: RowIndices, right: RowIndices, context: SourceContext
) -> tuple[RowIndices, RowIndices]:
    """Each output row's position on both sides, or -1. They are in the left's order, then the right's."""
    matches = np.bincount(right, minlength=left.max(initial=0) + 1)[left]
    right_only = np.flatnonzero(~np.isin(right, left)) if step.how == "full" else np.arange(0)
    total = (matches if step.how == "inner" else np.maximum(matches, 1)).sum() + len(right_only)
    context.limits.enforce("rows", int(total), "it would give {} rows")

    # Only a left merge is sure to keep the order of the rows.
    kept = np.flatnonzero(matches) if step.how == "inner" else np.arange(len(left))
    pairs = pd.DataFrame({"key": left[kept], "left": kept}, copy=False).merge(
        pd.DataFrame({"key": right, "right": np.arange(len(right))}, copy=False), on="key", how="left"
    )
    left_rows, right_rows = (pairs[side].to_numpy(np.intp, na_value=-1) for side in ("left", "right"))
    return np.append(left_rows, np.full(len(right_only), -1)), np.append(right_rows, right_only)
