"""Contours around the densest parts of a scatter plot."""

from dataclasses import replace

import numpy as np

from glass.charts.channels import Categories, Channel, Points, Quantity, Readout, columns
from glass.charts.channels.points import groups
from glass.charts.channels.smoothing import bounds, contours
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.kinds.scatter import Settings, read
from glass.charts.marks.contour import Contours
from glass.charts.marks.dot import Dot
from glass.charts.scales.axis import transform_of
from glass.errors import BlockError, quoted

_SHARES = [0.95, 0.8, 0.6, 0.4, 0.2]
_MOST_DOTS = 1000
"""More are drawn only when the block asks for them."""


def make(context: ChartContext, settings: Settings) -> Chart:
    rows = read(context, settings)
    outlines = _contours(context, settings, rows)
    is_asked = settings.size or settings.name or settings.labels or isinstance(rows.color, Quantity)
    if outlines and not is_asked and len(rows) > _MOST_DOTS:
        has_dots = any(each.type == "dot" for each in settings.marks)
        dots = Dot.of(context, rows, area=9) if has_dots else None
        return Chart(context.words.contour_plot, [replace(outlines, dots=dots)])
    dots = Dot.of(context, rows, labels=settings.labels)
    if not outlines:
        return Chart(context.words.contour_plot, [dots])
    return Chart(context.words.contour_plot, [outlines, replace(dots, area=dots.area / 2.5)])


def _quantity(channel: Channel, line: int) -> Quantity:
    if isinstance(channel, Categories):
        problem = f"contours need numbers or dates, but {quoted(channel.name)} holds names"
        raise BlockError(f"{problem}; a violin shows the density for each name", line)
    return channel


def _contours(context: ChartContext, settings: Settings, rows: Points[Channel]) -> Contours | None:
    """For each series of each facet. A series has none if all its rows have the same x or the same y."""
    x, y = _quantity(rows.x, settings.line_of("x")), _quantity(rows.y, settings.line_of("y"))
    plain = rows if isinstance(rows.color, Categories) else replace(rows, color=Categories.unused(len(rows)))
    grouped, firsts = groups(plain.facet.values, plain.color.values)
    what = "the facets have {} series between them"
    context.limits.enforce("series", grouped.total, what, settings.line_of("facet"))
    x_transform, y_transform = transform_of(x.scale), transform_of(y.scale)
    places = np.array([x_transform.apply(x.values), y_transform.apply(y.values)])
    least, most = np.array([bounds(x), bounds(y)]).T[:, :, None]
    examples, rings, counts, shares = [], [], [], []
    for group, first in enumerate(firsts.tolist()):
        points = places[:, grouped.codes == group]
        for contour in contours(points, _SHARES) if np.ptp(points, axis=1).all() else []:
            examples.append(first)
            clipped = (ring.clip(least, most) for ring in contour.rings)
            rings.append([np.array([x_transform.invert(xs), y_transform.invert(ys)]) for xs, ys in clipped])
            counts.append(contour.rows)
            shares.append(contour.rows / points.shape[1])
    if not examples:
        return None
    levels, words = replace(plain, name=None, size=None).take(np.array(examples)), context.words
    count = columns.counts(context, np.array(counts)).named(words.rows_inside)
    share = columns.percentages(context, words.share, shares)
    return Contours(
        points=levels,
        readout=Readout([levels.facet, levels.color], [count, share]),
        color=None if plain is rows else "muted",
        all_rings=rings,
        opacity=0.1 if plain.color.name or plain is not rows else 0.16,
        rows=rows,
    )
