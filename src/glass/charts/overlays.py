"""The layers that `marks` adds: rules, trends and dots."""

import numpy as np

from glass.block.model import Mark
from glass.charts.axes.columns import Dimension
from glass.charts.axes.quantity import Quantity
from glass.charts.canvas import Note
from glass.charts.coloring import Coloring
from glass.charts.layout import Panel
from glass.charts.plot import Plot, rules_on
from glass.charts.points import Points, groups
from glass.charts.request import Floats, Request
from glass.charts.text import LINE, clean, wrap
from glass.errors import quoted


def wanted(request: Request, kind: str) -> Mark | None:
    return next((mark for mark in request.block.marks if mark.type == kind), None)


def decline(request: Request, *kinds: str) -> None:
    for kind in kinds:
        if mark := wanted(request, kind):
            request.warn(
                f"a `{kind}` mark does nothing in this {request.block.type} chart; remove it", mark.line
            )


def draw_rules(plot: Plot) -> None:
    request = plot.request
    for dimension, axis in ((plot.x, plot.x_axis), (plot.y, plot.y_axis)):
        for mark, scalar in rules_on(request, dimension):
            share = float(axis.shares(np.array([dimension.locate(scalar)]))[0])
            if not -1e-9 <= share <= 1 + 1e-9:
                request.warn(f"the rule at {quoted(scalar.text)} lies outside the `domain`", scalar.line)
                continue
            for panel in plot.panels:
                _rule(plot, panel, share, axis is plot.up, mark, clean(scalar.text))


def _rule(plot: Plot, panel: Panel, share: float, is_level: bool, mark: Mark, value: str) -> None:
    left, top, right, bottom = panel
    x, y = left + share * (right - left), bottom - share * (bottom - top)
    start, end = ((left, y), (right, y)) if is_level else ((x, top), (x, bottom))
    color, label = plot.request.color("text"), clean(mark.label or "")
    plot.canvas.stroke(start, end, color, 1.25, (5, 4), f"{label}: {value}" if label else value)
    if not label or panel is not plot.panels[0]:
        return
    lines = wrap(label, (right - left) * 0.45 / plot.request.zoom, 4)
    rise = LINE * plot.request.zoom * (len(lines) - 0.5)
    if is_level:
        spots = [(right, y - rise, "right"), (right, y + 12, "right"), (left + 2, y - rise, "left")]
    else:
        sides = ((x + 6, "left"), (x - 6, "right"))
        spots = [(side, top + down, align) for down in (10, 32, 54) for side, align in sides]
    notes = [Note(lines, x, y, color, align, "halo") for x, y, align in spots]
    if not any(plot.canvas.label(note, box=panel.for_labels(), always=True) for note in notes):
        plot.request.warn(f"there is no room for the label {quoted(label)}; its tooltip has it", mark.line)


def draw_trends(plot: Plot, points: Points[Dimension], looks: Coloring) -> None:
    """A least-squares line through each series, straight as the axes show it."""
    request = plot.request
    if not (mark := wanted(request, "trend")):
        return
    points = points.where(~np.isnan(points.y.values))
    is_by_series = not isinstance(points.color, Quantity) and len(points.color.labels) > 1
    series = points.color.values if is_by_series else np.zeros(len(points))
    group, examples = groups(points.facet.values, series)
    x, y = plot.x_axis.shares(points.x.values), plot.y_axis.shares(points.y.values)
    by_group = np.split(np.argsort(group, kind="stable"), np.cumsum(np.bincount(group))[:-1])
    fits = [
        (row, fit) for row, rows in zip(examples, by_group, strict=True) if (fit := _fit(x[rows], y[rows]))
    ]
    if not fits:
        request.warn("a trend needs two different values of `x` in one series", mark.line)
    for index, (row, ends) in enumerate(fits):
        left, top, right, bottom = panel = plot.panels[int(points.facet.values[row])]
        shares = [end[::-1] if plot.is_lying else end for end in ends]
        start, end = ((left + across * (right - left), bottom - up * (bottom - top)) for across, up in shares)
        color = looks.paints[int(series[row])].ink if is_by_series else request.color("text")
        label = clean(mark.label or "")
        plot.canvas.stroke(start, end, color, 1.75, (7, 4), label or "Trend")
        if label and not index:
            notes = (
                Note([label], end[0], end[1] + down, color, align, "halo")
                for align in ("right", "left")
                for down in (-16, 16)
            )
            any(plot.canvas.label(note, box=panel.for_labels()) for note in notes)


def _fit(x: Floats, y: Floats) -> list[tuple[float, float]]:
    """The ends of the best line, within the unit square."""
    if x.min() == x.max():
        return []
    offsets = x - x.mean()
    slope = float(offsets @ (y - y.mean()) / (offsets @ offsets))
    ends = np.array([x.min(), x.max()])
    if abs(slope) > 1e-9:
        ends = ends.clip(*sorted(x.mean() + (np.array([0, 1]) - y.mean()) / slope))
    return [(float(end), float(y.mean() + slope * (end - x.mean()))) for end in ends]
