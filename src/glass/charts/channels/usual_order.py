"""The order that a reader expects of names, where that of the rows is an accident."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from glass.charts.channels.categories import Categories
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.runs import run_starts
from glass.charts.context import ChartContext, RowIndices
from glass.table.cells.languages import weekday_numbers
from glass.table.periods import months_named

_RANGE = re.compile(
    r"(?i)(?:(?P<below>[<≤]|under|less than|below|up to)|(?P<above>[>≥]|over|more than|above))? ?"
    r"[$€£]?(?P<start>\d{1,3}(?:,\d{3})+|\d{1,9})(?P<thousands>k)?"
    r"(?(below)|(?(above)|(?: ?(?:[-–]|to) ?[$€£]?(?P<end>\d[\d,]{0,12})(?P<ends_in_thousands>k)?"
    r"|\+| (?:and|or) (?:over|older|more))))"
    r"(?: years)?"
)
_SCALES = [
    names.split("|")
    for names in (
        "xxs|xs|s|m|l|xl|xxl|xxxl",
        "strongly disagree|disagree|somewhat disagree|neutral|neither agree nor disagree|somewhat agree|agree"
        "|strongly agree",
        "very dissatisfied|dissatisfied|neutral|satisfied|very satisfied",
        "never|rarely|sometimes|often|always",
        "very low|low|medium|high|very high",
    )
]


def usual_order(labels: list[str], locale: str) -> list[int] | None:
    """For weekdays, ranges, sizes and survey answers: the labels' indices, unless they are in order."""
    ranks = _ranks([label.casefold() for label in labels], locale) if len(labels) > 2 else None
    if not ranks or len(set(ranks)) < len(ranks):
        return None
    order = sorted(range(len(labels)), key=ranks.__getitem__)
    return None if ranks in (sorted(ranks), sorted(ranks, reverse=True)) else order


def _ranks(names: list[str], locale: str) -> list[float] | None:
    weekdays = weekday_numbers(locale or "en")
    if weekdays.keys() >= set(names):
        days = [weekdays[name] for name in names]
        # A week may start on any day.
        is_week = sum((later - earlier) % 7 for earlier, later in pairwise(days)) < 7
        return None if is_week else list(map(float, days))
    for scale in _SCALES:
        if set(names) <= set(scale):
            return [float(scale.index(name)) for name in names]
    ranges = [found for name in names if (found := _RANGE.fullmatch(name))]
    if len(ranges) < len(names):
        return None
    starts = list(map(_start_of, ranges))
    # Hours and two-digit years start again: `11-1`, `21-24, 0-3`, `99-00`.
    wraps = any(_runs_down(each) and not each["ends_in_thousands"] for each in ranges)
    is_rotation = sum(later < earlier for earlier, later in pairwise([*starts, starts[0]])) == 1
    return None if wraps or is_rotation else starts


def _runs_down(found: re.Match[str]) -> bool:
    return bool(found["end"]) and int(found["end"].replace(",", "")) < int(found["start"].replace(",", ""))


def _start_of(found: re.Match[str]) -> float:
    start = int(found["start"].replace(",", ""))
    is_in_thousands = found["thousands"] or (found["ends_in_thousands"] and not _runs_down(found))
    nudge = -0.5 if found["below"] else 0.5 if found["above"] else 0
    return start * (1000 if is_in_thousands else 1) + nudge


def in_order_of_series(context: ChartContext, x: Categories, color: Categories | Quantity) -> Categories:
    """The first series may lack some names, or start in July. Then one that has them all gives the order."""
    months = months_named(x.labels, context.locale) if x.is_ordered and len(x.labels) == 12 else None
    if months and months[0] != 1:
        whole = (run for run in _runs(x, color) if len(run) == 12)
        is_calendar = any({months[run[0]], months[run[-1]]} == {1, 12} for run in whole)
        return x.in_order(np.argsort(months)) if is_calendar else x
    if x.is_ordered or x.other or context.table.is_sorted or not isinstance(color, Categories):
        return x
    # With a row for every pair or more, no series lacks a name, or the rows are raw and have no order.
    if len(x.values) >= len(x.labels) * len(color.labels):
        return x
    runs = _runs(x, color)
    if len(runs[0]) < 2 or len(run_starts(color.values)) > len(runs):
        return x  # Only where one series follows another is each one's order meant.
    longest = max(runs, key=len)
    places = np.argsort(longest)
    all_agree = len(longest) == len(x.labels) and all((np.diff(places[run]) > 0).all() for run in runs)
    return x.in_order(longest) if all_agree else x


def _runs(x: Categories, color: Categories | Quantity) -> list[RowIndices]:
    """For each series, its names in the order of the rows."""
    return list(pd.Series(x.codes).groupby(color.values, sort=False).unique())
