"""Pairs of values: which way they go, and the lanes that keep ranges from covering each other."""

import heapq

import numpy as np

from glass.block import Text
from glass.block.chart import Colored
from glass.charts.channels.categories import Categories
from glass.charts.channels.points import Points, groups
from glass.charts.channels.quantity import Quantity
from glass.charts.context import ChartContext, Floats
from glass.errors import BlockError, quoted


def refuse_reversed(context: ChartContext, low: Quantity, high: Quantity, reference: Text) -> None:
    """Both have a value for each row of the table."""
    if len(rows := np.flatnonzero(low.values > high.values)[:1]):
        first, second = (f"{quoted(each.name)} ({each.take(rows).texts()[0]})" for each in (low, high))
        problem = f"{first} is {'after' if low.is_date or low.is_year else 'above'} {second}"
        hint = "mend the row, or swap the two columns if they are the wrong way round"
        raise BlockError(f"{problem} in {context.table.place(int(rows[0]))}; {hint}", reference.line)


def directions(context: ChartContext, settings: Colored, changes: Floats) -> Categories:
    """Rises and falls, as the two series of a chart that takes no `color`."""
    if settings.color:
        problem = f"a {context.block.type} chart colours rises and falls, so `color` does nothing"
        context.warn(f"{problem}; `facet` gives a chart for each value", settings.color.line)
    words = context.words
    return Categories.of(words.change, (changes < 0).astype(np.intp), [words.rise, words.fall])


def lanes(context: ChartContext, points: Points[Quantity], line: int) -> Categories | None:
    """For ranges from `y` to `y2`: the first lane that is free for each, if any two at one x overlap."""
    assert points.y2
    starts, ends = np.fmin(points.y.values, points.y2.values), np.fmax(points.y.values, points.y2.values)
    places = groups(points.facet.values, points.x.values)[0]
    taken: list[list[tuple[float, float, int]]] = [[] for _ in range(places.total)]
    codes = np.zeros(len(points), np.intp)
    for row in np.lexsort([ends, starts]).tolist():
        latest = taken[places.codes[row]]
        is_free = bool(latest) and latest[0][0] <= starts[row] and latest[0][:2] != (ends[row], starts[row])
        codes[row] = heapq.heappop(latest)[2] if is_free else len(latest)
        heapq.heappush(latest, (ends[row], starts[row], int(codes[row])))
    if not (count := int(codes.max())):
        return None
    what = "the ranges overlap so much that they need {} rows (a `filter` step gives fewer)"
    context.limits.enforce("categories", (count + 1) * places.total, what, line)
    # A row with fewer lanes has them in the middle, beside its name.
    spare = count - places.over(codes).max().to_numpy()[places.codes]
    return Categories.of("", codes, [str(lane) for lane in range(count + 1)]).with_values(codes + spare / 2)
