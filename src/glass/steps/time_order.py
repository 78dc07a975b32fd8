"""Notices rows that are newest first, as most bank exports are."""

import re

import numpy as np

from glass.errors import quoted
from glass.expressions.vectors import RowIndices
from glass.formats import is_year_name
from glass.steps.groups import Groups
from glass.table import Column, Table
from glass.table.arrays import Floats
from glass.table.cells import read_date
from glass.table.order import places_in_time, sort_keys

_SAMPLE_ROWS = 10_000
_TIME_NAMES = ("date", "time", "week", "month", "quarter")


def newest_first(table: Table, names: list[str], groups: Groups) -> str | None:
    """The column among `names` whose times run backwards, unless a step asked for that order."""
    if any(table.info[name].is_sort_key for name in names if name not in table.unread):
        return None
    # The sample is from both ends, since many rows may share a day.
    rows = np.arange(len(table))
    rows = rows if len(rows) <= 2 * _SAMPLE_ROWS else np.append(rows[:_SAMPLE_ROWS], rows[-_SAMPLE_ROWS:])
    sample, backwards = groups._replace(codes=groups.codes[rows]), []
    for name in names:
        if _holds_times(name, table[name]):
            changes: Floats = sample.over(sort_keys(table[name].take(rows))).diff().to_numpy()
            later, earlier = np.count_nonzero(changes > 0), np.count_nonzero(changes < 0)
            # A few rows may be out of order, such as payments that were booked late.
            if later > 4 * earlier:
                return None
            if earlier > 4 * later:
                backwards.append(name)
    return backwards[0] if backwards else None


def backwards_message(name: str, outcome: str) -> str:
    hint = f"put `- sort: [{quoted(name)}]` before it, or sort downwards if you mean that order"
    return f"the rows run from the latest {quoted(name)} to the earliest, so {outcome}; {hint}"


def with_ties_in_time_order(table: Table, names: list[str], groups: Groups) -> RowIndices | None:
    """The rows' true order, if a `sort` by date turned a source round but left each day newest first."""
    keys = [name for name in names if name not in table.unread and table.info[name].is_sort_key]
    if not table.origin or len(keys) != 1 or table.kind(keys[0]) != "date":
        return None
    times, places = sort_keys(table[keys[0]]), table.origin.rows.astype(np.float64)
    moves = np.diff(places)[np.diff(times) > 0]
    up, down = np.count_nonzero(moves < 0), np.count_nonzero(moves > 0)
    is_turned = up > 1 and up > 4 * down and not (groups.over(times).diff() < 0).any()
    return np.lexsort((-places, times)) if is_turned else None


def _holds_times(name: str, column: Column) -> bool:
    if column.kind != "text":
        return column.kind == "date" or (column.kind == "number" and _is_for_times(name))
    texts: list[str] = column.cells[:5].dropna().tolist()
    are_iso_days = texts and all(re.match(r"\d{4}-", text) and read_date(text) for text in texts)
    return bool(are_iso_days or places_in_time(texts))


def _is_for_times(name: str) -> bool:
    return is_year_name(name) or name.lower() in _TIME_NAMES
