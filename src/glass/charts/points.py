"""The rows of a chart in long form: for each an x, a y, a colour and a facet."""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from glass.block import Text
from glass.block.model import Scale
from glass.charts.axes import columns
from glass.charts.axes.categories import Categories
from glass.charts.axes.columns import Dimension
from glass.charts.axes.quantity import Quantity
from glass.charts.formats import D3Format, NumberFormat
from glass.charts.request import Floats, NoData, Request, Rows
from glass.charts.text import clean

Y = TypeVar("Y", bound=Dimension, covariant=True)
D = TypeVar("D", bound=Dimension)


@dataclass(frozen=True)
class Points(Generic[Y]):
    x: Dimension
    y: Y
    color: Dimension
    facet: Categories
    size: Quantity | None = None

    def __len__(self) -> int:
        return len(self.x.values)

    def take(self, rows: Rows) -> Self:
        return replace(self, **{name: each.take(rows) for name, each in vars(self).items() if each})

    def where(self, wanted: NDArray[np.bool_]) -> Self:
        if not wanted.any():
            raise NoData
        return self if wanted.all() else self.take(np.flatnonzero(wanted))

    def with_y(self, values: Floats) -> Self:
        return replace(self, y=replace(self.y, values=values))


def gather(
    request: Request,
    x: Dimension,
    y: D,
    names: list[Text],
    may_ramp: bool = False,
    size: Quantity | None = None,
) -> Points[D]:
    """`y` holds the columns `names`, end to end. Rows with no place along `x` are left out."""
    block, rows = request.block, len(request.table)
    facet = facets(request)
    color = _color(request, may_ramp and len(names) < 2) if block.color else Categories.single(rows)
    if isinstance(x, Quantity):
        request.warn_of_missing(x.values, x.name, block.line_of("x"))
    x = x.showable(request)
    if len(names) > 1:
        assert isinstance(color, Categories)
        again = np.tile(np.arange(rows), len(names))
        x, facet, color = x.take(again), facet.take(again), _by_column(request, names, color)
        size = size and size.take(again)
    return Points(x, y, color, facet, size).where(~np.isnan(x.values))


def facets(request: Request) -> Categories:
    if reference := request.block.facet:
        return columns.categories(request, reference, Scale(), "series")
    return Categories.single(len(request.table))


def _color(request: Request, may_ramp: bool) -> Dimension:
    reference, scale = request.block.color, request.block.scales.color
    assert reference
    column = request.table.column(reference)
    if may_ramp and columns.family(scale) != "categories":
        is_amount = any(request.is_same(reference, name) for name in request.block.y)
        is_many = (
            column.kind == "date" or request.table.means_numbers(reference)
        ) and column.values.nunique() > 10
        if columns.family(scale) or is_many or (is_amount and column.kind == "number"):
            return columns.dimension(request, reference, scale)
    return columns.categories(request, reference, scale, "series")


def _by_column(request: Request, names: list[Text], color: Categories) -> Categories:
    """A series for each `y` column, within each colour."""
    scale = request.block.scales.color
    titles = [clean(request.table.name(name)) for name in names]
    labels = [f"{label}: {title}" if color.name else title for label in color.labels for title in titles]
    request.limits.enforce("series", len(labels), "the chart has {} series", request.block.line_of("y"))
    codes = np.concatenate([color.codes * len(names) + index for index in range(len(names))])
    listed = [] if color.name else [clean(each.text) for each in scale.domain or []]
    order = sorted(range(len(labels)), key=lambda code: [*listed, labels[code]].index(labels[code]))
    places = np.arange(len(labels), dtype=float)
    name = clean(scale.label or color.name or "Series")
    return Categories(
        name, np.argsort(order)[codes].astype(float), [labels[code] for code in order], places, scale
    )


def groups(*keys: Floats) -> tuple[Rows, Rows]:
    """Each row's group, numbered in the order of the keys, and a row of each group."""
    combined: Rows = np.zeros(len(keys[0]), np.intp)
    count = 1
    for key in keys:
        if not (key == key[0]).all():
            codes, distinct = pd.factorize(key, sort=True, use_na_sentinel=False)
            combined, count = combined * len(distinct) + codes, count * len(distinct)
            if count > len(distinct):
                combined = pd.factorize(combined, sort=True)[0]
                count = int(combined.max()) + 1
    examples = np.empty(count, np.intp)
    examples[combined] = np.arange(len(combined))
    return combined, examples


def sums(values: Floats, group: Rows) -> Floats:
    """The sum of no values is missing."""
    is_filled = ~np.isnan(values)
    totals = np.bincount(group, np.where(is_filled, values, 0))
    return np.where(np.bincount(group, is_filled) > 0, totals, np.nan)


def summed(points: Points[Quantity]) -> Points[Quantity]:
    """One point for each facet, x and colour, in that order."""
    group, examples = groups(points.facet.values, points.x.values, points.color.values)
    return points.take(examples).with_y(sums(points.y.values, group))


def totals(points: Points[Quantity]) -> Points[Quantity]:
    """One point for each facet and x."""
    return summed(replace(points, color=Categories.single(len(points))))


def runs(*keys: Floats) -> Rows:
    """For rows in order, the number of the run of equal keys that each is in."""
    is_first = np.zeros(len(keys[0]), bool)
    for key in keys:
        is_first[1:] |= key[1:] != key[:-1]
    return np.cumsum(is_first)


def stack(values: Floats, pile: Rows) -> Floats:
    """Where each value starts when those of a run are piled up, the negative ones downwards."""
    firsts = np.searchsorted(pile, pile)
    starts = np.zeros(len(values))
    # A zero lies on the side that its pile is on.
    is_negative = (values < 0) | ((values == 0) & (np.bincount(pile, values) < 0)[pile])
    for side in (~is_negative, is_negative):
        before = np.concatenate([[0], np.cumsum(np.where(side, values, 0))])
        starts[side] = (before[:-1] - before[firsts])[side]
    return starts


def _shares(values: Floats, pile: Rows) -> Floats:
    wholes = sums(np.abs(values), pile)[pile]
    return values / np.where(wholes > 0, wholes, 1)


def as_shares(points: Points[Quantity]) -> Points[Quantity]:
    """Summed points as shares of all those at their x."""
    y = points.y
    is_percent = isinstance(y.format, D3Format) and y.format.pattern.endswith(("%", "p"))
    name = y.name if y.scale.label else f"Share of {y.name}" if y.is_titled else "Share"
    values = _shares(y.values, runs(points.facet.values, points.x.values))
    style = y.format if is_percent else NumberFormat("%")
    return replace(points, y=replace(y, name=name, values=values, format=style))


def side_by_side(points: Points[Dimension], is_wanted: bool = True) -> tuple[Floats, float, int]:
    """The middle of each summed point's mark along x, the marks' breadth, and how many stand abreast."""
    x, color = points.x, points.color
    padding = x.scale.padding if x.scale.padding is not None and x.scale.padding < 1 else 0.22
    breadth = x.step * (1 - padding)
    is_shared = runs(points.facet.values, x.values)[-1] + 1 < len(points)
    if not is_wanted or not is_shared or not isinstance(color, Categories):
        return x.values, breadth, 1
    abreast = len(color.labels)
    return x.values + ((color.values + 0.5) / abreast - 0.5) * breadth, 0.93 * breadth / abreast, abreast
