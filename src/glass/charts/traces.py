"""Points joined along x, as line and area charts draw them."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from glass.block import Text
from glass.charts import layers, overlays, thinning
from glass.charts.axes import columns
from glass.charts.axes.categories import Categories
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Note
from glass.charts.coloring import Coloring
from glass.charts.plot import Plot
from glass.charts.points import Points, gather, runs
from glass.charts.readings import shortened
from glass.charts.request import Floats, NoData, Request, Rows
from glass.errors import BlockError, quoted
from glass.table.strays import stray_among_dates

LABEL_ROOM = 26
_TIPS, _TIPS_WHEN_MANY = 1000, 200


def read(request: Request) -> Points[Quantity]:
    """In order of facet, series and x."""
    block = request.block
    assert block.x
    x = replace(columns.dimension(request, block.x, block.scales.x), is_tight=True)
    if isinstance(x, Categories) and not block.scales.x.type:
        _refuse_stray_among_dates(request, block.x)
    points = gather(request, x, columns.measure(request, block.y, block.scales.y), block.y)
    if np.isnan(points.y.values).all():
        raise NoData
    line = points.facet.values * (points.color.values.max() + 1) + points.color.values
    order = np.argsort(points.x.values, kind="stable")
    # Sorting the smallest type that holds the lines' numbers takes linear time.
    points = points.take(
        order[np.argsort(line[order].astype(np.min_scalar_type(int(line.max()))), kind="stable")]
    )
    repeats = np.flatnonzero((np.diff(points.x.values) == 0) & (np.diff(lines_of(points)) == 0))
    if len(repeats):
        example = f"{quoted(x.name)} {quoted(points.x.take(repeats[:1]).texts()[0])}"
        advice = "combine them with an `aggregate` step (`sum` for amounts, `last` for a balance)"
        advice += ", or tell them apart with `color`"
        request.warn(f"several rows have {example} in one {block.type}; {advice}", block.line_of("x"))
    return points


def _refuse_stray_among_dates(request: Request, reference: Text) -> None:
    """As categories, the dates would be evenly spaced and in the order of the rows."""
    column = request.table.column(reference)
    if (row := stray_among_dates(column)) is not None:
        cell = f"{quoted(column.cells[row])} in {request.table.place(row)}"
        advice = "mend the cell, filter its row out, or make the column text with `types` under `data`"
        raise BlockError(
            f"column {quoted(reference)} is used as dates, but has {cell}; {advice}", reference.line
        )


def lines_of(points: Points[Quantity]) -> Rows:
    return runs(points.facet.values, points.color.values)


def thinned(request: Request, points: Points[Quantity]) -> Points[Quantity]:
    line = lines_of(points)
    most = thinning.allowance(request, len(points), int(line[-1]) + 1)
    return points.take(thinning.peaks(points.x.values, points.y.values, line, most))


def unbroken(points: Points[Quantity]) -> tuple[Rows, Rows]:
    """The rows that have a value, and for each the number of its stretch between gaps."""
    is_gap = np.isnan(points.y.values)
    rows = np.flatnonzero(~is_gap)
    if not len(rows):
        raise NoData
    return rows, (lines_of(points) + np.cumsum(is_gap))[rows]


def weight(request: Request, points: Points[Quantity], looks: Coloring) -> float:
    """Many lines, or jagged ones, are drawn finer."""
    is_dense = len(points) > 200 * len(looks.paints) or len(looks.paints) > 10
    return request.theme.chart.line_width * (0.6 if is_dense else 1)


def series_tips(points: Points[Quantity], path: Rows) -> list[str]:
    """A path takes its tooltip from its first point."""
    color = points.color
    assert isinstance(color, Categories)
    names = color.texts() if color.name else [points.y.name] * len(points)
    is_first = np.diff(path, prepend=-1).tolist()
    return [shortened(name) if first else "" for name, first in zip(names, is_first, strict=True)]


def with_tips(request: Request, points: Points[Quantity], path: Rows, total: int) -> Rows:
    """The points that get a mark of their own: all, or from a large `total` the peaks and the lone ones."""
    if total <= _TIPS or overlays.wanted(request, "dot"):
        return np.arange(len(points))
    line = lines_of(points)
    peaks = thinning.peaks(
        points.x.values, points.y.values, line, max(_TIPS_WHEN_MANY // (int(line[-1]) + 1), 2)
    )
    return np.union1d(peaks, np.flatnonzero(np.bincount(path)[path] == 1))


def draw_points(
    plot: Plot,
    points: Points[Quantity],
    heights: Floats,
    looks: Coloring,
    tips: list[str],
    is_alone: NDArray[np.bool_],
) -> None:
    """Dots where they are asked for or no line shows the point. The rest appear under the pointer."""
    request = plot.request
    is_shown = is_alone | bool(overlays.wanted(request, "dot"))
    if request.in_page or is_shown.any():
        plot.add(
            layers.DOTS,
            points.facet.codes,
            x=points.x.values,
            y=heights,
            fill=looks.fills(),
            shape=looks.shapes(),
            size=np.where(is_shown, 64 if len(points) < 200 else 24, 121),
            opacity=is_shown.astype(int),
            tip=tips,
        )


def label_points(
    plot: Plot, points: Points[columns.Dimension], heights: Floats, amount: Quantity, looks: Coloring
) -> None:
    """Above a point, or below one in a dip. Where not all fit, the extremes come first."""
    xs, ys = plot.pixels(points.facet.codes, points.x.values, heights)
    edges = np.pad(np.diff(ys) / np.maximum(np.diff(xs), 1) * (np.diff(xs) > 0), 1)
    is_dip = (edges[:-1] > 0) & (edges[1:] < 0)
    slopes = np.where(edges[:-1] * edges[1:] < 0, 0, (edges[:-1] + edges[1:]) / 2)
    texts = amount.format.short(amount.values)
    first = [int(amount.values.argmax()), int(amount.values.argmin()), len(points) - 1]
    # Along a crowded line, only the turns are worth a number.
    is_worthy = (
        (edges[:-1] * edges[1:] < 0) | (np.abs(np.diff(xs, prepend=-99)) > 20) | (not points.x.is_tight)
    )
    for row in dict.fromkeys([*first, *np.flatnonzero(is_worthy)[:2000].tolist()]):
        box = plot.panels[int(points.facet.values[row])].for_labels()
        ink = looks.paints[looks.codes[row]].ink
        notes = (
            Note([texts[row]], float(xs[row]), float(ys[row]) + down, ink, align, "halo")
            for down, align in _spots(bool(is_dip[row]), slopes[row])
        )
        any(plot.canvas.label(note, box=box) for note in notes)


def _spots(is_dip: bool, slope: float) -> list[tuple[int, str]]:
    """Where to try a label, best first: how far down, and how aligned. On a slope it leans off the line."""
    above, below = -13, 14
    leaning = [(above, "right"), (below, "left")] if slope < 0 else [(above, "left"), (below, "right")]
    sides = (below, above) if is_dip else (above, below)
    return leaning * bool(abs(slope) > 0.3) + [
        (down, align) for down in sides for align in ("center", "left", "right")
    ]
