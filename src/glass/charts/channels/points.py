"""The rows of a chart in long form, and their sums, stacks and shares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.runs import run_starts, runs, split_runs
from glass.charts.context import ChartContext, Floats, Mask, NoData, RowIndices
from glass.errors import BlockError, quoted
from glass.formats import NumberFormat
from glass.steps.groups import Groups
from glass.table import Column
from glass.words import fill

_NOT_ADDITIVE = re.compile(
    r"(?!.*(?<![a-z])(sum|total|count|n|num|number|votes)(?![a-z]))"
    r".*(?<![a-z])(avg|average|mean|median|ratio|rating|temperature|life.?exp[a-z]*|per.?capita)(?![a-z])",
    re.IGNORECASE,
)
"""In a column's name."""
_RATE = re.compile(
    r"^(?!.*(contribution|share)).*(?<![a-z])(rate|growth|margin|inflation|unemployment)(?![a-z])",
    re.IGNORECASE,
)
_WHOLE = 1.015
"""Rounded shares may add up to a little more than 100%."""


@dataclass(frozen=True)
class Points[Y: Channel]:
    """A value of each channel for each row. `x` runs along bars and lines, also in a horizontal chart."""

    x: Channel
    y: Y
    color: Channel
    facet: Categories
    x2: Channel | None = None
    y2: Channel | None = None
    """The other ends of marks that span a range."""
    size: Quantity | None = None
    name: Categories | None = None
    dodge: Categories | None = None
    """Series that stand side by side at one x."""
    step: float = 0
    """How much of x each bar or box has to itself."""

    @staticmethod
    def of(*channels: Channel | None) -> Points[Any]:
        """From x and y, and optionally x2 and y2. They are in no series and in every facet.

        A single value is repeated for every row. With None for x or y, they have no place along that axis.
        """
        rows = np.arange(max(len(each.values) for each in channels if each))
        x, y, *ends = (each and each.take(rows % len(each.values)) for each in channels)
        unused, (x2, y2) = Categories.unused(len(rows)), ends or (None, None)
        return Points(x or unused, y or unused, unused, unused, x2, y2)

    def __len__(self) -> int:
        return len(self.x.values)

    @property
    def keys(self) -> list[Channel | None]:
        """What tells one point from another, for read-outs."""
        return [self.name, self.facet, self.x, self.color]

    def identities(self) -> Iterator[tuple[str, ...]]:
        """Each point's facet, x and colour, by which it is matched with the points of other marks."""
        colors = self.color.texts() if self.color.name not in ("", self.x.name) else [""] * len(self)
        return zip(self.facet.texts(), self.x.texts(), colors, strict=True)

    def take(self, rows: RowIndices) -> Self:
        taken: dict[str, Any] = {
            key: each.take(rows) for key, each in vars(self).items() if isinstance(each, Channel)
        }
        return replace(self, **taken)

    def where(self, wanted: Mask) -> Self:
        if not wanted.any():
            raise NoData
        return self if wanted.all() else self.take(np.flatnonzero(wanted))

    def present(self) -> Self:
        """Without the points that lack a position."""
        channels = (self.x, self.y, self.x2, self.y2, self.size)
        return self.where(~np.any([np.isnan(each.values) for each in channels if each], axis=0))

    def with_y(self, values: Floats) -> Self:
        return replace(self, y=self.y.with_values(values))  # type: ignore[arg-type]

    def dodged(self) -> Self:
        """With the series side by side, if any two share an x. The points are in order of facet and x."""
        is_shared = len(run_starts(self.facet.values, self.x.values)) < len(self)
        return replace(self, dodge=self.color) if is_shared and isinstance(self.color, Categories) else self


def groups(*keys: Floats) -> tuple[Groups, RowIndices]:
    """The rows that agree in the keys, numbered in the order of the keys, and the first row of each group."""
    found = Groups.of([key for key in keys if not (key == key[0]).all()], len(keys[0]))
    firsts = found.first_rows()
    order = np.lexsort([key[firsts] for key in reversed(keys)])
    return Groups(np.argsort(order)[found.codes], found.total), firsts[order]


def rows_by_group(grouped: Groups) -> list[RowIndices]:
    order = np.argsort(grouped.codes, kind="stable")
    return [order[rows] for rows in split_runs(grouped.codes[order])]


def sums(amount: Quantity, grouped: Groups) -> Floats:
    """The sum of no values is missing."""
    return grouped.sums(Column.of(amount.values, "number"), amount.name).floats()


