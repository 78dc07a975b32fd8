"""Reads a block's channels into points."""

from dataclasses import replace

import numpy as np

from glass.block import Text
from glass.block.chart import Colored, Faceted, Named, Scale
from glass.charts.channels import columns
from glass.charts.channels.categories import Categories
from glass.charts.channels.columns import Channel
from glass.charts.channels.points import Points
from glass.charts.channels.quantity import Quantity
from glass.charts.channels.usual_order import in_order_of_series
from glass.charts.context import ChartContext
from glass.labels import clean


def gather[C: Channel](
    context: ChartContext,
    settings: Colored,
    x: Channel,
    y: C,
    amounts: list[Text],
    *,
    may_ramp: bool = False,
    size: Quantity | None = None,
) -> Points[C]:
    """Adds the colour, the facet and the name. `y` holds the columns `amounts`, end to end.

    Rows with no place along `x` are left out. With `may_ramp`, many numbers or dates colour by shade.
    """
    color = colors(context, settings, amounts if may_ramp and len(amounts) < 2 else None)
    if isinstance(x, Quantity):
        context.warn_of_missing(x.values, x.name, settings.line_of("x"))
    elif color.name and not x.scale.domain:
        x = in_order_of_series(context, x, color)
    name = row_names(context, settings.name, settings.labels) if isinstance(settings, Named) else None
    points = Points(x.showable(context), y, color, facets(context, settings), size=size, name=name)
    if len(amounts) > 1:
        points = by_column(context, settings, points, amounts)
    return points.where(~np.isnan(points.x.values))


def facets(context: ChartContext, settings: Colored) -> Categories:
    if isinstance(settings, Faceted) and settings.facet:
        return columns.categories(context, settings.facet, Scale(), "series", is_axis=False)
    return Categories.unused(len(context.table))


def colors(context: ChartContext, settings: Colored, amounts: list[Text] | None = None) -> Channel:
    """The series. Given the chart's `amounts`, numbers or dates may be a quantity to shade by instead."""
    reference, scale = settings.color, settings.scales.color
    if not reference:
        return Categories.unused(len(context.table))
    column = context.table.column(reference)
    if amounts is not None and columns.family(scale) != "categories":
        is_amount = column.kind == "number" and any(context.is_same(reference, name) for name in amounts)
        is_quantity = column.kind == "date" or context.table.means_numbers(reference)
        if columns.family(scale) or is_amount or (is_quantity and column.values.nunique() > 10):
            return columns.channel(context, reference, scale)
    return series_of(context, settings, reference, scale)


def series_of(context: ChartContext, settings: Colored, reference: Text, scale: Scale) -> Categories:
    """With `highlight`, most series are one grey, so there may be more of them."""
    return columns.categories(
        context, reference, scale, "categories" if settings.highlight else "series", is_axis=False
    )


def row_names(context: ChartContext, name: Text | None, labels: bool | Text) -> Categories | None:
    reference = labels if isinstance(labels, Text) else name
    if name and not context.is_same(reference, name):
        context.warn("`labels` names the rows already, so `name` does nothing; remove it", name.line)
    return columns.names(context, reference) if reference else None


def by_column[C: Channel](
    context: ChartContext, settings: Colored, points: Points[C], amounts: list[Text]
) -> Points[C]:
    """A series for each of the columns that `y` holds end to end, within each colour."""
    scale, color = settings.scales.color, points.color
    assert isinstance(color, Categories)
    titles = [clean(context.table.name(name)) for name in amounts]
    labels = [f"{label}: {title}" if color.name else title for label in color.labels for title in titles]
    context.limits.enforce("series", len(labels), "the chart has {} series", settings.line_of("y"))
    codes = np.concatenate([color.codes * len(amounts) + index for index in range(len(amounts))])
    listed = [] if color.name else [clean(each.text) for each in scale.domain or []]
    order = sorted(range(len(labels)), key=lambda code: [*listed, labels[code]].index(labels[code]))
    name = clean(scale.label or color.name or context.words.series)
    series = Categories.of(name, np.argsort(order)[codes], [labels[code] for code in order], scale)
    return replace(points.take(np.tile(np.arange(len(points)), len(amounts))), y=points.y, color=series)
