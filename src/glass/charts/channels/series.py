"""Points joined along x, as lines and areas draw them."""

import numpy as np

from glass.block.chart import XY
from glass.charts.channels import columns, thinning
from glass.charts.channels.categories import Categories
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.runs import runs, split_runs
from glass.charts.context import ChartContext, Mask, NoData, RowIndices
from glass.errors import quoted

_GAP_STEPS = 5
_GAP_SHARE = 0.02


def read(context: ChartContext, settings: XY) -> Points[Quantity]:
    x = columns.channel(context, settings.x, settings.scales.x)
    y = columns.measure(context, settings.y, settings.scales.y)
    return in_order(context, gather(context, settings, x, y, settings.y), settings.line_of("x"))


def in_order(context: ChartContext, points: Points[Quantity], line: int) -> Points[Quantity]:
    """In order of facet, series and x. Several rows for one x are a warning at `line`."""
    if np.isnan(points.y.values).all():
        raise NoData
    points = points.take(order_of(points))
    repeats = np.flatnonzero((np.diff(points.x.values) == 0) & (np.diff(lines_of(points)) == 0))
    if len(repeats):
        example = f"{quoted(points.x.name)} {quoted(points.x.take(repeats[:1]).texts()[0])}"
        functions = "`sum` for amounts, `avg` for measurements, `last` for a balance"
        hint = f"combine them with an `aggregate` step ({functions}), or tell them apart with `color`"
        context.warn(f"several rows have {example} in one series; {hint}", line)
    return points


def order_of(points: Points[Quantity]) -> RowIndices:
    line = points.facet.values * (points.color.values.max() + 1) + points.color.values
    order = np.argsort(points.x.values, kind="stable")
    # Sorting the smallest type that holds the lines' numbers takes linear time.
    return order[np.argsort(line[order].astype(np.min_scalar_type(int(line.max()))), kind="stable")]


def lines_of(points: Points[Quantity]) -> RowIndices:
    return runs(points.facet.values, points.color.values)


def thinned(context: ChartContext, points: Points[Quantity]) -> Points[Quantity]:
    line = lines_of(points)
    most = thinning.allowance(context, len(points), int(line[-1]) + 1)
    return points.take(thinning.peaks(points.x.values, points.y.values, line, most))


def unbroken(points: Points[Quantity]) -> tuple[RowIndices, RowIndices, Mask]:
    """The rows that have a value, the number of each one's unbroken path, and which follow a gap in time."""
    is_missing, follows_gap = np.isnan(points.y.values), _follows_gap(points)
    rows = np.flatnonzero(~is_missing)
    if not len(rows):
        raise NoData
    path = lines_of(points) + np.cumsum(is_missing | follows_gap)
    return rows, path[rows], (follows_gap & ~np.append(False, is_missing[:-1]))[rows]


def _follows_gap(points: Points[Quantity]) -> Mask:
    """Which points come many times their line's usual step after the one before, far enough to be seen."""
    x, line = points.x, lines_of(points)
    follows_gap = np.zeros(len(points), bool)
    if not (x.is_ordered if isinstance(x, Categories) else x.is_date or x.is_year):
        return follows_gap
    steps = np.append(0, np.where(line[1:] == line[:-1], np.diff(x.values), 0))
    if not steps.any() or steps.max() <= _GAP_STEPS * steps[steps > 0].min():
        return follows_gap
    for rows in split_runs(line):
        if len(usual := np.sort(steps[rows][steps[rows] > 0])) >= 3:
            # The upper quartile, so that times which are irregular throughout have no gaps.
            least = max(_GAP_STEPS * usual[(len(usual) - 1) * 3 // 4], _GAP_SHARE * np.ptp(x.values))
            follows_gap[rows] = steps[rows] > least
    return follows_gap