def summed(context: ChartContext, points: Points[Quantity]) -> Points[Quantity]:
    """One point for each facet, x and colour, in that order."""
    keys = points.facet.values, points.x.values, points.color.values
    if len(points) <= context.limits.marks:
        order = np.lexsort(keys[::-1])
        if len(run_starts(*(key[order] for key in keys))) == len(points):
            return points.take(order)  # No two rows share a point, as after an `aggregate` step.
    grouped, firsts = groups(*keys)
    whole = points.take(firsts).with_y(sums(points.y, grouped))
    check_rates(context, points.y, grouped, whole.y.values, context.block.line_of("y"))
    return whole if len(whole) == len(points) else replace(whole, name=None)


def check_rates(context: ChartContext, y: Quantity, grouped: Groups, totals: Floats, line: int) -> None:
    """Refuses or warns of summed percentages, unless they are shares of a whole. Rates do not add up."""
    if y.unit != "%" and not _NOT_ADDITIVE.match(y.name):
        return
    if not len(added := totals[grouped.where(~np.isnan(y.values)).sizes() > 1]):
        return
    if y.unit != "%":
        problem = f"rows that share a mark are added up, though {quoted(y.name)} seems to be no amount"
        context.warn(f"{problem}; combine them with an `aggregate` step, with `avg` or `sum`", line)
        return
    hint = "combine the rows with an `aggregate` step (`avg` for rates, `sum` for shares)"
    if (np.abs(added) > _WHOLE).any():
        [most] = y.format.exact(added[[np.nanargmax(np.abs(added))]])
        raise BlockError(f"rows of {quoted(y.name)} that share a mark would add up to {most}; {hint}", line)
    whole = np.nansum(totals)
    if round(whole) < 1 or abs(whole / round(whole)) > _WHOLE or abs(round(whole) / whole) > _WHOLE:
        context.warn(f"percentages of {quoted(y.name)} that share a mark are added up; {hint}", line)


def are_rates(points: Points[Quantity], whole: float = _WHOLE) -> bool:
    """Whether summed points are percentages that would stack past the whole."""
    if points.y.unit != "%":
        return False
    stack = runs(points.facet.values, points.x.values)
    totals = np.bincount(stack, np.nan_to_num(points.y.values))
    return bool((totals[np.bincount(stack) > 1] > whole).any())


def can_stack(points: Points[Quantity]) -> bool:
    """Whether summed points may stand on each other unasked. Rates and averages have no total."""
    name = "" if points.y.scale.label else points.y.name
    is_rate = _NOT_ADDITIVE.match(name) or (points.y.unit == "%" and _RATE.search(name))
    return not (is_rate or are_rates(points))


def fills_whole(y: Quantity, tops: Floats) -> bool:
    """Whether stacks of percentages reach 100%, but for their rounding."""
    return y.unit == "%" and bool(abs(tops.max() - 1) <= _WHOLE - 1 and tops.min() >= 0)


def refuse_stacked_rates(context: ChartContext, points: Points[Quantity]) -> None:
    """For the kinds that cannot put summed points side by side."""
    if are_rates(points, whole=1.05):  # Many rounded shares may add up to that.
        problem = f"the percentages of {quoted(points.y.name)} would add up to more than 100%"
        hint = "use the amounts behind them, or draw them apart with `facet` or as bars"
        raise BlockError(f"{problem}; {hint}", context.block.line_of("y"))


def totals(points: Points[Quantity]) -> Points[Quantity]:
    """One point for each facet and x of summed points."""
    stack = runs(points.facet.values, points.x.values)
    firsts = run_starts(stack)
    whole = points.take(firsts).with_y(sums(points.y, Groups(stack, len(firsts))))
    return replace(whole, color=Categories.unused(len(whole)))


def stack_starts(values: Floats, stack: RowIndices) -> Floats:
    """Where Vega will start each value when it stacks a run. The scales and the labels need that first."""
    firsts = np.searchsorted(stack, stack)
    starts = np.zeros(len(values))
    for side in (values >= 0, values < 0):
        before = np.concatenate([[0], np.cumsum(np.where(side, values, 0))])
        starts[side] = (before[:-1] - before[firsts])[side]
    return starts


def as_shares(context: ChartContext, points: Points[Quantity]) -> Points[Quantity]:
    """Summed points as shares of all those at their x."""
    y, words = points.y, context.words
    stack = runs(points.facet.values, points.x.values)
    wholes = np.bincount(stack, np.abs(np.nan_to_num(y.values)))[stack]
    name = y.name if y.scale.label else fill(words.share_of, name=y.name) if y.is_titled else words.share
    pattern = y.scale.format if (y.scale.format or "").endswith(("%", "p")) else None
    style = NumberFormat(context.locale, "%", pattern=pattern)
    shares = y.values / np.where(wholes > 0, wholes, 1)
    return replace(points, y=replace(y, name=name, values=shares, format=style))
