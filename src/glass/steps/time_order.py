"""Notices rows that are newest first, as most bank exports are."""

import re
from collections.abc import Container

import numpy as np

from glass.errors import quoted
from glass.formats import is_year_name
from glass.steps.groups import Groups
from glass.table import Column, Table
from glass.table.arrays import Floats
from glass.table.cells import read_date
from glass.table.order import places_in_time, sort_keys
from glass.table.units import is_duration

_SAMPLE_ROWS = 10_000
_AT_NIGHT = re.compile("bed|sleep|night|lights", re.IGNORECASE)
_IN_A_YEAR = {"week": 52, "month": 12, "quarter": 4}


def newest_first(table: Table, names: list[str], groups: Groups) -> list[str]:
    """The columns among `names` whose times run backwards, unless a step asked for that order."""
    if any(table.info[name].is_sort_key for name in names if name not in table.unread):
        return []
    # The sample is from both ends, since many rows may share a day.
    rows = np.arange(len(table))
    rows = rows if len(rows) <= 2 * _SAMPLE_ROWS else np.append(rows[:_SAMPLE_ROWS], rows[-_SAMPLE_ROWS:])
    sample, backwards = groups._replace(codes=groups.codes[rows]), []
    for name in names:
        if _holds_times(name, table[name]):
            changes: Floats = sample.over(sort_keys(table[name].take(rows))).diff().to_numpy()
            if table.kind(name) == "number" and (count := _IN_A_YEAR.get(name.lower())):
                changes = np.where(changes < -count / 2, 1, changes)  # A new year has begun.
            later, earlier = np.count_nonzero(changes > 0), np.count_nonzero(changes < 0)
            # A few rows may be out of order, such as payments that were booked late.
            if later > 4 * earlier:
                return []
            if earlier > 4 * later:
                backwards.append(name)
    # Where a year and a month stand apart, a sort needs both.
    parts = [name for name in names if name.lower() in _IN_A_YEAR]
    return [*years, *parts] if (years := list(filter(is_year_name, backwards))) else backwards[:1]


def through_new_years(name: str, numbers: Floats) -> Floats:
    """Weeks or months that count 51, 52, 1, 2 down the rows, as numbers that keep rising."""
    count, changes = _IN_A_YEAR.get(name.lower(), 0), np.diff(numbers)
    is_new_year = (numbers[:-1] >= count) & (numbers[1:] == 1)
    if not (count and is_new_year.any() and ((changes == 1) | is_new_year).all()):
        return numbers
    return np.arange(len(numbers), dtype=float)


def about_midnight(name: str, column: Column) -> str:
    """A message if the cells seem to be times of day on both sides of midnight."""
    if not is_duration(column.unit) or not (column.unit.endswith(" AM") or _AT_NIGHT.search(name)):
        return ""
    hours = column.values.dropna() / (3600 if "h:" in column.unit else 60)
    is_late, is_early = hours.between(20, 24), hours.between(0, 4)
    if not (is_late.any() and is_early.any() and (is_late | is_early).all()):
        return ""
    return "has times on both sides of midnight, and 0:30 counts as less than 23:30; write it as 24:30"


def shuffled_days(table: Table, names: list[str], groups: Groups) -> str | None:
    """The date that each row stands for, if grouping has left the rows in no order of it."""
    if table.is_sorted or table.origin or not names or table.kind(names[0]) != "date":
        return None
    if any(table.kind(name) == "text" for name in names):
        return None
    changes: Floats = groups.over(sort_keys(table[names[0]])).diff().to_numpy()
    is_shuffled = (changes < 0).any() and Groups.of([groups.codes, table[names[0]]], len(table)).total == len(
        table
    )
    return names[0] if is_shuffled else None


def backwards_message(names: list[str], outcome: str) -> str:
    hint = (
        f"put `- sort: [{', '.join(map(quoted, names))}]` before it, or sort downwards if you mean that order"
    )
    return f"the rows run from the latest {quoted(names[0])} to the earliest, so {outcome}; {hint}"


def about_ends(function: str, table: Table, keys: Container[str], groups: Groups) -> str:
    """Why `first` or `last` may not give the earliest or the latest, if there is a reason."""
    if not table.is_sorted:
        names = newest_first(table, [each for each in table.info if each not in keys], groups)
        outcome = f"`{function}` is the {'latest' if function == 'first' else 'earliest'}"
        return backwards_message(names, outcome) if names else ""
    for name in table.info:
        is_marked = name not in table.unread and table.info[name].has_backward_ties
        if is_marked and Groups.of([groups.codes, table[name]], len(table)).total < len(table):
            problem = (
                f"the source runs newest first, so rows with the same {quoted(name)} may still be backwards"
            )
            return f"{problem}; sort by a time or a number too, or leave the `sort` out and group by a period"
    return ""


def has_backward_ties(table: Table, keys: list[str]) -> bool:
    """Whether a sort by these keys, the last a date, would turn the rows round but for those of one day."""
    *outer, day = keys
    if table.kind(day) != "date" or not newest_first(table, [day], Groups.by(table, outer)):
        return False
    return Groups.by(table, keys).total < len(table)


def _holds_times(name: str, column: Column) -> bool:
    if column.kind != "text":
        return column.kind == "date" or (column.kind == "number" and _is_for_times(name))
    texts: list[str] = column.cells[:5].dropna().tolist()
    are_iso_days = texts and all(re.match(r"\d{4}-", text) and read_date(text) for text in texts)
    return bool(are_iso_days or places_in_time(texts))


def _is_for_times(name: str) -> bool:
    return is_year_name(name) or name.lower() in ("date", "time", *_IN_A_YEAR)
